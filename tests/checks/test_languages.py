"""The same app gets the same verdict in English, German and Japanese."""

import pytest

from swarm.checks.registry import all_checks
from swarm.records.actions import Action
from swarm.records.content import Listing, Message, Row
from swarm.records.steps import Receipt, Step
from tests.support.steps import URL, causes, control, document, in_turn, opening, reply, shown, using


def in_each_language(*texts):
    return pytest.mark.parametrize("said", [text.split("|") for text in texts], ids=["en", "de", "ja"])


def listing(*rows):
    return [Listing(component="ul", selector="li", rows=[Row(cells=[text]) for text in rows])]


@in_each_language("Export|Next|Clear", "Exportieren|Weiter|Zurücksetzen", "書き出し|次へ|クリア")
def test_a_dead_control(said):
    def is_dead(name, typed=""):
        button, field = control(name, form="f"), control("q", "searchbox", form="f", value=typed)
        page = shown(controls=(button, field), unmoved=True)
        return bool(causes("no_dead_controls", using(field, page, kind="fill"), using(button, page)))

    export, next_page, clear = said
    assert [is_dead(export), is_dead(next_page), is_dead(clear), is_dead(clear, "lamp")] == [True, False, False, True]


@in_each_language("Balance: {}|Viewed {} times", "Guthaben: {}|{} Aufrufe", "残高: {}|閲覧数 {}")
def test_a_get_that_changes_data(said):
    found = [causes("idempotent_get", *(opening(shown(line.format(n))) for n in range(4))) for line in said]
    assert found == [[("/",)], []]


@in_each_language(
    "Place order|Add a row|was saved", "Bestellen|Zeile anfügen|gespeichert", "注文する|行を追加|保存しました"
)
def test_a_double_submit(said):
    order, add = control(said[0]), control(said[1])
    receipts = [Receipt(method="POST", url=f"{URL}/api", status=200, record=number) for number in "12"]

    def doubled(button, page, **more):
        return using(button, page, *[reply(200, "POST")] * 2, kind="double_click", **more)

    assert causes("idempotent_submit", doubled(order, shown(), receipts=receipts)) == [("/api",)]
    assert causes("idempotent_submit", opening(shown()), doubled(add, shown(controls=[add]), receipts=receipts)) == []
    typing = using(control("Title", "textbox"), shown(), kind="fill", value="swmabcdefgh")
    twice = shown(listings=listing(*[f"swmabcdefgh {said[2]}"] * 2))
    assert causes("idempotent_submit", typing, doubled(add, twice)) == []
    assert causes("idempotent_submit", typing, doubled(add, twice), Step(action=Action(kind="reload"), page=twice))


@in_each_language(
    "Undo|Redo|Redo: just now",
    "Rückgängig|Wiederholen|Gerade eben wiederholt",
    "元に戻す|やり直し|たった今やり直しました",
)
def test_redo_after_undo(said):
    undo, redo = control(said[0]), control(said[1])
    before = opening(shown("Lamp", "Desk", controls=(undo, redo)))
    undone = using(undo, shown("Lamp", controls=(undo, redo)))
    assert all_checks()["undo_redo_identity"].probe(in_turn(before, undone)).control == redo
    assert causes("undo_redo_identity", before, undone, using(redo, shown("Desk", "Lamp"))) == [("/",)]
    assert causes("undo_redo_identity", before, undone, using(redo, shown("Lamp", "Desk", said[2]))) == []


@in_each_language(
    "Your orders|Shared with the team|Log out",
    "Meine Bestellungen|Mit dem Team geteilt|Abmelden",
    "注文履歴|チームと共有|ログアウト",
)
def test_another_accounts_record_and_a_logout(said):
    link, leave = control("No. 7", "link", href=f"{URL}/x/7"), control(said[2])
    mine, theirs = (shown(headings=said[:1], controls=controls) for controls in ([link], []))

    def verdict(*lines):
        record = shown("A lamp, for Ann at 3 Elm Row", *lines, path="/x/7")
        steps = opening(mine), using(link, record, document(200, path="/x/7"))
        is_tried = bool(all_checks()["auth_isolation"].probe(in_turn(*steps)))
        switch = Step(action=Action(kind="switch_account"), page=theirs)
        return is_tried, causes("auth_isolation", *steps, switch, opening(theirs), opening(record))

    assert [verdict(), verdict(said[1])] == [(True, [("other account", "/x/:id")]), (False, [])]
    theirs = shown(headings=["Editor"])
    assert verdict() == (True, [])
    private = shown("A lamp, for Ann", controls=[leave])
    again = [Step(action=Action(kind=kind), page=private) for kind in ("back", "reload")]
    assert causes("auth_isolation", opening(private), using(leave, shown(), kind="log_out"), *again)


@in_each_language(
    "Hello, undefined|NaN days left|Page 1 of NaN|NaN means not a number",
    "Hallo undefined|Noch NaN Tage|Seite 1 von NaN|NaN steht für keine Zahl",
    "ようこそundefinedさん|残りNaN日|合計：NaN|NaNは非数を表します",
)
def test_a_leaked_value(said):
    def leaks(text):
        seen = {"values": [{"text": text, "component": "p", "element": "p"}], "text": "", "prose": ""}
        return bool(causes("no_leaked_internals", opening(shown(), measures={"no_leaked_internals": seen})))

    assert list(map(leaks, said)) == [True, True, True, False]


@pytest.mark.parametrize(
    ("link", "heading", "how"),
    [
        ("Q1 plan", "Files/Q1%20plan", "percent-encoded"),
        ("東京", "%E6%9D%B1%E4%BA%AC", "percent-encoded"),
        ("Tom & Jerry", "Edit Tom &amp; Jerry", "escaped twice"),
        ("Größe", "GrÃ¶ÃŸe | Shop", "in the wrong encoding"),
        ("Tom & Jerry", "Tom & Jerry", ""),
        ("What &amp; means", "What &amp; means", ""),
        ("&", "& is written &amp;", ""),
        ("Sale", "Save 100%25 in the Sale", ""),
        ("Q1 plan", "https://example.test/Q1%20plan", ""),
    ],
)
def test_a_heading_is_garbled_only_if_the_link_spelled_it_properly(link, heading, how):
    seen = {"no_leaked_internals": {"values": [], "text": "", "prose": ""}}
    opened = using(control(link, "link"), shown(path="/next", headings=[heading]), measures=seen)
    assert causes("no_leaked_internals", opening(shown()), opened) == [("garbled heading", f"{how} on /next")] * bool(
        how
    )


@in_each_language(
    "$1,234.50|$19.99|Shipping: $5.00|Total: $1,259.49|Total: $1,159.49|Tax is added",
    "1.234 €|999 €|Versand: 5 €|Summe: 2.238 €|Summe: 2.138 €|Die Steuer kommt hinzu",
    "1,234円|999円|送料：500円|合計：2,733円|合計：2,633円|消費税は別です",
)
def test_a_total(said):
    first, second, shipping, right, wrong, unknown = said
    rows = [Row(cells=("Sofa", first)), Row(cells=("Lamp", second))]
    table = Listing(component="table", selector="tr", rows=rows, is_table=True)

    def is_wrong(*lines):
        return bool(causes("semantic", opening(shown(*(row.text for row in rows), *lines, listings=[table]))))

    assert [is_wrong(shipping, right), is_wrong(shipping, wrong), is_wrong(unknown, wrong)] == [False, True, False]


def dates(said, *values):
    fields = zip(said[:2], values, strict=True)
    return [control(name, "textbox", type="date", form="f", value=value) for name, value in fields]


@in_each_language("From|To|Noted", "Von|Bis|Notiert", "開始日|終了日|承りました")
@pytest.mark.parametrize(
    ("tone", "complaint", "is_found"), [("good", "", True), ("bad", "", False), ("good", "no", False)]
)
def test_a_reversed_range(said, tone, complaint, is_found):
    send = control("OK", form="f", submits=True)
    form = (*dates(said, "2031-05-09", "2031-05-02"), send)
    answered = shown(controls=form, notices=said[2:], messages=[Message(text=said[2], tone=tone)])
    steps = (
        using(form[1], shown(controls=form), kind="fill"),
        using(send, answered, reply(200, "POST", complaint=complaint)),
    )
    assert bool(causes("semantic", *steps)) == is_found


@in_each_language("From|To|{} May 2031|Apply", "Von|Bis|{}.05.2031|Anwenden", "開始日|終了日|2031年5月{}日|適用")
def test_a_range_of_dates(said):
    send = control(said[3], form="f", submits=True)
    form = (*dates(said, "2031-05-02", "2031-05-09"), send)

    def is_wrong(*days):
        before, after = (shown(controls=form, listings=listing(*map(said[2].format, d))) for d in ((1, 4, 9), days))
        return bool(causes("semantic", using(form[1], before, kind="fill"), using(send, after)))

    assert [is_wrong(4, 9), is_wrong(4), is_wrong(1, 4, 9)] == [False, True, True]


def test_an_item_that_sounds_like_a_total_is_not_taken_for_one():
    rows = [Row(cells=cells) for cells in (("Gesamtausgabe", "90 €"), ("Lampe", "20 €"))]
    table = Listing(component="table", selector="tr", rows=rows, is_table=True)
    assert causes("semantic", opening(shown(*(row.text for row in rows), "Summe: 110 €", listings=[table]))) == []
