"""Tells a value that was lost from one that the app has tidied or computed."""

import datetime
import re
from collections.abc import Iterable

from swarm.appmodel.relations import NUMBER, PRINTED, amount, days, is_garbled, numbers, same_text, tidied
from swarm.appmodel.tracers import LARGE, NEGATIVE, Value, is_figures
from swarm.records.content import Input
from swarm.records.text import MARK, words

# What a program prints for a value that it lacks.
_NO_VALUE = ("None", "null", "undefined", "NaN", "[object Object]")
_TIME = re.compile(r"(\d\d?):(\d\d)(:00)?")
_A_SHARE = re.compile(r"%|\b(percent\w*|pct|rate|ratio|apr|interest|margin|discount|vat)\b")
_FIRST_YEAR = 1970
_FLOAT_ERROR = 0.001
# A large amount that comes back as one of these has met a limit.
_LIMITS = (5, 1000)


def is_loss(field: Input, got: Value, wanted: Value, old: Value) -> bool:
    """Whether a difference is one that no tidying or computing explains."""
    shown, sent = "".join(got[:1]), "".join(wanted[:1])
    if MARK.match(sent) and is_figures(shown) and field.widget == "text":
        # It wants a date or a code, and has put one in place of our words.
        return False
    if sent.startswith(("{", "[")) and any(mark in shown for mark in MARK.findall(sent)):
        # A document is laid out anew, and may be given an id.
        return False
    if shown in _NO_VALUE and field.type == field.widget == "text":
        return True
    if not wanted:
        # An app may put a default or a slug into an emptied field.
        return got == old or field.widget == "tick"
    if NEGATIVE.fullmatch(sent) and field.widget == "text":
        # An app may rightly have no use for a negative amount.
        return same_text(shown, sent[1:])
    if not got or got == old or field.widget in ("tick", "radio", "select"):
        return True
    if field.widget == "combobox":
        return len(got) < len(wanted)
    if days(sent):
        return _is_a_wrong_day(shown, sent)
    if (asked := _TIME.fullmatch(sent)) and (kept := _TIME.fullmatch(shown)):
        # Its minutes may be rounded.
        return asked[2] == kept[2] or kept[1] + kept[2] == "0000"
    if re.fullmatch(NUMBER, sent):
        return _is_a_wrong_figure(field, shown, sent)
    return _is_a_wrong_text(shown, sent, "".join(old[:1]))


def is_reset(field: Input, sent: Value, old: Value) -> bool:
    """A field that has kept words of ours is not one that the app writes itself."""
    was_prose = all(MARK.match(text) and " " in text for text in ("".join(sent), "".join(old)))
    return was_prose and field.widget in ("text", "editor") and not MARK.search(field.text.lower())


def is_misplaced(field: Input, sent: Value, others: Iterable[Input]) -> bool:
    """It holds the words that were sent in one of the `others`, and none of its own."""
    own = MARK.findall("".join(sent))

    def is_its_source(other: Input) -> bool:
        # The parts of a record may come back in another order, and a translation may stand in for its original.
        one, another = (re.sub(r"\d", "", each.key) for each in (field, other))
        is_kin = one.startswith(another) or another.startswith(one)
        # An address may stand in for a user's name.
        is_prose = " " in other.text + "".join(sent)
        return is_prose and not is_kin and bool(MARK.search(other.text)) and tidied(other.text) == tidied(field.text)

    is_typed = field.widget in ("text", "editor") and bool(own)
    return is_typed and own[0] not in field.text.lower() and any(map(is_its_source, others))


def _is_a_wrong_day(shown: str, sent: str) -> bool:
    """A date that the app stamps itself is far from ours."""
    if not days(shown):
        return False
    kept, asked = days(shown)[0], days(sent)[0]
    has_its_day = any(each[1:3] == asked[1:3] and each[0] != asked[0] for each in days(shown))
    return has_its_day or kept[0] <= _FIRST_YEAR or kept[0] == asked[0] != datetime.date.today().year


def _is_a_wrong_figure(field: Input, shown: str, sent: str) -> bool:
    kept, asked = amount([shown]), amount([sent])
    if kept is None or asked is None or 0 < abs(kept - asked) < _FLOAT_ERROR:
        return False
    if words(field.key).split()[-1:] in (["count"], ["counter"]):
        # A counter that is neither the old figure nor nearly ours has been worked out anew.
        return abs(kept - asked) < 2
    if abs(100 * kept - asked) < _FLOAT_ERROR and _A_SHARE.search(f"{words(field.key)} {field.label}{field.note}"):
        # A percentage may be kept as a fraction.
        return False
    if field.type != "number" and kept > asked and kept in numbers(sent) and re.search("[.,]", shown):
        # In the app's language, what we took for the decimal mark groups thousands.
        return False
    return not (asked >= LARGE and _LIMITS[0] <= kept <= _LIMITS[1])


def _is_a_wrong_text(shown: str, sent: str, old: str) -> bool:
    if " " not in shown and re.sub(r"\W", "", shown).casefold() == re.sub(r"\W", "", sent).casefold():
        # It wants an amount or a code, and has dropped what may set its parts off.
        return False
    head = tidied(sent)[:4]
    is_old = bool(old) and same_text(shown, old)
    is_spoilt = is_garbled(shown) or bool(re.match(PRINTED, shown))
    return is_spoilt or tidied(shown).startswith(head[: len(shown)]) or is_old
