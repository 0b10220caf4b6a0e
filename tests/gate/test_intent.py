"""What the gate reads in requests and their answers."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swarm.gate.complaints import complaint_in
from swarm.gate.intent import intent_of

MARK = "swmabcdefgh"
PERSISTED = {"extensions": {"persistedQuery": {"sha256Hash": "ab"}}}


def intent(request, body=""):
    method, path = request.split()
    kind = "x-www-form-urlencoded" if isinstance(body, str) else "json"
    headers = {"content-type": f"application/{kind}", "referer": "http://app.test/admin/content/books"}
    text = body if isinstance(body, str) else json.dumps(body)
    return intent_of(method, f"http://app.test{path}", headers, text.encode())


@pytest.mark.parametrize(
    ("asked", "body", "kind", "deletes"),
    [
        ("POST /graphql", {"query": "# mutation\n{ deletedBooks { id } }"}, "read", False),
        ("POST /graphql", [{"query": "query A { a }"}, {"query": "{ b }"}], "read", False),
        ("POST /graphql", [{"query": "{ a }"}, {"query": "mutation { addBook { id } }"}], "write", False),
        ("POST /graphql", {"query": "query A { a } mutation B { deleteA }", "operationName": "A"}, "read", False),
        ("POST /graphql", {"query": "query A { a } mutation B { deleteA }", "operationName": "B"}, "write", True),
        ("POST /graphql", {"query": "mutation { ...F } fragment F on M { x: bookDelete(id: 1) }"}, "write", True),
        ("POST /graphql", {"query": 'mutation { addBook(title: "delete") { deletedAt } }'}, "write", False),
        ("POST /graphql", {"operationName": "GetBooks", **PERSISTED}, "lookup", False),
        ("POST /graphql", {"operationName": "RemoveBook", **PERSISTED}, "write", True),
        ("GET /graphql?operationName=Deleted&extensions=persistedQuery", "", "read", False),
        ("GET /graphql?query=mutation{deleteBook}", "", "write", True),
        ("POST /reports", {"title": "Mine", "query": "{ books }"}, "write", False),
        ("POST /sql", {"query": "drop table books"}, "write", False),
        ("POST /books/table", "draw=1&start=0&length=10", "read", False),
        ("POST /books/search", {"q": MARK}, "lookup", False),
        ("POST /books/filter", {"title": MARK, "limit": 10}, "lookup", False),
        ("POST /books/list?page=2", {}, "lookup", False),
        ("POST /books/count", {}, "lookup", False),
        ("POST /rpc", {"method": "model.book.search_read", "params": []}, "lookup", False),
        ("POST /rpc", {"method": "model.book.get_or_create", "params": []}, "write", False),
        ("POST /rpc", {"method": "model.book.mark_read", "params": []}, "write", False),
        ("POST /rpc", {"method": "model.book.delete", "params": [7]}, "write", True),
        ("POST /books/list", {"title": MARK}, "write", False),
        ("POST /books/7/count", {}, "write", False),
        ("POST /saved-search", {"q": MARK}, "write", False),
        ("PATCH /users/me/track/page", {"last_page": f"/content/books?q={MARK}"}, "beacon", False),
        ("POST /api/event", {"u": "http://app.test/admin/content/books"}, "beacon", False),
        ("POST /api/events", {"title": "Fair", "link": "http://fair.test/a"}, "write", False),
        ("PUT /orders/7/tracking", {"number": "12"}, "write", False),
        ("POST /analytics", {"name": MARK}, "write", False),
        ("POST /keys/7/revoke", "", "write", True),
        ("POST /archive/notes", "title=a", "write", False),
        ("POST /trash/7/restore", "", "write", False),
        ("POST /books", "action=delete_selected&id=1", "write", True),
        ("POST /books/7", "_method=DELETE", "write", True),
        ("POST /rpc", {"method": "book.remove", "params": [7]}, "write", True),
        ("PUT /books/7", {"title": "Delete me", "delete": False}, "write", False),
        ("POST /books/new", {"may": {"read": True, "update": True, "delete": True}}, "write", False),
        ("POST /books/7", {"read": True, "delete": True}, "write", True),
        ("GET /files?delete=7", "", "read", True),
        ("GET /posts/how-to-remove-old-stains", "", "read", False),
    ],
)
def test_what_a_request_would_do(asked, body, kind, deletes):
    found = intent(asked, body)
    assert (found.kind, found.deletes) == (kind, deletes)


@pytest.mark.parametrize(
    ("answer", "status", "said"),
    [
        ({"errors": {"title": ["is taken"]}}, 200, "title: is taken"),
        ({"errors": [{"field": "title", "message": "Too long"}]}, 200, "title: Too long"),
        ({"success": False, "message": "Nein"}, 200, "Nein"),
        ({"ok": False}, 200, "failed"),
        ({"notice": {"type": "error", "message": "No"}}, 200, "No"),
        ({"record": {"id": 7, "errors": {"age": {"message": "Too low"}}}}, 200, "age: Too low"),
        ({"title": ["This field is required."], "age": ["Too low"]}, 400, "age: Too low"),
        ({"detail": [{"loc": ["body", "age"], "msg": "Too low"}]}, 422, "body.age: Too low"),
        ({"errors": [], "error": None, "success": True, "message": "No error"}, 200, ""),
        ({"error": {"code": 0, "message": "ok"}}, 200, ""),
        ({"data": {"id": 7, "status": "failed", "error": "disk full", "title": "A job"}}, 200, ""),
    ],
)
def test_an_answer_complains_by_its_shape(answer, status, said):
    found = complaint_in(gzip.compress(json.dumps(answer).encode()), "gzip", status, is_graphql=False)
    assert said in found
    assert bool(found) == bool(said)


def test_graphql_complains_in_errors_and_in_results():
    def said(answer):
        return complaint_in(json.dumps(answer).encode(), "", 200, is_graphql=True)

    error = {"message": "Broke", "path": ["books"], "extensions": {"code": "INTERNAL_SERVER_ERROR"}}
    assert said([{"data": {}}, {"errors": [error]}]) == "books: Broke (INTERNAL_SERVER_ERROR)"
    assert said({"data": {"addBook": {"errorCode": "TAKEN", "message": "In use"}}}) == "In use; TAKEN"
    assert said({"data": {"addBook": {"userErrors": [], "book": {"id": 1}}}}) == ""


KEYS = st.sampled_from(["query", "errors", "error", "data", "message", "path", "extensions", "operationName", "code"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(["{a}", "mutation {", "{...A}"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(VALUES)
def test_no_json_hides_a_tracer_or_breaks_the_gate(value):
    assert intent("POST /a", [value, MARK]).marks == (MARK,)
    assert intent("DELETE /a", {"query": value}).deletes
    assert isinstance(complaint_in(json.dumps(value).encode(), "", 400, is_graphql=True), str)
