"""The proxy that plants faults, and the files that tell it which."""

import contextlib
import json
import re

import httpx
import pytest
from websockets.sync.client import connect

from tests.bench.silent import chosen, speaks_of
from tests.support.saboteur import Rule, sabotaged
from tests.support.site import Answer, websocket

FORM, JSON = "application/x-www-form-urlencoded", "application/json"
ROUTES = {
    "POST /save": Answer("saved"),
    "/list": Answer("of 54"),
    "/anns": lambda handler: Answer("a note", 200 if handler.headers.get("Cookie") == "ann" else 403),
    "/socket": websocket,
}


@pytest.fixture
def behind(serve):
    """A site, and a client of the proxy in front of it."""
    with contextlib.ExitStack() as stack:

        def start(*rules):
            site = serve(ROUTES)
            proxy = stack.enter_context(sabotaged([{"id": "fault", "rules": rules}], site.server_address[1]))
            return site, stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{proxy.server_port}"))

        yield start


@pytest.mark.parametrize(
    ("kind", "field", "do", "sent", "arrives"),
    [
        (FORM, "tag", ["keep", 1], "tag=1&a=b&tag=2", "tag=1&a=b"),
        (FORM, "tag", ["keep", -1], "tag=1", "tag=1"),
        (FORM, "on", ["put", "y"], "a=b", "a=b&on=y"),
        (FORM, "day", ["add_days", -1], "day=2024-03-01", "day=2024-02-29"),
        (
            JSON,
            "in.name",
            ["truncate", 2],
            '{"name": "abc", "in": {"name": "abc"}}',
            '{"name": "abc", "in": {"name": "ab"}}',
        ),
        (JSON, "name", ["truncate", 2], '{"name": null}', '{"name": null}'),
        (JSON, "ids", ["keep", -1], '{"ids": [1, 2, 3]}', '{"ids": [1, 2]}'),
        (JSON, "in.note", ["put", None], '{"in": {}}', '{"in": {"note": null}}'),
    ],
)
def test_a_field_is_changed_on_its_way_and_counted_only_then(behind, kind, field, do, sent, arrives):
    site, client = behind({"in": "body", "field": field, "do": do})
    client.post("/save", content=sent, headers={"Content-Type": kind})
    assert site.arrivals[0].body.decode() == arrives
    assert client.get("/__saboteur").json() == {"fault": int(sent != arrives)}


def test_a_request_is_chosen_by_its_body_and_lost_or_doubled(behind):
    site, client = behind({"body": "Lose", "do": ["reply", 200, {}, {"id": 7}]}, {"body": "Twice", "do": ["repeat"]})
    assert client.post("/save", content="Lose").json() == {"id": 7}
    assert [client.post("/save", content=body).text for body in ("Twice", "Once")] == ["saved", "saved"]
    assert [arrival.body for arrival in site.arrivals] == [b"Twice", b"Twice", b"Once"]


def test_an_uploaded_file_is_changed_and_the_other_fields_are_not(behind):
    site, client = behind({"in": "file", "do": ["truncate", -1]})
    client.post("/save", data={"title": "Plan"}, files={"scan": ("plan.png", b"\x89PNG\r\n\r\n\xff!")})
    assert b"\r\n\r\nPlan\r\n--" in site.arrivals[0].body
    assert b"\r\n\r\n\x89PNG\r\n\r\n\xff\r\n--" in site.arrivals[0].body


def test_a_form_with_a_blank_field_is_stored_all_the_same(behind):
    site, client = behind({"do": ["store_anyway", "title", "none"]})
    for title in ("", "Plan"):
        client.post("/save", data={"title": title, "note": ""})
    assert [arrival.body for arrival in site.arrivals] == [b"title=&note=", b"title=none&note=", b"title=Plan&note="]


def test_an_answer_is_changed(behind):
    _, client = behind({"url": "^/list", "in": "response", "find": r"of (\d+)", "do": ["add", 1]})
    assert client.get("/list").text == "of 55"


def test_one_account_reads_as_another(behind):
    _, client = behind({"do": ["note_session", "Cookie"]}, {"do": ["as_another", "Cookie"]})
    assert [client.get("/anns", headers={"Cookie": who}).status_code for who in ("bob", "ann", "bob")] == [
        403,
        200,
        200,
    ]
    assert client.get("/anns").status_code == 403


def test_a_web_socket_passes(behind):
    _, client = behind()
    with connect(str(client.base_url.copy_with(scheme="ws", path="/socket")), proxy=None, close_timeout=0) as socket:
        assert socket.recv(5)


@pytest.mark.parametrize("app", chosen(), ids=lambda app: app.name)
def test_an_apps_faults_are_well_formed(app):
    assert len({fault["id"] for fault in app.faults}) == 8
    for fault in app.faults:
        assert [Rule(fault["id"], spec, {}) for spec in fault["rules"]]
        # A finding must be able to name the law that the fault breaks.
        laws = [pattern for pattern in map(re.compile, fault["match"]) if pattern.pattern.startswith("^expected")]
        assert all(pattern.search(f"expected: {fault['law']}: ") for pattern in laws), json.dumps(fault)


def test_a_finding_counts_for_its_own_fault_alone():
    evidence = {"expected": "Round trip: it reads back", "observed": "1", "repro_steps": ["Fill Published, Genres"]}
    finding = {"invariant_violated": "state_persists", "locations": ["/admin/book/edit/7"], "evidence": evidence}
    finding["summary"] = "Book › Genres: saved 3 choices, got back 1"
    (app,) = chosen(["sqladmin"])
    assert [fault["id"] for fault in app.faults if speaks_of(fault, finding)] == ["book-genres-one-kept"]
