"""What a claim can say of texts that were read off a page. It imports nothing of ours: exported tests carry it."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

Texts = Sequence[str]
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NUMBER = r"[-−]?\d(?:[\d.,'\u202f\u00a0]*\d)?"
SIZE = r"\d+([.,]\d+)?\s?([kmg]i?b|b|bytes?)"
# A text of ours, printed by Python as a list, a tuple or bytes.
PRINTED = r"[(\[b]'swm"
COLLATIONS: tuple[Callable[[str], Any], ...] = (
    str,
    str.casefold,
    lambda text: re.sub(r"\W", "", text.casefold()),
    lambda text: re.sub(r"^(the|an?) |^[\W\d]+", "", text.casefold()),
    lambda text: re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()),
    lambda text: text.casefold().split()[-1],
    lambda text: text.casefold().split()[0],
    # A reference to another record may go by that one's number.
    lambda text: re.sub(r"^\D*#(\d+).*", lambda found: found[1].zfill(20), text),
)


def tidied(text: str) -> str:
    """Without what an app may change at will: spaces, letter case, the style of quotes."""
    straight = text.translate(str.maketrans("“”„‘’", '"""\'\''))
    return " ".join(unicodedata.normalize("NFKC", straight).casefold().split())


def integers(text: str) -> list[int]:
    return [int(re.sub(r"\D", "", found)) for found in re.findall(r"\d{1,3}(?:[,.]\d{3})+(?!\d)|\d+", text)]


def numbers(text: str) -> list[float]:
    """The one number in `text`, read with a decimal point and with a decimal comma. Empty if there is not one."""
    found = [each.replace("−", "-") for each in re.findall(NUMBER, text)]
    if len(found) != 1:
        return []
    readings = [re.sub(rf"[^-\d{point}]", "", found[0]).replace(",", ".") for point in ".,"]
    return [float(reading) for reading in readings if reading.count(".") < 2]


def figures(text: str) -> list[Any]:
    """Only before three digits can a point or a comma group thousands."""
    return numbers(text) if re.search(r"[.,]\d{3}(?!\d)", text) else [amount([text])]


def days(text: str) -> list[tuple[int, ...]]:
    """A date with its time, read day first and month first. The name of a month that is not known reads as 0."""
    clock = re.search(r"(\d{1,2})(?::(\d\d)(?::\d\d(?:\.\d+)?)?|(?= ?[ap]\.?m\b))\s*([ap]\.?m)?", text, re.IGNORECASE)
    hour = int(clock[1]) if clock else 0
    time = (hour % 12 + 12 * (clock[3][0] in "pP") if clock[3] else hour, int(clock[2] or "0")) if clock else ()
    found = re.findall(r"\d+", text[: clock.start()] if clock else text)
    place, year = next(((at, each) for at, each in enumerate(found) if len(each) == 4), (-1, ""))
    rest = [int(each) for at, each in enumerate(found) if at != place]
    if not year or len(rest) not in (1, 2) or not all(0 < each < 32 for each in rest):
        return []
    if len(rest) == 1:
        month = next((n for n, name in enumerate(MONTHS, 1) if re.search(rf"\b{name}", text.lower())), 0)
        return [(int(year), month, rest[0], *time)] * 2 if re.search(r"[^\W\d]", text) else []
    orders = [rest, rest] if place == 0 else [rest[::-1], rest]
    return [(int(year), *order, *time) for order in orders]


def same_text(got: str, wanted: str) -> bool:
    if days(wanted) and days(got):
        return any(
            a[0] == b[0]
            and a[2] == b[2]
            and (a[1] == b[1] or not a[1] or not b[1])
            and (a[3:] == b[3:] or not (a[3:] and b[3:]))
            for a in days(got)
            for b in days(wanted)
        )
    if re.fullmatch(NUMBER, wanted.strip()) and numbers(got):
        keeps_its_zero = not re.match(r"0\d", wanted) or wanted.strip() in got
        return keeps_its_zero and bool(set(figures(got)) & set(figures(wanted)))
    got, wanted = tidied(got), tidied(wanted)
    if wanted.startswith("swm") and " " in wanted and (got.count(wanted) > 1 or re.match(PRINTED, got)):
        return False
    if "<p>" in got:
        got = html.unescape(got)
    # A sanitiser may take what looks like a tag, and a slug keeps letters and digits alone.
    is_cut = "<" in got and wanted.startswith(got)
    kept = wanted if is_cut or "&lt;" in got else wanted.partition("<")[0].strip()
    is_one_word = re.fullmatch(r"[\w.,-]+", re.sub(r"[^\x00-\x7f]", "", got))
    is_slug = is_one_word and " " in wanted and got.startswith(re.split(r"\W", wanted)[0] + got[11:12])
    bare = re.sub(r"\W", "", wanted)
    respelled = not re.search(r"[^\x00-\x7f]", wanted) and re.sub(r"\W", "", got) == bare
    pieces = [set(re.findall(r"[^\s,;]+", text)) for text in (got, wanted)]
    is_a_list = got.count(",") > wanted.count(",") and pieces[0] == pieces[1]
    return bool(kept and kept in got) or bool(is_slug and len(got) > 14) or respelled or is_a_list


def same_value(got: Texts, wanted: Texts) -> bool:
    return len(got) == len(wanted) and all(any(same_text(one, other) for one in got) for other in wanted)


def is_garbled(text: str) -> bool:
    return bool(
        re.search(r"&(amp|lt|gt|quot|apos|#x?\w+);|[ÃÂ][\x80-\xbf]|\ufffd|%C3%|\\u[0-9a-f]{4}|Zo\? |\\[\"']", text)
    )


def shows_intact(texts: Texts, marks: Texts) -> bool:
    """What follows each tracer is not escaped twice or read in the wrong encoding. Within JSON, escapes are right."""
    prose = [re.sub(r'": ?"swm', "", text) for text in texts]
    pieces = (piece[:60] for text in prose for mark in marks for piece in text.split(mark)[1:])
    return not any(is_garbled(re.split("swm[a-p]", piece)[0]) for piece in pieces)


def shows(texts: Texts, wanted: Texts) -> bool:
    return all(any(tidied(each) in tidied(text) for text in texts) for each in wanted)


def holds_as_csv(file: Texts, values: Texts) -> bool:
    """Between tabs, a value needs no quotes."""
    quoted = [value.replace('"', '""') for value in values]
    return shows(file, quoted) or ("\t" in file[0] and shows(file, values))


def lacks(texts: Texts, unwanted: Texts) -> bool:
    return not any(shows(texts, [each]) for each in unwanted)


def keeps_its_word(page: Texts, success: Texts, rows: Texts, marks: Texts) -> bool:
    return lacks(page, success) or shows(rows, marks)


def shows_once(rows: Texts, marks: Texts) -> bool:
    return all(sum(shows([row], [mark]) for row in rows) == 1 for mark in marks)


def all_show(rows: Texts, wanted: Texts) -> bool:
    return bool(rows) and all(shows([row], wanted) for row in rows)


def is_there(texts: Texts) -> bool:
    return bool(texts)


def same_rows(got: Texts, wanted: Texts) -> bool:
    return list(got) == list(wanted)


def same_order(rows: Texts, earlier: Texts, marks: Texts) -> bool:
    one, other = ([mark for row in each for mark in marks if mark in row] for each in (rows, earlier))
    return one == other or len(one) != len(other)


def has_moved(rows: Texts, earlier: Texts, marks: Texts) -> bool:
    now, before = (next((at for at, row in enumerate(each) if marks[0] in row), -1) for each in (rows, earlier))
    return now != before or now < 0


def is_ticked(rows: Texts, marks: Texts, ticked: Texts) -> bool:
    return all(str("☑" in row) == ticked[0] for row in rows if shows([row], marks))


def says_more(text: Texts, earlier: Texts) -> bool:
    return bool(set(text[0].split()) - set(" ".join([*earlier, *text[1:]]).split()))


def differs(got: Texts, earlier: Texts) -> bool:
    """Rows that tell their age, and a few that others have added, make no difference."""
    one, other = ([re.sub(r"\d+", "", row) for row in rows] for rows in (got, earlier))
    if len(set(other)) < len(other) / 2 or len(other) < 10:
        return list(got) != list(earlier)
    return len(one) < len(other) or sum(row in other for row in one) < 0.8 * len(one)


def share_no_row(*pages: Texts) -> bool:
    rows = [row for page in pages for row in set(page)]
    return len(rows) == len(set(rows))


def are_apart(rows: Texts, others: Texts) -> bool:
    """Some rows may be the parents of both, as in a tree, or may have changed sides meanwhile."""
    return len(set(rows) & set(others)) < max(3, 0.7 * min(len(rows), len(others)))


def pinned(*pages: Texts) -> int:
    """How many rows stand at the head of every page, as announcements do."""
    return next((at for at, rows in enumerate(zip(*pages, strict=False)) if len(set(rows)) > 1), 0)


def repeat_no_row(*pages: Texts) -> bool:
    """A bar of buttons at the foot of every page may look like a row."""
    feet = pinned(*(page[::-1] for page in pages))
    return share_no_row(*(page[pinned(*pages) : len(page) - feet] for page in pages))


def repeats_no_run(*pages: Texts) -> bool:
    """One row that reads like another may be a record of its own, but hardly two in a row."""
    pairs = [" | ".join(pair) for pair in pairwise(row for page in pages for row in page) if pair[0] != pair[1]]
    return len(pairs) == len(set(pairs))


def is_on_a_page(rows: Texts, *pages: Texts) -> bool:
    """Many rows that read otherwise are no gap: they show the time, or their place on the page."""
    missing = set(rows) - {row for page in pages for row in page}
    return not missing or (len(missing) > len(pages) and len(rows) <= sum(map(len, pages)))


def fills_its_pages(*pages: Texts) -> bool:
    """A first page of an odd size holds pinned rows too, or some are left out of every page."""
    is_odd = len(pages[0]) % 5 and (len(pages[0]) - pinned(*pages)) % 5
    return bool(is_odd) or all(len(page) >= len(pages[0]) for page in pages[1:-1])


def reaches_its_pages(named: Texts, *pages: Texts) -> bool:
    """`named` is the highest number in the first page's pager."""
    return len(pages) >= int(named[0])


def still_lists(names: Texts, *pages: Texts) -> bool:
    """A record of ours may have been removed meanwhile, and a figure in a name may count something."""
    rows = [re.sub(r"\d+", "", row) for page in pages for row in page]
    return shows(rows, [re.sub(r"\d+", "", name) for name in names if "swm" not in name])


def as_many(rows: Texts, earlier: Texts) -> bool:
    return len(rows) == len(earlier)


def not_as_many(rows: Texts, earlier: Texts) -> bool:
    return len(rows) != len(earlier)


def states_count(caption: Texts, place: Texts, *pages: Texts) -> bool:
    """`place` says which of the caption's numbers is the count."""
    stated, at = integers(" ".join(caption)), int(place[0])
    return not stated or stated[min(at, len(stated) - 1)] == sum(map(len, pages))


def size(text: str, kilo: int) -> float:
    factors = {"k": kilo, "m": kilo * kilo, "g": kilo * kilo * kilo}
    return numbers(text.replace(",", "."))[0] * factors.get(re.sub(r"[^a-z]", "", text.lower())[0], 1)


def sort_keys(cells: Texts) -> tuple[str, list[list[Any]]]:
    """Whether the cells are numbers, dates or text, and their keys under each usual reading. Blanks go anywhere."""
    values = [cell for cell in cells if re.search(r"\w", cell)]
    counted = [value for value in values if re.search(r"\d", value)]
    if counted and len(set(values) - set(counted)) < 2:
        if all(re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", value) for value in counted):
            return "date", [counted]
        if all(map(days, counted)):
            dates = [[days(value)[order] for value in counted] for order in (0, 1)]
            named = any(re.search(r"[^\W\d]{3}", value) for value in counted)
            if named and not all(date[1] for date in dates[0]):
                return "date", [[date[0] for date in dates[0]]]
            return "date", [*dates, [date[:3] for date in dates[0]]]
        if all(re.fullmatch(r"\d+(:\d\d){1,2}", value) for value in counted):
            return "number", [[integers(value) for value in counted]]
        if all(re.fullmatch(SIZE, value.lower()) for value in counted):
            return "number", [[size(value, kilo) for value in counted] for kilo in (1000, 1024)]
        # A dash within a code is no minus.
        counted = [re.sub(r"(?<=\w)-", " ", value) for value in counted]
        # After a word, as in "reader10@", a number is part of a name.
        is_a_name = re.match(r"[^\W\d]{4}", counted[0])
        if len({re.sub(NUMBER, "0", value) for value in counted}) == 1 and not is_a_name:
            # Of two numbers, as in "3 / 5", the order may go by the first or by one that varies.
            places = list(zip(*(re.findall(NUMBER, value) for value in counted), strict=True))
            varying = [place for place in places if len(set(place)) > 1]
            is_a_share = "/" in counted[0] and len(places) == 2
            keys = [*places[:1], *varying] if is_a_share else varying or places[:1]
            if (len(keys) == 1 or is_a_share) and all(numbers(value) for key in keys for value in key):
                return "number", [[numbers(value)[order] for value in key] for key in keys for order in (0, -1)]
    # Other scripts have more collations than can be tried.
    plain = [value for value in values if value.isascii() and value.lower() not in ("none", "null")]
    if sum(
        bool(re.match(r"[\W\d]*\d+\W*[^\W\d]+(\W+\w+)?\W*$|[\W\d]+$|.*\bago\b", value)) for value in plain
    ) * 2 > len(plain):
        return "", []
    # A tag in brackets before a name may be only for show.
    untagged = [re.sub(r"^[(\[][^)\]]*[)\]] (?=\S)", "", value) for value in plain]
    readings = [plain] if untagged == plain else [plain, untagged]
    return "text", [[collate(value) for value in texts] for texts in readings for collate in COLLATIONS]


def runs(cells: Texts, falling: bool) -> bool:
    readings = sort_keys(cells)[1]
    return not readings or any(all(a >= b if falling else a <= b for a, b in pairwise(keys)) for keys in readings)


def is_sorted(*pages: Texts) -> bool:
    cells = [cell for page in pages for cell in page]
    return runs(cells, False) or runs(cells, True)


def sorts_both_ways(*views: Texts) -> bool:
    return any(runs(view, False) for view in views) and any(runs(view, True) for view in views)


def agrees(cell: Texts, value: Texts) -> bool:
    """A list may round, scale, shorten or reword a value. It may not show another number or another day."""
    shown, held = " ".join(cell), " ".join(value)
    if days(held):
        # In other languages, a weekday begins as March does.
        unknown = (0, 3) if "mar" in shown.lower() else (0,)
        dates = [(a, b) for a in days(shown) for b in days(held)]
        is_that_day = any(a[2] == b[2] and (a[1] in unknown or b[1] in (0, a[1])) for a, b in dates)
        return not dates or len(days(held)[0]) > 3 or is_that_day
    if re.fullmatch(NUMBER, held) and numbers(shown):
        pairs = [(a, b) for a in numbers(shown) for b in numbers(held)]
        return any(
            abs(a - b * scale) < 0.51 and not (b * scale - a == 0.5 and a % 2 == 1)
            for a, b in pairs
            for scale in (1, 100, 0.01, 1000, 0.001, -1)
            if b * scale >= 0.5 or scale == 1 or a
        )
    tracers = [re.findall(r"swm[a-p]{8}.{0,5}", tidied(text))[:1] for text in (shown, held)]
    is_stale = (
        all(tracers)
        and len(tracers[0][0]) == len(tracers[1][0])
        and tracers[0] != tracers[1]
        and not shown.endswith(("…", "..."))
    )
    is_cut = bool(tracers[1]) and 3 < len(shown) < min(len(held), 20) and held.startswith(shown)
    # No list shortens a text by one character on purpose.
    lacks_one = len(shown) > 3 and bool(re.fullmatch(rf"{re.escape(shown)} ?\w", held))
    return not (is_stale or is_cut or lacks_one) and (not is_garbled(shown) or is_garbled(held))


def agrees_beside(page: Texts, label: Texts, value: Texts) -> bool:
    """What a page shows after a field's label, if that is a number, a date or a tracer, agrees with the field."""
    text, held = " ".join(page), " ".join(value)
    if days(held):
        like = r"\d{1,4}[-./]\d\d?[-./]\d{1,4}|[^\W\d]+\.? \d\d?, \d{4}|\d\d?\.? [^\W\d]+\.? \d{4}"
    else:
        like = NUMBER if re.fullmatch(NUMBER, held) else r"swm[a-p]{8}.{0,5}"
    shown = re.findall(rf"(?<!\w){re.escape(label[0])}\W{{1,4}}?({like})", text, re.IGNORECASE)
    return not shown or any(agrees([each], value) for each in shown)


def shows_beside(page: Texts, label: Texts, value: Texts) -> bool:
    beside = rf"(?<!\w){re.escape(label[0])}\W{{1,4}}?{re.escape(value[0])}(?!\w)"
    return bool(re.search(beside, " ".join(page), re.IGNORECASE))


def is_empty(rows: Texts) -> bool:
    """One row may be the message that nothing matches."""
    return len(rows) < 2


def runs_as_asked(texts: Texts, example: Texts, falling: Texts) -> bool:
    """With an `example`, each text holds one value that is written like it."""
    like = NUMBER.join(map(re.escape, re.split(NUMBER, example[0]))) if example else ".+"
    cells = [found[0] for text in texts if (found := re.search(like, text))]
    return is_sorted(cells) if falling[0] == "None" else runs(cells, falling[0] == "True")


def counts_them(text: Texts, noun: Texts, rows: Texts) -> bool:
    stated = re.search(rf"(\d+) {re.escape(noun[0])}", " ".join(text))
    return not stated or int(stated[1]) in (0, len(rows))


def amount(texts: Texts) -> float | None:
    """The one number in `texts`. A point or comma before its last three digits groups thousands."""
    readings = numbers(" ".join(texts))
    separators = re.findall(r"([.,])(\d+)", " ".join(texts))
    if not (readings and separators):
        return readings[0] if readings else None
    (sign, digits), is_small = separators[-1], re.search(r"(?<![\d.,])0[.,]", " ".join(texts))
    is_grouped = len(digits) == 3 and not is_small and len({each for each, _ in separators}) == 1
    return max(readings, key=abs) if is_grouped else readings[0 if sign == "." else -1]


def same_words(got: Texts, wanted: Texts) -> bool:
    return tidied(" ".join(got)) == tidied(" ".join(wanted))


def other_words(got: Texts, earlier: Texts) -> bool:
    return bool(got) and not same_words(got, earlier)


def is_changed_by(got: Texts, earlier: Texts, plus: Texts, minus: Texts) -> bool:
    now, then, added, taken = map(amount, (got, earlier, plus, minus))
    return now is not None and then is not None and abs(then + (added or 0) - (taken or 0) - now) < 1e-6


def is_greater(one: Texts, other: Texts) -> bool:
    first, second = amount(one), amount(other)
    return first is not None and second is not None and first > second


def is_sum_of(total: Texts, parts: Texts) -> bool:
    whole = amount(total)
    return whole is not None and abs(sum(amount([part]) or 0 for part in parts) - whole) < 0.005


def moved_ids(recorded: str, actual: str) -> dict[str, str]:
    """The parts of a recorded address that differ in the actual one, each with the part before it."""
    old, new = (re.findall(r"[/?&=#][^/?&=#]*", url.partition("//")[2]) for url in (recorded, actual))
    pairs = zip(pairwise(["", *old]), pairwise(["", *new]), strict=False) if len(old) == len(new) else ()
    return {"".join(was): "".join(now) for was, now in pairs if was[1] != now[1]}


def with_ids(url: str, moved: dict[str, str]) -> str:
    if not moved:
        return url
    return re.sub(f"({'|'.join(map(re.escape, moved))})(?![^/?&=#])", lambda found: moved[found[1]], url)
