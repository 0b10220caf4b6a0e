"""What is refused before anything is sent, and what is read alike however it was saved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.appmodel.relations import amount, is_changed_by
from swarm.journeys.statements import Compare, LogIn, Remember, statements_in
from swarm.records.base import InputError
from swarm.records.config import load_settings
from swarm.rounds.audit import Audit
from tests.support.audit import prepared
from tests.support.site import closed_port_url
from tests.support.stockroom import ENVIRON, LOGIN, RULES, SALE, saved


def loaded(**settings):
    return Audit(prepared(closed_port_url(), "out", ENVIRON, **{"login": LOGIN} | settings)).run


def meant(text, name="sale.feature"):
    (journey,) = loaded(journeys=saved(name, text)).journeys
    return journey.name, [each for step in statements_in(journey.steps) for each in step]


def test_the_sale_is_read_into_statements():
    _, (log_in, goto, remember, click, compare) = meant(SALE)
    assert (log_in, goto.kind, click.target.row) == (LogIn(account="clerk"), "goto", "Lamp")
    assert remember == Remember(value=compare.value, name="before")
    assert compare == Compare(value=remember.value, how="minus", other="before", by="1")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\ufeff" + SALE.replace("\n", " \r\n\r\n"), "sale.feature"),
        ("# Run `this` nightly\nFeature: Stock\n  Prices | amounts\n" + SALE, "sale.FEATURE"),
        (SALE.replace("I click", "i CLICK").replace('"Sell"', "“Sell”").replace("minus", "-"), "sale.txt"),
        (SALE.replace("Scenario:", "#").replace("Given", "-").replace("And", "-").replace("When", "-"), "sale.md"),
    ],
)
def test_how_it_was_saved_makes_no_difference(text, name):
    assert meant(text, name) == meant(SALE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("I click", "I frobnicate", r"sale.feature, line 5: .* not plainly worded. Say it as in"),
        ('"clerk"', '"boss"', r'line 2: .* no account with the role or username "boss". It has clerk, carla, viewer'),
        ('is "before"', 'is "befor"', r'line 6: .* nothing is remembered as "befor". Put I remember'),
        ('is "before"', 'is not "before"', "line 6: .* Say what it is"),
        ("When", "Wen", "line 5 is not valid Gherkin"),
        ('"/stock"', '"http://localhost:3000/stock"', "line 3: .* Give a path"),
        ('"Sell"', '"${HOME}"', r"line 5: .*\$\{HOME\} is not known"),
        ("minus 1\n", "minus 1\n" + SALE, "line 8: .* Rename one"),
        (SALE, "", "has no scenario"),
    ],
)
def test_a_bad_journey_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        meant(SALE.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(parts, total):", "(parts, total)", "mine.py, line 12 is not valid Python"),
        ("import re\n", "import no_such_thing\n", "line 1: ModuleNotFoundError.* imports only what is installed"),
        ("async def the", "def the", "line 18 is not valid Python"),
        ("(app):", "(app, more):", r"line 16: an experiment is an async function of one argument"),
        ('@check(".price")', "@check", r"line 6: @check needs CSS"),
        ("go to", "wander to", "line 18: .* not plainly worded"),
        ('the test id "total"', "the total", "line 19: .* it names nothing"),
        (RULES, "x = 1", "declares no rule. Put @check"),
    ],
)
def test_a_bad_rule_file_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        loaded(rules=saved("mine.py", RULES.replace(old, new)))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"journeys": "nowhere/"}, "Cannot read nowhere"),
        ({"roles": {"boss": {"may_not": "write"}}}, "no account .* has the role 'boss'"),
        ({"roles": {"clerk": {"may_not": "write"}}}, "Put a stronger one first"),
        ({"roles": {"viewer": {"may_not": "wirte"}}}, "'wirte' is no act.*write"),
        ({"roles": {"viewer": {"may_not": "^/admin("}}}, "may.not"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        loaded(**settings)


def test_a_persona_needs_its_account():
    with pytest.raises(InputError, match=r"The persona guest: .* no account"):
        loaded(persona=saved("guest.yaml", "name: guest\naccount: visitor"))


def test_files_are_found_beside_the_settings(tmp_path):
    saved("qa/sale.feature", SALE), saved("qa/README.md", "About these.")
    settings = load_settings(tmp_path / saved("qa/swarm.yaml", "journeys: .\nexport: TypeScript"), {}, {})
    assert settings.export == "typescript"
    assert [each.name for each in loaded(journeys=settings.journeys).journeys] == ["A sale lowers the stock"]


@given(st.integers(-(10**9), 10**9), st.sampled_from([",.", ".,"]))
def test_an_amount_is_read_with_either_decimal_sign(cents, signs):
    def written(cents):
        return [f"{cents / 100:,.2f} €".translate(str.maketrans(",.", signs))]

    assert amount(written(cents)) == cents / 100
    assert is_changed_by(written(cents - 100), written(cents), [], ["1"])
    assert not is_changed_by(written(cents - 1), written(cents), [], ["1"])
