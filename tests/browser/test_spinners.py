from tests.support.driving import driving

LOADING = ["Loading…", "Daten werden geladen …", "読み込み中..."]
OTHERS = ["Loading docks are at the back.", "Speichern", "Mehr…", "Der Laden ist…"]


async def test_a_page_says_that_it_is_loading_in_any_language(browser, serve):
    markup = "".join(f"<p>{text}</p>" for text in LOADING + OTHERS)
    async with driving(browser, serve({"/": f"{markup}<button>Go</button>"}).url) as driver:
        assert [spinner.text for spinner in driver.visit.page.spinners] == LOADING
