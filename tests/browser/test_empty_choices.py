from swarm.records.content import ANY_CHOICE
from tests.support.driving import driving

PAGE = """<form><label>Halter <input name="owner" role="combobox" aria-expanded="false"></label>
<ul role="listbox"></ul><button>Speichern</button></form>
<script>
const [asked, owners] = [[], []];
document.querySelector("input").oninput = ({ target: { value } }) => {
  asked.push(value);
  document.querySelector("ul").innerHTML = owners.filter((each) => each.startsWith(value))
    .map((each) => `<li role="option" onclick="owner.value = this.textContent; this.remove()">${each}`).join("");
};
const owner = document.querySelector("input");
</script>"""


async def test_a_field_that_had_no_choices_is_then_searched_for_ours_alone(browser, serve):
    async with driving(browser, serve({"/": PAGE}).url) as driver:
        visit, entry = driver.visit, (driver.visit.page.inputs[0], ANY_CHOICE)
        await visit.fill([entry])
        assert {"a", "swm", "e"} <= set(await visit.tab.evaluate("asked.splice(0)"))
        await visit.fill([entry])
        assert not {"a", "e"} & set(await visit.tab.evaluate("asked"))
        await visit.tab.evaluate("owners.push('swmabcdefgh Amber')")
        await visit.fill([entry])
        assert await visit.tab.evaluate("owner.value") == "swmabcdefgh Amber"
