import ast
import itertools

from hypothesis import given
from hypothesis import strategies as st

from swarm.proof.export import export_test
from swarm.records.actions import Action, Locator, goto
from swarm.records.settings import Login
from tests.support.audit import PLAIN, audit
from tests.support.exported import outcomes
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.records import URL, replay, sighting
from tests.support.site import Answer, page, redirect


def notes_app(first_id, faulty):
    ids, titles = itertools.count(first_id), set()

    def create(handler):
        if handler.arrival.body in titles:
            return Answer(page("That title is taken"), 409)
        titles.add(handler.arrival.body)
        number = next(ids)
        share = f"""<button onclick="confirm('Share it?') && fetch('/notes/{number}/share')">Share</button>"""
        routes.update(members_only({f"/notes/{number}": share}, sessions))
        routes[f"/notes/{number}/share"] = Answer(status=500 if faulty else 200)
        return redirect(f"/notes/{number}")

    form = '<form method="post" action="/notes"><label>Title <input name="t"></label><button>Create</button></form>'
    sessions = set()
    routes = members_only({"/": form, "/notes": create}, sessions)
    return routes


async def test_a_test_logs_in_makes_its_own_record_and_answers_the_dialog(serve, out):
    app = serve(notes_app(100, faulty=True))
    folder = await audit(app.url, out, ENVIRON, login=LOGIN, persona=PLAIN, max_actions=4)
    (finding,) = folder.verified()
    assert finding["evidence"]["repro_steps"][-1] == 'Click button "Share", and accept the dialog'
    assert folder.holds("Marker") == []
    assert set(outcomes(out / "repro", serve(notes_app(500, faulty=True)).url, ENVIRON).values()) == {"FAILED"}
    assert set(outcomes(out / "repro", serve(notes_app(900, faulty=False)).url, ENVIRON).values()) == {"PASSED"}


async def test_a_test_takes_other_secrets_from_the_environment(serve, out):
    def guarded(handler):
        known = all(handler.headers[name] for name in ("Authorization", "X-Key", "Cookie"))
        return "<button>Go</button><script>null.boom</script>" if known else "Who are you?"

    site = serve({"/": guarded})
    login = {
        "basic": LOGIN["accounts"][0],
        "headers": {"X-Key": "typed-in-the-file"},
        "cookies": {"sid": {"env": "SID"}},
    }
    environ = ENVIRON | {"SID": "cookie-Marker", "APP_X_KEY": "any"}
    folder = await audit(site.url, out, environ, login=login, persona="power_user", max_actions=1)
    assert folder.holds("Marker") == folder.holds("typed-in-the-file") == []
    assert set(outcomes(out / "repro", site.url, environ).values()) == {"FAILED"}


@given(st.text(alphabet="a'\"\\\n{}%#()\x00é ", min_size=1) | st.just("lorem ipsum " * 30 + "lor"))
def test_any_text_stays_a_literal(text):
    seen = sighting(text=text)
    seen = seen.model_copy(update={"violation": seen.violation.model_copy(update={"cause": ("GET", text)})})
    target = Locator(by="role", role="textbox", value=text, row=text, frames=(text,))
    proof = replay(seen).model_copy(update={"plan": (goto(URL), Action(kind="fill", target=target, value=text))})
    tree = ast.parse(export_test(seen, proof, URL, Login()))
    (fill,) = [node for node in ast.walk(tree) if getattr(getattr(node, "func", None), "attr", "") == "fill"]
    assert eval(ast.unparse(fill.args[0]), {"__builtins__": {}}) == text


async def test_a_leaked_value_still_fails_its_test_when_other_data_has_moved_it(serve, out):
    leak = "<p>Tracking number: undefined</p>"
    await audit(serve({"/": f'<p>A note</p>{leak}<a href="/">Home</a>'}).url, out, persona=PLAIN, max_actions=1)
    assert list(outcomes(out / "repro", serve({"/": leak}).url).values()) == ["FAILED"]
