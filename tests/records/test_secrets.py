import base64
import functools
import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.records.events import Noted, RequestLogged
from swarm.records.secrets import Masker, read_credentials
from swarm.records.settings import Login
from swarm.records.tokens import tokens_in_headers
from swarm.reports.journal import Journal

TOKEN = "f3Kq9zX71bLm04TrWp8e"
ENCODINGS = {
    "JSON.stringify": lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    "json.dumps": lambda text: json.dumps(text)[1:-1],
    "PHP's JSON": lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
    "repr": lambda text: ascii(text)[1:-1],
    "encodeURIComponent": lambda text: quote(text, safe="!'()*"),
    "encodeURI": lambda text: quote(text, safe="!'()*;/?:@&=+$,#"),
    "quote": lambda text: quote(text, safe=""),
    "HTML": html.escape,
    "entities": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
}
SECRETS = st.text("aZ9 \"'\\/&%<>+=?#;:é東🙂", min_size=4, max_size=30).map("k7{}".format)


@given(secret=SECRETS, layers=st.lists(st.sampled_from(list(ENCODINGS)), max_size=3), is_form=st.booleans())
def test_a_secret_is_masked_under_any_layers_of_encoding_and_nothing_else_is(secret, layers, is_form):
    first = quote_plus(secret) if is_form else secret
    written = functools.reduce(lambda text, name: ENCODINGS[name](text), layers, first)
    assert Masker([secret]).text(f"echo [{written}] 100%25 sure") == "echo [***] 100%25 sure"


@given(secret=SECRETS.map("{}-pad".format), before=st.text(max_size=5), after=st.text(max_size=5))
def test_a_secret_is_masked_inside_base64(secret, before, after):
    written = base64.b64encode((before + secret + after).encode())
    left = Masker([secret]).text(written.decode()).replace("***", "")
    assert len(left) <= len(written) - len(secret.encode()) * 4 // 3 + 2


@given(st.text("%\\&;#uxX0123456789abcdef\"'=?token"))
def test_broken_escapes_do_no_harm(text):
    assert Masker(["k7-secret"]).text(f"{text} k7-secret").endswith(" ***")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("/reset?access_token=abc&page=2", "/reset?access_token=***&page=2"),
        ("/login?next=%2Fa%3Ftoken%3Dabc%26page%3D2&x=1", "/login?next=%2Fa%3Ftoken%3D***%26page%3D2&x=1"),
        ('{"access_token": "abc", "token_type": "Bearer"}', '{"access_token": "***", "token_type": "Bearer"}'),
        (r'"{\"refresh_token\":\"abc\"}"', r'"{\"refresh_token\":\"***\"}"'),
        (f"{{access_token: {TOKEN}, expires: 3}}", "{access_token: ***, expires: 3}"),
        (f"/back?code={TOKEN}&state=1", "/back?code=***&state=1"),
        ("Bearer abcdef123456789 and eyJhbGciOiJIUzI1.e30.c2ln", "Bearer *** and ***"),
        (f"/tasks?_csrf={TOKEN}&_wpnonce={TOKEN}", "/tasks?_csrf=***&_wpnonce=***"),
        (f"/edit?_authenticator={TOKEN}&sesskey={TOKEN}", "/edit?_authenticator=***&sesskey=***"),
        ("/rates?code=US&key=PROJ-123", "/rates?code=US&key=PROJ-123"),
        ("Unexpected token: identifier. Password: required", "Unexpected token: identifier. Password: required"),
    ],
)
def test_tokens_that_the_app_hands_out_are_known_by_their_name_or_shape(text, masked):
    assert Masker([]).text(text) == masked


def test_a_token_that_was_cut_short_is_masked():
    assert Masker(["tok_0123456789abcdef"]).text('reads "tok_0123456789ab"') == 'reads "***"'


@pytest.mark.parametrize("word", ["admin", "password", "major"])
def test_a_password_that_is_a_word_is_masked_alone_and_leaves_addresses_and_steps_whole(word):
    whole = {
        "severity": word,
        "url": f"http://{word}.test/{word}/stats",
        "plan": [{"value": word, "label": f'link "{word}"', "target": {"value": f"input[type={word}]"}}],
        "violation": {"cause": ["GET", f"/{word}/stats"], "summary": f"GET /{word} failed for {word}s"},
    }
    assert Masker([word]).data(whole) == whole
    assert Masker([word]).data({"observed": f"Tried ann:{word}.", "value": word}) == {
        "observed": "Tried ann:***.",
        "value": "***",
    }


def test_tokens_inside_a_saved_state_are_masked_and_the_data_beside_them_is_not(tmp_path):
    data = ["http://127.0.0.1:3000/somewhere", "release-notes-2030", "0b1e4c1a-7c1d-4c55-9a51-2f1d7a9b3e10"]
    stored = json.dumps({"last": data[0], "page": data[1], "id": data[2], "auth": {"access": "tok_0123456789abcdef"}})
    records = [{"key": "user", "value": {"a": TOKEN}}, {"valueEncoded": {"o": [{"k": "token", "v": "short-123"}]}}]
    origin = {
        "origin": "http://127.0.0.1:3000",
        "localStorage": [{"name": "app", "value": stored}],
        "indexedDB": [{"name": "app", "version": 1, "stores": [{"name": "kept", "records": records}]}],
    }
    (tmp_path / "state.json").write_text(json.dumps({"cookies": [], "origins": [origin]}))
    masker = Masker(read_credentials(Login(storage_state="state.json"), {}).secrets)
    assert masker.data([*data, "tok_0123456789abcdef", TOKEN, "short-123"]) == [*data, "***", "***", "***"]


def test_one_of_thousands_of_secrets_is_found():
    assert Masker(f"{n:05}{TOKEN}" for n in range(3000)).text(f"a 01234{TOKEN} b") == "a *** b"


def test_a_sessions_own_login_is_told_from_its_other_cookies():
    headers = [
        (b"Set-Cookie", b"x=abcdef123456; Path=/; HttpOnly"),
        (b"Set-Cookie", f"last_viewed={TOKEN}".encode()),
        (b"Cookie", b"theme=dark-blue-2; sessionid=s%3Aabc123def; auth=true"),
        (b"Authorization", b"Token 0123456789abcdef0123"),
    ]
    assert tokens_in_headers(headers) == ("abcdef123456", "s:abc123def", "0123456789abcdef0123")


def test_the_journal_masks_a_token_from_the_moment_that_a_request_carried_it(tmp_path):
    asked = RequestLogged(session="s", method="GET", url=f"/me/{TOKEN}", host="h", outcome="sent", login_tokens=[TOKEN])
    (journal := Journal(tmp_path)).append([asked])
    journal.append([Noted(kind="download", text=f"It shows {TOKEN}")])
    written = "".join(path.read_text() for path in tmp_path.iterdir())
    assert (TOKEN in written, written.count("***")) == (False, 2)
