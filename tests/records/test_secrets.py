from urllib.parse import quote, quote_plus

from hypothesis import given
from hypothesis import strategies as st

from swarm.records.secrets import Masker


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
