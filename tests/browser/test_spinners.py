from tests.support.driving import driving

LOADING = ["Loading…", "Daten werden geladen …", "読み込み中..."]
OTHERS = ["Loading docks are at the back.", "Speichern", "Mehr…", "Der Laden ist…"]


async def test_a_page_says_that_it_is_loading_in_any_language(browser, serve):
    markup = "".join(f"<p>{text}</p>" for text in LOADING + OTHERS)
    async with driving(browser, serve({"/": f"{markup}<button>Go</button>"}).url) as driver:
        assert [spinner.text for spinner in driver.visit.page.spinners] == LOADING


async def test_a_box_around_a_hidden_notice_is_not_loading(browser, serve):
    page = '<p>Vögel</p><div style="height: 24px"><div hidden>Loading…</div></div>'
    async with driving(browser, serve({"/": page}).url) as driver:
        assert not driver.visit.page.spinners
