import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.records.calls import Call
from swarm.records.description import MAX_DESCRIPTION_BYTES, Description, Unreadable

YAML = "swagger: 2.0\npaths:\n  /é:\n    200: {enum: [no, 2030-01-01, 007, 10:30, 1.5, true, ~]}\n"
WHOLE = {"swagger": "2.0", "paths": {"/é": {"200": {"enum": ["no", "2030-01-01", "007", "10:30", 1.5, True, None]}}}}


@pytest.mark.parametrize("text", [YAML, json.dumps(WHOLE, ensure_ascii=False, indent="\t")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_description_is_the_same_however_it_was_saved(text, encoding):
    whole = Description("file:///a", text.replace("\n", "\r\n").encode(encoding)).whole()
    assert {key: whole[key] for key in WHOLE} == WHOLE


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"<html></html>", "not an OpenAPI description"),
        (b"openapi: 3.0.3", "describes no paths"),
        (YAML.encode("cp1252"), "not UTF-8"),
        (b"a: " + b"[" * 100_000, "nest"),
        (YAML.encode() + b"x: &x [*x]", "nested too deeply"),
        (b" " * (MAX_DESCRIPTION_BYTES + 1), "larger than the limit"),
    ],
    ids=range(6),
)
def test_what_is_no_description_is_named(content, reason):
    with pytest.raises(Unreadable, match=reason):
        Description("file:///a", content)


@given(st.text(st.characters(codec="ascii")))
def test_no_reference_is_left_that_points_outside(reference):
    document = {"openapi": "3.1.0", "paths": {"/a": {"$ref": reference, "$id": reference}}}
    try:
        path = Description("http://localhost/a.json", json.dumps(document).encode()).whole()["paths"]["/a"]
    except Unreadable as error:
        assert "no URL" in str(error)
    else:
        assert list(path) == ["$ref"] and path["$ref"].startswith("#")


@given(st.text(), st.text())
def test_a_curl_line_keeps_text_as_text(query, body):
    line = Call(method="POST", path="/a", body=body).curl(f"http://localhost/a?{query}")
    assert shlex.split(line) == ["curl", "-i", "-X", "POST", f"http://localhost/a?{query}", "--data-raw", body]
