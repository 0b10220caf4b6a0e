import json
from urllib.parse import quote, quote_plus

from hypothesis import given
from hypothesis import strategies as st

from swarm.records.secrets import Masker, read_credentials
from swarm.records.settings import Login


@given(
    secret=st.text(st.characters(codec="utf-8", exclude_characters="*"), min_size=4), before=st.text(), after=st.text()
)
def test_a_secret_is_masked_plain_or_encoded(secret, before, after):
    for form in (secret, quote(secret), quote_plus(secret)):
        assert form not in Masker([secret]).text(before + form + after)


def test_a_token_that_was_cut_short_is_masked():
    assert Masker(["tok_0123456789abcdef"]).text('reads "tok_0123456789ab"') == 'reads "***"'


def test_secret_parameters_are_masked_unasked():
    assert Masker([]).text("/reset?access_token=abc&page=2") == "/reset?access_token=***&page=2"


def test_a_password_that_is_one_of_our_words_leaves_records_readable():
    masked = Masker(["major"]).data({"severity": "major", "steps": [{"value": "major"}]})
    assert masked == {"severity": "major", "steps": [{"value": "***"}]}


def test_tokens_inside_a_saved_state_are_masked_and_its_addresses_are_not(tmp_path):
    stored = json.dumps({"last": "http://127.0.0.1:3000/somewhere", "auth": {"access": "tok_0123456789abcdef"}})
    origins = [{"origin": "http://127.0.0.1:3000", "localStorage": [{"name": "app", "value": stored}]}]
    (tmp_path / "state.json").write_text(json.dumps({"cookies": [], "origins": origins}))
    masker = Masker(read_credentials(Login(storage_state="state.json"), {}).secrets)
    assert masker.text("http://127.0.0.1:3000/somewhere tok_0123456789abcdef") == "http://127.0.0.1:3000/somewhere ***"


def test_tokens_that_the_app_hands_out_are_masked_by_their_shape():
    assert Masker([]).text("Bearer abcdef123456789 and eyJhbGciOiJIUzI1.e30.c2ln") == "Bearer *** and ***"
