"""Steps made by hand, for judging a check without a browser."""

from swarm.checks.registry import all_checks
from swarm.records.actions import Action, Locator, goto
from swarm.records.steps import Control, Page, Reply, Step

URL = "http://127.0.0.1:3000"


def control(name, role="button", **more):
    tag = {"button": "button", "link": "a"}.get(role, "input")
    return Control(**{"ref": name, "role": role, "name": name, "tag": tag, "component": tag} | more)


def shown(*lines, path="/", controls=(), **more):
    return Page(**{"url": URL + path, "status": 200, "is_html": True, "lines": lines, "controls": controls} | more)


def reply(status, method="GET", path="/api", **more):
    return Reply(
        **{"method": method, "url": URL + path, "asked_url": URL + path, "status": status, "resource": "fetch"} | more
    )


def document(status, method="GET", path="/next", **more):
    return reply(status, method, path, resource="document", top_level=True, **more)


def opening(page, *replies, **more):
    loaded = document(page.status, path=page.url.removeprefix(URL))
    return Step(action=goto(page.url), page=page, replies=(loaded, *replies), **more)


def using(used, page, *replies, kind="click", fault=None, value="", **more):
    action = Action(kind=kind, target=Locator(by="text", value=used.name), fault=fault, value=value)
    return Step(action=action, control=used, page=page, replies=replies, **more)


def in_turn(*steps):
    """The last step, with the others as its history."""
    urls = ["about:blank", *(step.page.url for step in steps)]
    *earlier, last = (s.model_copy(update={"number": n + 1, "url_before": urls[n]}) for n, s in enumerate(steps))
    return last.model_copy(update={"earlier": tuple(earlier)})


def causes(invariant, *steps):
    return [violation.cause for violation in all_checks()[invariant].judge(in_turn(*steps))]
