"""What personas type: values that a field should accept, and odd ones that it should survive."""

import datetime
import random
import re

from rstr.xeger import Xeger

from swarm.records.persona import TextKind
from swarm.records.steps import Control
from swarm.records.text import new_mark, words

_PASSWORD = "Tr1cky-Lantern-58"
# By the words in a field's label and name; the first match wins. `{mark}` makes a value unique and ours.
_BY_PURPOSE = tuple(
    (re.compile(rf"\b({pattern})\b"), values)
    for pattern, values in (
        ("e ?mail", ("{mark}@example.com",)),
        ("user ?name|login|slug|handle|nickname", ("{mark}",)),
        ("url|website|homepage|link", ("https://example.test/{mark}",)),
        ("phone|tel|mobile", ("2025550123", "+12025550123", "202-555-0123")),
        ("cvc|cvv|csc|security code", ("123",)),
        ("expiry|expiration|exp", ("12/39", "12/2039")),
        ("name on card|cardholder|cc name", ("Ada Example",)),
        ("card|cc number", ("4242424242424242",)),
        ("zip|postal|postcode|post code", ("12345", "SW1A 1AA")),
        ("city|town", ("Springfield",)),
        ("country", ("Norway", "US")),
        ("address|street", ("12 Example Street",)),
        ("first name|given name", ("Ada",)),
        ("last name|family name|surname", ("Example",)),
        ("colou?r", ("#336699",)),
        ("year", ("2030",)),
        ("date|birthday|dob|due|deadline", ("{date}",)),
        ("time", ("10:30",)),
        ("age", ("34",)),
        ("quantity|qty|count|amount|price|total|number|weight|size", ("2", "3", "12")),
    )
)
_BY_TYPE = {
    "password": (_PASSWORD,),
    "email": ("{mark}@example.com",),
    "url": ("https://example.test/{mark}",),
    "color": ("#336699",),
    "time": ("10:30",),
    "date": ("{date}",),
    "datetime-local": ("{date}T10:30",),
    "month": ("2030-05",),
    "week": ("2030-W20",),
}
# None of these does harm if the app mishandles it: no script runs, and no statement is completed.
_ODD: dict[TextKind, tuple[str, ...]] = {
    "quotes": ("O'Hara \"unclosed", "'it's \"50%\" \\ (off_'"),
    "emoji": ("🙂👍🏽 ok", "family 👨‍👩‍👧"),
    "accents": ("Zoë Ångström", "東京 タワー", "مرحبا بالعالم"),
    "lookalikes": ("аdmin", "ｆｕｌｌ ｗｉｄｔｈ", "zero\u200bwidth"),
    "markup": ('"><TAG>',),
    "long": (("lorem ipsum " * 834)[:10_000], "w" * 70),
    "empty": ("", "   "),
    "boundary": ("0", "0", "-1", "99999999999999999999", "1.5"),
}
_SEARCH = re.compile(r"\b(search\w*|filter|query|q|find|keywords?)\b")
_EXAMPLE = re.compile(r"(?:e\.g\.|for example|such as|like)[:,]? [\"“']?([\w@+/:-]+(?:\.\w+)*)")
_FREE_TEXT_TYPES = ("", "text", "search", "email", "url", "tel")


def is_search(field: Control) -> bool:
    return bool(_SEARCH.search(field.purpose))


def valid_value(field: Control, rng: random.Random, mark: str, page_words: list[str]) -> str:
    if field.role in ("spinbutton", "slider"):
        return _number(field, rng)
    if is_search(field):
        return rng.choice(page_words or ["test"])
    unlabelled = "" if field.name else f" {words(field.hints)}"
    templates = _BY_TYPE.get(field.type) or next(
        (values for pattern, values in _BY_PURPOSE if pattern.search(field.purpose + unlabelled)),
        ("{mark} is a short note for testing.",) if field.tag != "input" else ("{mark}",),
    )
    soon = (datetime.date.today() + datetime.timedelta(days=rng.randint(1, 30))).isoformat()
    date = min(max(soon, field.min), field.max or soon) if field.type == "date" else soon
    values = [template.format(mark=mark, date=max(date, field.min[:10])) for template in templates]
    # Mostly the usual format, sometimes another, in case the app refuses the usual one.
    values.insert(0, values[0] if rng.random() < 0.7 else rng.choice(values))
    if field.pattern:
        return _matching(field, values, rng)
    return values[0].ljust(field.min_length, "x")[: field.max_length or None]


def takes(field: Control, kind: TextKind) -> bool:
    if field.role == "spinbutton":
        return kind in ("boundary", "empty")
    return field.is_text and field.type in _FREE_TEXT_TYPES and kind != "reversed"


def is_prose(field: Control) -> bool:
    formatted = field.pattern or field.type in _BY_TYPE or any(p.search(field.purpose) for p, _ in _BY_PURPOSE)
    return field.is_text and not formatted


def two_days(rng: random.Random) -> list[str]:
    return [(datetime.date.today() + datetime.timedelta(days=days)).isoformat() for days in rng.sample(range(1, 12), 2)]


def another_value(field: Control, rng: random.Random, mark: str) -> str:
    tries = (valid_value(field, rng, mark, []) for _ in range(5))
    return next((value for value in tries if value != field.value), field.value)


def mended(field: Control, complaint: str, rng: random.Random, mark: str) -> str:
    """A value that heeds what the app said of the last one."""
    sentences = re.split(r"(?<=[.!]) (?=[A-Z])", complaint)
    about = next((each for each in sentences if words(field.name).partition(" ")[0] in words(each).split()), complaint)
    value = valid_value(field, rng, mark, [])
    if field.type == "date":
        return value if "past" not in about or "not" in about else "2020-01-15"
    if example := _EXAMPLE.search(f"{about} {field.placeholder}"):
        return example[1]
    if digits := re.search(r"\b(\d{1,2})[ -]digit", about):
        return ("1234567890" * 10)[: int(digits[1])]
    if length := re.search(r"(at least|minimum|at most|maximum|more than|up to)\D{0,8}(\d{1,3}) (char|letter)", about):
        return value.ljust(int(length[2]), "x") if length[1] in ("at least", "minimum") else value[: int(length[2])]
    bound = re.search(r"(?:between|from|at least|minimum(?: of| is)?) \W?(\d{1,9})", about)
    return bound[1] if bound and (field.role == "spinbutton" or value.isdecimal()) else value


def odd_value(field: Control, kind: TextKind, rng: random.Random) -> str:
    value = rng.choice(_ODD[kind]).replace("TAG", new_mark("swt"))
    return value.strip() if field.role == "spinbutton" else value[: field.max_length or None]


def upload_kind(field: Control) -> str:
    return "png" if re.search(r"image|png|jpe?g", field.accept) else "csv" if "csv" in field.accept else "txt"


def _number(field: Control, rng: random.Random) -> str:
    if field.role == "slider":
        return rng.choice([field.min or "0", field.max or "100"])
    number = rng.randint(1, 3)
    try:
        fits = float(field.min or number) <= number <= float(field.max or number)
    except ValueError:
        fits = True
    return str(number) if fits else field.min or field.max


def _matching(field: Control, values: list[str], rng: random.Random) -> str:
    example = re.sub(r"^(e\.g\.|for example|ex\.?)[:,]?\s*", "", field.placeholder, flags=re.IGNORECASE)
    try:
        # The page's pattern is only tried on short texts, since it may backtrack badly.
        fitting = next((v for v in (*values, example) if 0 < len(v) <= 24 and re.fullmatch(field.pattern, v)), None)
        return fitting or Xeger(rng).xeger(re.sub(r"\{\d{3,}(,\d*)?\}", "{99}", field.pattern))
    except (re.error, KeyError, ValueError, IndexError):
        # JavaScript's syntax is wider than Python's.
        return values[0]
