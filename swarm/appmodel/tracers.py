"""The values that experiments type. Each text is unique, and numbers and dates are distinctive."""

import datetime
import itertools
import random
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from rstr.xeger import Xeger

from swarm.appmodel.relations import days, numbers
from swarm.lexicon import is_word_for, reads_destructive, says
from swarm.records.appmodel import Shape
from swarm.records.content import ANY_CHOICE, Input
from swarm.records.text import MADE_UP, MARK, new_mark, words

Value = tuple[str, ...]
# Ordinary values, or those at which apps tend to go wrong. Odd ones are long too, and not for an app's settings.
Kind = Literal["plain", "awkward", "long", "odd", "empty", "negative", "large"]
AWKWARD = 'Zoë & "Åsa", l\'été 東京'
# It comes last, since a sanitiser may rightly cut from there on.
_LIKE_A_TAG = " 1 < 2 > 0"
# What escaping, decoding twice or a narrow encoding spoils. A record's name has none, since it may become an address.
_SIGNS = "C:\\new a+b 100% 🙂"
LARGE = 2300
# What an amount of the kind "negative" looks like. An app's own "-1" is none.
NEGATIVE = re.compile(r"-\d\d([.,]\d+)?")
HOLDS_A_TRACER: tuple[Shape, ...] = ("text", "word", "email", "host", "url", "json", "json list")
AS_JSON: tuple[Shape, ...] = ("json", "json list")
_FILES: tuple[Shape, ...] = ("txt", "png", "pdf")
_MARK_LENGTH = len(new_mark())
_WORDS = ("Quiet", "Amber", "Nimble", "Velvet", "Harbor", "Lantern", "Meadow", "Copper", "Orchid", "Tundra")
# The lengths of a line and of a longer text, where the field states no limit.
_LENGTHS = {"awkward": (110, 300), "long": (280, 1100), "odd": (280, 1100)}
_LONGEST = 1500
_BY_TYPE: dict[str, tuple[Shape, ...]] = {
    "range": ("untouched",),
    "email": ("email",),
    "url": ("url",),
    "tel": ("phone", "integer"),
    "color": ("colour",),
    "time": ("time",),
    "date": ("date", "past date"),
    "datetime-local": ("datetime", "past date"),
    "month": (),
    "week": (),
    "password": ("password",),
}
_OWN_NUMBER = {"id", "pk", "uuid", "rowid"}
_MONEY = "amount|price|cost|fee|rate|total|balance|salary|tax$"
_PROSE = re.compile(r"\b(description|notes?|comments?|remarks?|summary|memo|body|bio)$")
_POSTAL = "zip|zipcode|postcode|post code|postal|plz"
# Names in code are English in most apps. They only say what to try first.
_BY_CODE: tuple[tuple[str, Shape], ...] = (
    (r"e ?mail", "email"),
    (r"url|website|homepage|link|href", "url"),
    (r"domain|host|hostname|server", "host"),
    (r"phone|tel|mobile|fax", "phone"),
    (r"colou?r", "colour"),
    (_POSTAL, "zip"),
    (_POSTAL, "postcode"),
    (r"datetime\w*|timestamp", "datetime"),
    (r"date\w*|flatpickr|due|deadline|birthday|dob|\w+ed (on|at)$", "date"),
    (r"time", "time"),
    (r"json", "json"),
    (r"slug|user ?name|login|handle|code|key|identifier|sku|tags?|keywords|labels|b?cc", "word"),
    (f"{_MONEY}|decimal|real|float|double", "decimal"),
    (r"quantity|qty|count|amount|price|cost|total|number|numeric|decimal|int|integer|real|age|year|id", "integer"),
)
_ASKED_FOR: tuple[tuple[str, Shape], ...] = (
    (r"url|uri", "url"),
    (r"e ?mail", "email"),
    (r"json", "json"),
    (r"n[uú]m[eb]\w+|nombre|zahl|ganzzahl|integer|decimal|float", "integer"),
    (r"time|hora|heure|uhrzeit|ora|tijd", "time"),
    (r"dat[eau]m?|fecha", "date"),
    (r"slug|alphanum\w*|letters|spaces", "word"),
)
_A_DOMAIN = re.compile(r"(?<![\w@/.-])[a-z]+\.(com|org|net|tld)(?![\w/])")
_SUGGESTS = re.compile("auto ?complete|type ?ahead|tt input|lookup")
# Not any field for a user's name: that might ban the account, or give it rights.
_RECIPIENT = re.compile(r"\b(to user|recipients?|receiver|assignee|assign(ed)? to|manager|tester|reviewer)\b")
_PEOPLE = re.compile("moderators|members|watchers|followers|reviewers|approvers|owners|admins|users")
_RAW_ID = re.compile(r"\b(raw id|foreign key)\b")
_NUMBERS = (["integer"], ["decimal"])
_ANY_TEXT: tuple[Shape, ...] = (
    "text",
    "integer",
    "word",
    "choice",
    "date",
    "email",
    "url",
    "host",
    "datetime",
    "dotted date",
    "slashed date",
)
_BY_EXAMPLE: tuple[tuple[str, Shape], ...] = (
    (r"[-+]?\d+", "integer"),
    (r"[-+]?\d+[.,]\d+", "decimal"),
    (r"(\d{4}|y{4})-\w\w-\w\w[ t]\w\w:\w\w.*", "datetime"),
    (r"(\d{4}|y{4})-\w\w-\w\w", "date"),
    (r"\w\w?\.\w\w?\.(\d{4}|y{4}|j{4})( \w\w:\w\w)?", "dotted date"),
    (r"\w\w?/\w\w?/(\d{4}|y{4}|a{4})( \w\w:\w\w)?", "slashed date"),
    (r"\d\d?:\d\d(:\d\d)?", "time"),
    (r"\S+@\S+", "email"),
    (r"https?://\S*", "url"),
    (r"([a-z][\w-]*\.){2,}[a-z]{2,}", "host"),
    (r"#[0-9a-f]{6}", "colour"),
    (r"\[.*\]", "json list"),
    (r"[{\[].*[}\]]", "json"),
)


def shapes_for(field: Input, examples: Sequence[str] = ()) -> list[Shape]:
    """What the field may accept, the likeliest first. `examples` are what other records show for it."""
    if field.widget == "file":
        return [*sorted(_FILES, key=lambda kind: kind != _kind_of_file(field)), "untouched"]
    if field.widget == "tick" and says("sole_place", field.key):
        # It would take that place from a record that is not ours.
        return ["untouched"]
    if field.widget not in ("text", "editor"):
        return ["choice", "untouched"]
    if not field.required and {words(field.key), words(field.label)} & _OWN_NUMBER:
        # Another record's number here might replace that record.
        return ["untouched", "integer", "word"]
    if not field.required and field.type != "number" and _PEOPLE.fullmatch(words(field.key)):
        # An app may rightly drop a name that it does not know, and one that it knows might gain rights.
        return ["untouched", "word"]
    if field.type == "number":
        # Many libraries allow any step in every field, so only the app's own values show that it keeps decimals.
        is_fine = bool(re.fullmatch(r"0?\.\d+", field.step))
        has_some = any(re.search(r"\d[.,]\d\d?\b", text) for text in (*field.value, *examples))
        is_money = re.search(rf"\b({_MONEY})\b", words(field.key))
        takes_decimals = is_fine or (field.step == "any" and (has_some or bool(is_money)))
        return ["decimal", "integer", "untouched"] if takes_decimals else ["integer", "untouched"]
    if _RAW_ID.search(words(field.hints)):
        return ["integer", "untouched"]
    if field.type in _BY_TYPE:
        return [*_BY_TYPE[field.type], "untouched"]
    shown = [text.strip().lower() for text in (*field.value, *examples) if re.search(r"\w|[{\[]", text)]
    # A list may word a value otherwise than its field does.
    held = _shapes_of(shown) or _shapes_of(field.value)
    seen = held or _shapes_of([field.placeholder])
    # A word or two beside a field may name its type.
    beside = field.note if len(field.note.split()) < 4 else ""
    code = (words(field.key), words(field.label, beside), words(field.hints))
    named = [
        s
        for p, s in _BY_CODE
        if any(re.search(rf"\b(?:{p})\b", each) for each in code[: 2 + (s in ("date", "datetime", "json"))])
    ]
    # A date and its time may share a name, and differ in their classes alone.
    if re.search(r"\b(time|timepicker)\b", code[2]) and "date" not in code[2].replace(code[0], ""):
        named.insert(0, "time")
    if (
        not (seen or field.required or "phone" in named)
        and shown
        and all(days(each) or is_figures(each) for each in shown)
    ):
        # Dates or codes, written in a way that is not known.
        return ["untouched", "datetime", "date"]
    is_prose = is_for_prose(field) or says("name", field.key) or any(" " in each for each in shown)
    guessed: list[Shape] = [s for s in named if not is_prose or s in ("json", "word", "email")]
    if is_word_for("name", field.key):
        # Its label may speak of a tag or a key, and its placeholder show what stands in for a blank name.
        guessed = [s for s in guessed if s != "word" or re.search(r"\b(user|login|slug|code)\b", code[1])]
        seen = held or [s for s in seen if s != "url"]
    # Names may all be numbers by chance, as those of versions are.
    is_a_name = is_word_for("name", field.key) and not field.value
    first: list[Shape] = ["pattern"] if field.pattern else ["text"] if is_a_name and seen[:1] in _NUMBERS else []
    suggests = says("choose", field.placeholder) or says("search", field.placeholder) or _SUGGESTS.search(code[2])
    if suggests and not (is_a_name or field.has_calendar or "word" in named):
        first.append("choice")
    if re.search(r"(^| )(numeric|decimal)( |$)", field.hints) and not (seen or guessed):
        first.append("integer")
    if _A_DOMAIN.search(f"{field.label} {field.placeholder}") and field.type == "text":
        first.append("host")
    ladder: list[Shape] = [*first, *seen, *guessed, *_ANY_TEXT, "untouched"]
    if is_for_a_recipient(field):
        ladder.insert(1, "account")
    return list(dict.fromkeys(ladder))


def _refers_by_number(field: Input) -> bool:
    return bool(re.search(r"\w id$", words(field.key)) or _RAW_ID.search(words(field.hints)))


def is_for_prose(field: Input) -> bool:
    return field.type == "textarea" or field.widget == "editor" or bool(_PROSE.search(words(field.key)))


def is_for_a_recipient(field: Input) -> bool:
    return bool(_RECIPIENT.search(words(field.key)))


def _shapes_of(examples: Sequence[str]) -> list[Shape]:
    known = [text.strip().lower() for text in examples if text.strip() and not MARK.match(text)]
    if not (known := [text for text in known if text not in ("none", "null")]):
        return []
    seen = [s for pattern, s in _BY_EXAMPLE if all(re.fullmatch(pattern, each, re.DOTALL) for each in known)]
    return ["decimal"] if not seen and all(re.fullmatch(r"[-+]?\d+([.,]\d+)?", each) for each in known) else seen


def is_figures(text: str) -> bool:
    return bool(re.fullmatch(r"\d+[-/.:][\d\W]+(?:[ap]m)?", text, re.IGNORECASE))


def shapes_asked_for(complaint: str) -> list[Shape]:
    """Words such as "URL" and "e-mail" are the same in many languages."""
    said = words(MADE_UP.split(complaint)[0])
    return [shape for pattern, shape in _ASKED_FOR if re.search(rf"\b(?:{pattern})\b", said)]


def can_name_a_record(field: Input, shape: Shape) -> bool:
    has_room = shape in HOLDS_A_TRACER and not 0 < field.max_length < _MARK_LENGTH
    return field.given is None and (has_room or field.widget == "file")


def may_be_a_key(field: Input) -> bool:
    """A record with no name is known by an id, which need not be a number."""
    return (
        field.required and field.type == field.widget == "text" and not field.value and can_name_a_record(field, "word")
    )


def stands_for_none(option: str) -> bool:
    """As "- no selection -" does, though it may have a value of its own."""
    return bool(re.fullmatch(r"[-–—]+(\D*[-–—])?|_*None|null", option.strip()))


def is_demanding(kind: Kind, shape: Shape) -> bool:
    """Whether a field may refuse this kind of value, and still take a plain one."""
    return (kind in _LENGTHS and shape == "text") or (kind in ("long", "odd") and shape in ("integer", "decimal"))


def _kind_of_file(field: Input) -> Shape:
    said = f"{field.key} {field.hints} {field.note}".lower()
    if re.search("image|png|jpe?g|photo|logo|avatar", said):
        return "png"
    return "pdf" if "pdf" in said and not re.search(r"txt|text/", said) else "txt"


class Tracers:
    def __init__(self, rng: random.Random, account: str = "") -> None:
        """`account` is the name of a user who exists, and may be written to."""
        self._rng, self._account = rng, account
        # An account that is left behind must not be open to whoever reads this file.
        self._password = f"Aa1-{secrets.token_hex(8)}"

    def value(self, field: Input, shape: Shape, kind: Kind = "plain", mark: str = "", place: int = 0) -> Value | None:
        """Another value than the field has; None if there is none of this kind. Dates rise with `place`."""
        if field.given is not None:
            return field.given if field.given != field.value else None
        if shape == "untouched":
            return None
        if kind == "empty":
            can_be_empty = field.widget in ("text", "editor", "tick") or (
                field.widget == "select" and field.type != "dual"
            )
            return () if can_be_empty and field.value and not field.required and field.type != "color" else None
        if field.widget == "file":
            return (f"{mark or new_mark()}.{shape if shape in _FILES else _kind_of_file(field)}",)
        if shape == "choice":
            return self._choice(field)
        kind = "long" if kind == "odd" and mark else kind
        tries = (self._text(field, shape, kind, mark or new_mark(), place) for _ in range(6))
        return next(((text,) for text in tries if text and (text,) != field.value), None)

    def _choice(self, field: Input) -> Value | None:
        if field.widget == "tick":
            return () if field.value else ("on",)
        if field.widget == "combobox":
            return ANY_CHOICE * 3
        if field.widget in ("text", "editor"):
            return ANY_CHOICE if field.type == "text" else None
        if field.widget == "picker":
            return (str(self._rng.choice([day for day in range(15, 23) if str(day) not in field.text])),)
        harmless = (option for option in field.options if not reads_destructive(option))
        others = [option for option in harmless if option not in field.value and not stands_for_none(option)]
        # A fresh app has none of our records to offer.
        others = [option for option in others if not MARK.search(option)] or others
        if not field.multiple:
            return (self._rng.choice(others[:6]),) if others else None
        chosen = self._rng.sample(others[:8], min(len(others), 3))
        return (*chosen, *field.value[: max(0, 2 - len(chosen))]) if chosen else None

    def _text(self, field: Input, shape: Shape, kind: Kind, mark: str, place: int) -> str | None:
        if shape == "zero":
            return "0"
        if shape in ("integer", "decimal"):
            return self._number(field, shape, kind)
        if "date" in shape:
            return self._date(field, shape, kind, place)
        rng, word = self._rng, self._rng.choice(_WORDS).lower()
        if shape == "text":
            return self._prose(field, kind, mark)
        if shape == "pattern":
            return self._matching(field, [f"{mark} {word}", mark, str(rng.randint(10_000, 99_999))])
        # Hours end at twelve, for either clock, so later places rise by their minutes.
        hour = min(10 + place, 12) + 5 * (kind == "odd" and field.type == "time")
        minute = 10 * min(max(place - 1, 1), 5) + rng.randint(1, 9)
        text = {
            "word": mark + word[:3] if not 0 < field.max_length < _MARK_LENGTH + 3 else mark[-field.max_length :],
            # Reserved too, and common validators refuse `.test`.
            "email": f"{mark}.{word}@example.com",
            "url": f"https://example.test/{mark}/{word}" + "?a=1&b=2" * (kind == "odd"),
            "host": f"{mark}.example.test",
            "password": self._password,
            "account": self._account,
            "phone": f"+120255501{rng.randint(10, 99)}",
            "zip": f"{'021' if kind == 'odd' and field.type == 'text' else '100'}{rng.randint(11, 29)}",
            "postcode": f"N{rng.randint(1, 9)} {rng.randint(1, 9)}AB",
            "colour": f"#{rng.randrange(0x100000, 0xFFFFFF):06x}",
            "time": f"{hour}:{minute if field.step in ('', '1', '60', 'any') else 30}",
            "json": f'{{"note": "{mark}"}}',
            "json list": f'["{mark}"]',
        }[shape]
        return text[: field.max_length or None]

    def _prose(self, field: Input, kind: Kind, mark: str) -> str:
        limit = min(field.max_length or _LONGEST, _LONGEST)
        if limit < _MARK_LENGTH:
            return mark[-limit:]
        if kind not in _LENGTHS:
            return f"{mark} {' '.join(self._rng.sample(_WORDS, 2))}"[:limit].strip().ljust(field.min_length, "x")
        fills_it = kind != "awkward" and field.max_length
        length = limit if fills_it else min(limit, _LENGTHS[kind][field.type != "text"])
        # Two such texts must differ near their start, since a short field or a list shows no more.
        first, *more = self._rng.choices(_WORDS, k=length // 5)
        text = " ".join([mark, f"{first[:2]} {AWKWARD}" if kind == "awkward" else first, *more])
        if kind == "odd" and field.widget == "text" and length > 50:
            signs = _SIGNS + ("\n" if field.type == "textarea" else " ")
            text = f"{mark} {first} {signs}{' '.join(more)}"
            # A server may count bytes, and two for a line break.
            length -= len(signs.encode()) - len(signs) + 1
        end = _LIKE_A_TAG * (kind == "awkward" and length > 50)
        return (text[: length - len(end)].strip() + end).ljust(field.min_length, "x")

    def _number(self, field: Input, shape: Shape, kind: Kind) -> str | None:
        low, high = (numbers(bound)[0] if numbers(bound) else None for bound in (field.min, field.max))
        step = numbers(field.step)[0] if numbers(field.step) else 0
        # For a port, zero means none.
        takes_zero = (low or 0) <= 0 <= (high or 0) and "port" not in words(field.key).split()
        if kind in ("long", "odd") and takes_zero and field.text != "0":
            return "0"
        held = numbers(field.text)[0] if numbers(field.text) else 0
        is_year = 1900 < held < 2100 or re.search(r"\byear\b", words(field.key))
        first = int(max(low or 0, 0) + 1) if low is not None and low > 12 else 2001 if is_year else 13
        last = int(min(high if high is not None else first + 60, first + (20 if is_year else 60)))
        if low is None and high is None and _refers_by_number(field):
            # The first few records are the likeliest to exist.
            first, last = 1, 4
        number = (
            self._rng.randint(first, last - 1) if first < last else self._rng.randint(int(low or min(1, last)), last)
        )
        if step > 1:
            room = 3 if high is None else int((high - (low or 0)) // step)
            number = int((low or 0) + step * min(self._rng.randint(1, 3), room))
        if kind == "large":
            number += LARGE
        places = len(field.text.replace(",", ".").partition(".")[2])
        has_decimals = shape == "decimal"
        fraction = ".75" if (0 < step <= 0.25 and step != 0.1) or (not step and places > 1) else ".5"
        # However it is rounded, an odd number and a half goes up.
        number += has_decimals and fraction == ".5" and number % 2 == 0 and number + 1 < last
        if fraction == ".75" and step <= 0.01:
            fraction = _inexact_cents(number)
        text = f"{'-' * (kind == 'negative')}{number}{fraction if has_decimals and number != high else ''}"
        if kind in ("negative", "large") and not _is_within(float(text), low, high):
            return None
        return text.replace(".", ",") if "," in field.text and field.type != "number" else text

    def _date(self, field: Input, shape: Shape, kind: Kind, place: int) -> str:
        # Past the twelfth, a day cannot be taken for a month. With the year first, only a faulty app does that.
        is_early = kind == "odd" and shape in ("date", "past date", "datetime")
        year = datetime.date.today().year + (-9 if shape == "past date" else 1)
        day = datetime.date(
            year, min(2 + 2 * place, 12), self._rng.randrange(3, 12, 2) if is_early else self._rng.randint(14, 26)
        )
        iso = min(max(day.isoformat(), field.min[:10]), field.max[:10] or "9")
        if field.type == "datetime-local" or shape == "datetime":
            return f"{iso}T{15 if is_early else 12}:30" if field.type == "datetime-local" else f"{iso} 12:30:00"
        example = field.text or field.placeholder
        day_first = bool(re.match(r"(?i)1[3-9]|[23]\d|[dj]", example))
        layouts = {"dotted date": "%d.%m.%Y", "slashed date": "%d/%m/%Y" if day_first else "%m/%d/%Y"}
        return day.strftime(layouts[shape]) + " 12:30" * (":" in example) if shape in layouts else iso

    def _matching(self, field: Input, candidates: list[str]) -> str | None:
        try:
            fitting = next((text for text in candidates if re.fullmatch(field.pattern, text)), None)
            return fitting or Xeger(self._rng).xeger(re.sub(r"\{\d{3,}(,\d*)?\}", "{99}", field.pattern))
        except (re.error, KeyError, ValueError, IndexError):
            # JavaScript's syntax is wider than Python's.
            return None


def _is_within(number: float, low: float | None, high: float | None) -> bool:
    return (low is None or low <= number) and (high is None or number <= high)


def _inexact_cents(units: int) -> str:
    """Decimals that lose a cent where a float is multiplied by 100 and cut off, if this number has such."""
    return next((f".{cents}" for cents in range(51, 100) if int(float(f"{units}.{cents}") * 100) % 100 != cents), ".75")


def is_an_amount(field: Input, shape: Shape) -> bool:
    """Any other figure may say how many records to make."""
    return shape == "decimal" or (shape == "integer" and bool(re.search(r"\b(price|cost|fee)\b", words(field.key))))


def shortened(value: Value) -> Value:
    """An awkward text, up to the end of its awkward part."""
    return tuple("".join(text.partition(AWKWARD)[:2]) for text in value)


def in_order_of_time(fields: Iterable[Input], shapes: Mapping[str, Shape]) -> list[str]:
    """The keys of those that take a date or a time. A form may ask for the end before the start."""
    dated = [field for field in fields if "date" in shapes[field.key] or shapes[field.key] == "time"]
    sides = {f.key: says("range_end", f.key, f.label) - says("range_start", f.key, f.label) for f in dated}
    # What is asked for before the start, as a time to meet is, lies before it.
    earlier = list(itertools.takewhile(lambda key: not sides[key], sides))
    return [*earlier, *sorted(list(sides)[len(earlier) :], key=sides.__getitem__)]
