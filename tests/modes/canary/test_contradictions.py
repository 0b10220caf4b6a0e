"""What a canary finds on a page, in real Chromium."""

from swarm.modes.canary import journey
from tests.support.canary import OPEN, as_json, by_id, claim, fetching, found, surface, walk, warned, write_repo
from tests.support.model import ScriptedGateway

NOTHING = {"action": "evaluate", "label": "Later", "scriptId": "noop"}


def rows(name, path, key, **more):
    collection = {"id": name, "urlPattern": "/api/me", "jsonPath": path, "keyField": key}
    return surface(name, f"{path}[].due", "integer", scope=name, **more), collection


def row(scope, field, key, value):
    return f'<div data-engine-scope="{scope}" data-engine-key="{key}">{claim("row", value, field=field)}</div>'


async def test_each_kind_is_found_with_its_severity_and_its_correct_twin_is_not(browser, serve):
    books, collection = rows("books", "books", "id", floor="P3")
    wrong = {"value": claim("value", 4), "stale": claim("stale", 4, "stale"), "null": claim("null", 0)}
    wrong |= {"absent": claim("absent", "", "absent"), "int": claim("int", "03"), "flag": claim("flag", "True")}
    wrong |= {"enum": claim("enum", "lent"), "bare": '<p id="bare">3</p>'}
    right = [claim(name, 3) for name in ("value", "absent", "int", "bare", "gone", "unknown")]
    right += [claim("stale", 3, "stale", more="hidden"), claim("null", "", "absent"), claim("flag", "true")]
    right += [claim("enum", "out"), row("books", "books[].due", 7, 1)]
    extra = claim("extra", 1) + claim("unknown", 3) + row("books", "books[].due", "seven", 1)
    truth = dict.fromkeys(("value", "stale", "absent", "int", "bare", "gone"), 3)
    truth |= {"null": None, "flag": True, "enum": "out", "books": [{"id": 7, "due": 1}]}
    site = serve({
        "/": "".join(wrong.values()) + extra + fetching("/api/me"),
        "/twin": "".join(right) + fetching("/api/me", "/api/more"),
        "/api/me": as_json(truth),
        "/api/more": as_json({"unknown": 3}),
    })  # fmt: skip
    surfaces = [surface(name) for name in ("value", "stale", "null", "int", "bare", "gone")]
    surfaces += [surface("absent", floor="P0"), surface("flag", kind="boolean"), books]
    surfaces += [surface("enum", kind="enum", options={"semanticValues": ["in", "out"]})]
    surfaces += [surface("unknown", source={"urlPattern": "/api/more", "awaitTimeoutMs": 1})]
    after = {"action": "wait", "label": "More", "condition": {"kind": "network", "urlPattern": "/api/more"}}
    write_repo(surfaces, [OPEN, OPEN | {"url": "/twin"}, after], [collection], expectedContradictions={"max": 0})

    code, ledger = await walk(browser, site.url)

    faulty, _, twin = ledger["steps"]
    assert found(faulty) == [
        ("P0", "undeclared-engine-claim", None),
        ("P0", "absent-not-rendered", "absent"),
        ("P1", "key-coercion-error", "books"),
        ("P1", "value-coercion-error", "enum"),
        ("P1", "value-coercion-error", "flag"),
        ("P1", "value-coercion-error", "int"),
        ("P1", "absent-not-rendered", "null"),
        ("P2", "unannotated-surface", "bare"),
        ("P2", "stale-projection", "stale"),
        ("P2", "value-mismatch", "stale"),
        ("P2", "unresolved-ground-truth", "unknown"),
        ("P2", "value-mismatch", "value"),
        ("P3", "missing-surface", "gone"),
    ]
    assert faulty["contradictions"][11] == {
        "kind": "value-mismatch", "severity": "P2", "surfaceId": "value", "engineField": "value", "scope": None,
        "key": None, "domValue": "4", "engineValue": 3, "freshness": "current", "selector": "#value",
        "detail": 'The page says "4", and the network said "3".', "suppressedByLockedSpec": None,
    }  # fmt: skip
    assert "manifest-network-await-timeout" in warned(faulty)
    assert (found(twin), len(twin["witness"]["domClaims"])) == ([], 11)
    assert (code, ledger["rigVerdict"], ledger["canaryVerdict"], ledger["truncated"]) == (2, "broken", "broken", False)
    assert "regression in the app" in ledger["failureReason"]


async def test_claims_bind_by_scope_key_and_locator_and_applies_to_gates_only_gaps(browser, serve):
    lists = [rows("books", "books", "id"), rows("map", "map", "$key"), rows("none", "none", "id")]
    lists.append(rows("bad", "books", "$key", appliesTo={"routePattern": "^/never"}))
    surfaces = [each for each, _ in lists] + [
        surface("left", "n", source={"jsonPath": "left"}, locator={"kind": "role", "role": "region", "name": "left"}),
        surface("right", "n", source={"jsonPath": "right"}, locator={"kind": "css", "selector": "aside"}),
        surface("mode", kind="enum", appliesTo={"journeyStepLabels": ["Never"]}),
        surface("by-route", appliesTo={"routePattern": r"^/\?tab=1$"}, source={"jsonPath": "left"}),
        surface("by-label", appliesTo={"journeyStepLabels": ["Later"]}, source={"jsonPath": "left"}),
        surface("by-state", appliesTo={"requiresState": ["edit"]}, source={"jsonPath": "left"}),
        surface("other-state", appliesTo={"requiresState": ["edit", "view"]}, source={"jsonPath": "left"}),
    ]
    page = f'<section aria-label="The left">{claim("a", 1, field="n")}</section>'
    page += f'<aside><template shadowrootmode="open">{claim("b", 2, field="n")}</template></aside>'
    page += f'<ul data-engine-key="7">{row("books", "books[].due", 8, 1)}</ul>{row("books", "books[].due", 7, 1)}'
    page += row("map", "map[].due", "é", 5) + f'<div data-engine-scope="books">{claim("mode", "edit")}</div>'
    truth = {"left": 1, "right": 2, "mode": "view", "map": {"é": {"due": 5}}, "none": []}
    truth["books"] = [{"id": 7, "due": 1}, {"id": 8, "due": 2}]
    site = serve({"/": page + fetching("/api/me"), "/api/me": as_json(truth)})
    surfaces[3]["engineFields"][0]["networkSource"]["awaitTimeoutMs"] = 1
    shapes = [{"surfaceId": "books", "engineField": "books[].due", "kind": "value-mismatch"}]
    steps = [OPEN | {"url": "/?tab=1#top"}, NOTHING]
    write_repo(surfaces, steps, [each for _, each in lists], expectedContradictions={"min": 4, "shapes": shapes})

    code, ledger = await walk(browser, site.url)

    first, later = ledger["steps"]
    mismatches = [("P2", "value-mismatch", "books"), ("P2", "value-mismatch", "mode")]
    gaps = [("P3", "missing-surface", name) for name in ("by-label", "by-route", "by-state")]
    assert (code, found(first), found(later)) == (0, mismatches + gaps[1:], mismatches + gaps)
    assert first["contradictions"][0]["key"] == "8"
    assert "collection-binding-unusable" in warned(first)
    assert {(each["kind"], each["surfaceId"]) for each in ledger["runWarnings"]} == {
        ("css-locator-prefer-semantic", "right"),
        ("route-pattern-never-matched", "bad"),
    }


async def test_what_weakens_a_comparison_is_a_warning(browser, serve):
    # Changes at each reading, however slow the machine is.
    ticker = "let n = 0; Object.defineProperty(document.getElementById('n'), 'getAttribute', {value: () => `${n++}`})"
    site = serve({
        "/": claim("n", 3) + fetching("/api/me", "/api/me/broken", "/api/me/slow"),
        "/api/me": as_json({"n": 3}),
        "/api/me/broken": as_json(float("nan")),
        "/api/me/slow": lambda handler: handler.server.closing.wait() and None,
        "/kept": claim("n", 3),
        "/ticker": claim("n", 3) + f"<script>{ticker}</script>",
    })  # fmt: skip
    broken = {"action": "wait", "label": "Wait", "condition": {"kind": "network", "urlPattern": "broken"}}
    hidden = {"action": "wait", "label": "Gone", "condition": {"kind": "hidden", "locator": by_id("n")}}
    visits = [OPEN | {"url": path} for path in ("/kept", "/ticker", "/lost")]
    write_repo([surface("n")], [OPEN, broken, *visits, hidden])
    steps = (await walk(browser, site.url))[1]["steps"]
    assert warned(*steps[:2]) == {"partial-capture", "settle-timeout"}
    assert any(step["witness"]["partialCapture"] for step in steps[:2])
    assert [warned(step) for step in steps[2:5]] == [
        {"cache-only-network-claim"},
        {"dom-stabilisation-cap-reached"},
        {"navigated-to-non-2xx"},
    ]
    assert (steps[4]["navResponseStatus"], found(steps[2])) == (404, [])


async def test_prose_is_compared_only_if_safe_and_is_redacted_for_the_model(browser, serve, monkeypatch):
    """The model is scripted: this tests the plumbing, not its judgement."""
    page = claim("same", "Due soon, ann@example.test") + claim("other", "Overdue") + claim("private", "Diary")
    truth = {"same": "It is due soon", "other": "Returned " * 9, "private": "Journal"}
    site = serve({"/": page + fetching("/api/me"), "/api/me": as_json(truth)})
    safe = {"llmSafe": True, "llmMaxChars": 30}
    write_repo([surface(n, kind="prose", floor="P3", options=safe if n != "private" else {}) for n in truth])
    as_text = (await walk(browser, site.url))[1]["steps"][0]
    assert found(as_text) == [("P2", "value-mismatch", "other"), ("P2", "value-mismatch", "same")]

    model = ScriptedGateway(lambda prompt: {"same": "soon" in prompt, "reason": "Scripted."})
    monkeypatch.setattr(journey, "own_asker", lambda *_: model.asker())
    judged = (await walk(browser, site.url))[1]["steps"][0]
    assert (found(judged), warned(judged)) == ([("P3", "value-mismatch", "other")], {"prose-truncated-for-llm"})
    assert len(model.prompts) == 2
    assert not [word for word in ("ann@", "Diary", "Journal", truth["other"]) if word in "".join(model.prompts)]
