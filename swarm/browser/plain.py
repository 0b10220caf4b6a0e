"""Plainly worded steps and claims, read into data. `plain_steps` carries them out and `plain_claims` checks them.

Wording that is not listed here gives None: a guess at it could act on the wrong control.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from swarm.records.actions import ActionKind
from swarm.records.base import Record

ClaimKind = Literal["visible", "enabled", "checked", "focused", "value", "url", "at", "title", "count", "before"]


class Target(Record):
    name: str
    # A key of ROLES_BY_NOUN; "text"; "element" if the name is CSS; "row" or "item" to count; or empty for any control.
    noun: str = ""
    # Text that its table row or list item holds.
    row: str = ""
    # Among several of that name; -1 is the last.
    nth: int | None = None
    # The part of the page that holds it, by its title or as CSS.
    within: str = ""

    def describe(self) -> str:
        parts = [self.noun or "control", self.name and f'"{self.name}"', self.row and f'in the row "{self.row}"']
        return " ".join(filter(None, [*parts, self.within and f'within "{self.within}"']))


class Instruction(Record):
    kind: ActionKind
    target: Target | None = None
    value: str = ""


class Claim(Record):
    kind: ClaimKind
    target: Target | None = None
    expected: str = ""
    # For a value, URL or title: the whole of it, as against a part.
    exact: bool = False
    negated: bool = False
    # How long it may take to come true, if not the usual time.
    seconds: float | None = None


# What a model is told of the wording.
WORDING = """Use names exactly as the page shows them. A step is one of:
click "Name" | click the second "Name" link | click "Name" in the "Row text" row | fill "Label" with "text" |
select "Option" from "Label" | check "Label" | uncheck "Label" | press Enter in "Label" | go to "/path" | go back
A claim is one of these, and may be negated, as in "is not visible" or "does not contain":
"Text" is visible | "Text" in the "Row text" row is visible | the "Name" button is enabled | "Label" is checked |
"Label" has the value "text" | the URL contains "text" | the title contains "text" |
the "Column" of the "Row text" row is "text" | there are 3 rows | "Text" comes before "Other text"
Either may end in: within "Title of a section"
A claim states what must be so if the outcome is met, whether or not the page shows that now."""
TYPED_INTO = ("textbox", "searchbox", "spinbutton", "slider", "combobox")
TICKED = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
FIELDS = (*TYPED_INTO, *TICKED, "select", "file")
ROLES_BY_NOUN = {
    "button": ("button",),
    "link": ("link",),
    "tab": ("tab",),
    "menu item": ("menuitem", "menuitemcheckbox", "menuitemradio"),
    "option": ("option", "radio"),
    "checkbox": ("checkbox", "switch", "menuitemcheckbox"),
    "radio": ("radio", "menuitemradio"),
    "dropdown": ("select", "combobox"),
    "field": FIELDS,
    "heading": ("heading",),
}
_SYNONYMS = {
    "field": "input field|text field|text box|textbox|text area|textarea|input|box",
    "checkbox": "check box|switch|toggle",
    "radio": "radio button",
    "dropdown": "drop-down|drop down|select box|select|combobox|list box|listbox|list",
    "text": "error message|success message|message|error|label",
    "element": "css selector|selector|css",
    "test id": "test-id|testid",
}
_NOUNS = {noun: noun for noun in (*ROLES_BY_NOUN, *_SYNONYMS)} | {
    word: noun for noun, synonyms in _SYNONYMS.items() for word in synonyms.split("|")
}
_OF_A_LIST = ("row", "item")
_PLACES = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "fifth": 4, "last": -1}
# In quotes, these are likelier a button's name than a key.
_ALSO_BUTTONS = ("Delete", "Home", "End", "Space")
_ARROWS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight")
_KEY_NAMES = ("Enter", "Escape", "Tab", "Backspace", "PageUp", "PageDown", *_ARROWS, *_ALSO_BUTTONS)
_KEYS = {key.lower(): key for key in _KEY_NAMES} | {"esc": "Escape", "return": "Enter"}

_QUOTED = re.compile(
    r"""["“”„]((?:\\"|[^"“”])*)["“”](?!\w) | «\s*([^«»]*?)\s*» | `([^`]*)` | (?<!\w)['‘](.*?)['’](?!\w)""", re.VERBOSE
)
_BREAK = re.compile(r"\s*(?:[;\n]|\.(?=\s|$)|,(?=\s)|\b(?:and|then)\s)\s*", re.IGNORECASE)
_OPENING = re.compile(
    r"^(?:(?:given|when|then|and|but|please|\*|-|\d+[.)]) )*"
    r"(?:(?:verify|ensure|assert|expect|check(?= that))(?: that)? )?"
    r"(?:(?:I|we|they|he|she|(?:the |a )?(?:user|visitor|customer)) )?",
    re.IGNORECASE,
)
# Without the word "element", only what could hardly be anything else is CSS.
_SURELY_CSS = re.compile(
    r"(?:[a-z][a-z0-9]*)?\[[\w-]+(?:[~|^$*]?=.+)?\].*"
    r"|(?:a|button|div|form|h[1-6]|input|li|p|span|t[dr]|ul)?[.#][a-z_][\w-]*(?:[ >+~]*[.#:\[a-z]\S*)*"
)
_WITHIN_SECONDS = re.compile(r" within (?P<seconds>[1-9]\d{0,2}) ?(?:s|seconds?)$", re.IGNORECASE)
_AREA = "section|dialog|form|table|panel|region|element"
_WITHIN = re.compile(
    rf' (?:within|inside|in(?= the "\d+" (?:section|dialog|form|table|panel|region)\b)) (?:the )?'
    rf'(?:(?P<by_test_id>test[ -]?id) |(?:{_AREA}) )?(?P<within>"\d+")(?: (?:{_AREA}|list|menu))?',
    re.IGNORECASE,
)
_NOUN = "|".join(sorted(_NOUNS, key=len, reverse=True))
# The patterns below see a sentence in which each quotation has become its number, as in: fill "0" with "1".
_PARTS = {
    "TARGET": (
        rf"(?:the |an? )?(?:(?P<nth>{'|'.join(_PLACES)}) )?(?:(?P<noun>{_NOUN}) (?:named |called |labell?ed )?)?"
        rf'(?P<name>"\d+"|(?-i:[A-Z])[\w-]*(?: (?!and |then )[\w-]+){{0,2}}?(?= (?:{_NOUN})\b))'
        rf"(?: (?P<noun_after>{_NOUN}))?"
        r"(?: (?:in|on|for|of) (?:the )?"
        r'(?:row (?:for |of |with |containing )?(?P<row>"\d+")|(?P<row_before>"\d+") row))?'
    ),
    "COUNTED": r'(?:(?P<name>"\d+") )?(?P<counted>row|item|element|button|link|heading|tab|checkbox)e?s?',
    "NUMBER": r"(?P<value>\d{1,6}|no)",
    "VALUE": r'(?P<value>"\d+"|-?\d+(?:\.\d+)?)',
    "ADDRESS": r'(?:the )?(?:(?:page|url) )?(?P<value>"\d+"|(?:/|https?://)\S*)(?: page| url)?',
    "HOME": r"the (?:home|front|start) ?page",
    "KEY": r'(?:the )?(?P<key>"\d+"|[\w+]+)(?P<is_key> key)?',
    "IS": r"(?:(?:is|are|should|must)(?P<no> not|n't| no longer)?(?: be)?(?: still| now)?|becomes|stays|remains)",
    "DOES": r"(?:(?:does|do|should|must|can)(?P<no>n't|'t| ?not| no longer)? )?",
    "HERE": r"(?: on the (?:page|screen))?",
    "URL": r"(?:the )?(?:current |page )?(?:url|address)",
    "TITLE": r"(?:the )?(?:page(?:'s)? )?title",
}
_STEPS: tuple[tuple[str, ActionKind], ...] = (
    (r"(?:go(?:es)?|navigates?|browses?) back|go(?:es)? to the previous page", "back"),
    (r"(?:reloads?|refresh(?:es)?)(?: the page)?", "reload"),
    (
        r"(?:(?:go(?:es)?|navigates?|browses?) to|goto|visits?|opens?|(?:am|is|are) (?:on|at)) (?:<HOME>|<ADDRESS>)",
        "goto",
    ),
    (r"waits? (?:for )?(?P<value>[1-5]?\d(?:\.\d+)?) ?(?:s|seconds?)", "wait"),
    (r"(?:press(?:es)?|hits?) <KEY>(?: (?:in|on) <TARGET>)?", "press"),
    (r"double[- ]?clicks? (?:on )?<TARGET>", "double_click"),
    (r"(?:hovers?(?: over| on)?|points? at) <TARGET>", "hover"),
    (r"(?:clicks?|taps?|press(?:es)?|hits?|follows?) (?:on )?<TARGET>", "click"),
    (r"(?:fills?(?: in| out)? <TARGET>(?: in)? with) <VALUE>", "fill"),
    (r"sets? <TARGET> to <VALUE>", "fill"),
    (r"(?:types?|enters?|inputs?|writes?|fills? in) <VALUE> (?:in|into|in to|as|for) <TARGET>", "fill"),
    (r"(?:clears?|empty|empties) <TARGET>", "fill"),
    (r"(?:selects?|chooses?|picks?) (?:the option )?<VALUE>(?: option)? (?:from|in|for|as) <TARGET>", "select"),
    (r"(?:unchecks?|unticks?|deselects?|turns? off) <TARGET>", "uncheck"),
    (r"(?:checks?|ticks?|turns? on|selects?|chooses?) <TARGET>", "check"),
)
_CLAIMS: tuple[tuple[str, ClaimKind, dict[str, bool]], ...] = (
    (r"<URL> <DOES>(?:contains?|includes?) <ADDRESS>", "url", {}),
    (r"<URL> <IS> <ADDRESS>", "at", {}),
    (r"(?:am(?P<not> not)?|<IS>) (?:on|at|(?:redirected|taken|sent) to) (?:<HOME>|<ADDRESS>)", "at", {}),
    (r"<TITLE> <DOES>(?:contains?|includes?) <VALUE>", "title", {}),
    (r"<TITLE> <IS> <VALUE>", "title", {"exact": True}),
    (r"there (?:is|are|should be) (?:exactly )?<NUMBER> <COUNTED><HERE>", "count", {}),
    (r"<DOES>sees? (?:exactly )?<NUMBER> <COUNTED><HERE>", "count", {}),
    (r"the number of <COUNTED> <IS> <NUMBER>", "count", {}),
    (r'(?P<name>"\d+") (?:should )?(?:comes?|appears?|is|be)(?: listed)? (?:before|above) <VALUE>', "before", {}),
    (r'<VALUE> (?:should )?(?:comes?|appears?|is|be)(?: listed)? (?:after|below) (?P<name>"\d+")', "before", {}),
    (r"<DOES>sees? <TARGET><HERE>", "visible", {}),
    (r"(?:the )?page <DOES>(?:shows?|says?|contains?|displays?|has|have) <TARGET>", "visible", {}),
    (r"there (?:is|should be)(?: (?P<no>no))? <TARGET><HERE>", "visible", {}),
    (r"<TARGET> <IS> (?:visible|shown|displayed|present)<HERE>", "visible", {}),
    (r"<TARGET> <DOES>appears?<HERE>", "visible", {}),
    (r"<TARGET> <IS> (?:hidden|gone|absent|invisible)", "visible", {"negated": True}),
    (r"<TARGET> <DOES>disappears?", "visible", {"negated": True}),
    (r"<TARGET> <IS> enabled", "enabled", {}),
    (r"<TARGET> <IS> disabled", "enabled", {"negated": True}),
    (r"<TARGET> <IS> (?:checked|ticked)", "checked", {}),
    (r"<TARGET> <IS> (?:unchecked|unticked)", "checked", {"negated": True}),
    (r"<TARGET> <IS> focused", "focused", {}),
    (r"<TARGET> <IS> (?:empty|blank)", "value", {"exact": True}),
    (r"<TARGET> <DOES>(?:has|have|holds?)(?: the)? value <VALUE>", "value", {"exact": True}),
    (r"(?:the value of )?<TARGET> <IS>(?: set to)? <VALUE>", "value", {"exact": True}),
    (r"<TARGET> <DOES>contains? <VALUE>", "value", {}),
)


def parse_step(text: str) -> Instruction | None:
    for pattern, kind in _STEPS:
        if (said := read_sentence(pattern, text)) is None or "seconds" in said:
            continue
        value = _key(said) if kind == "press" else _address(said) if kind == "goto" else said.get("value", "")
        if value is not None:
            return Instruction(kind=kind, target=target_in(said), value=value)
    return None


def parse_claim(text: str) -> Claim | None:
    for pattern, kind, traits in _CLAIMS:
        if (said := read_sentence(pattern, text)) is None:
            continue
        if kind == "count" and "name" in said and said["value"].lower() == "no" and said["counted"] not in _OF_A_LIST:
            # That there is no "Save" button is a claim about what is visible.
            return Claim(kind="visible", target=target_in(said), negated="no" not in said, seconds=seconds_in(said))
        expected = _address(said) if kind == "at" else said.get("value", "")
        if kind == "count" and expected and not expected.isdigit():
            expected = "0"
        if expected is not None and (expected or traits.get("exact") or "name" in said):
            negated = traits.get("negated", False) != ("no" in said or "not" in said)
            return Claim(
                kind=kind,
                target=target_in(said),
                expected=expected,
                exact="exact" in traits,
                negated=negated,
                seconds=seconds_in(said),
            )
    return None


def why_not_plain(steps: Sequence[str] = (), claims: Sequence[str] = ()) -> str | None:
    """For a model, of the first that is not in WORDING."""
    problems = [f"{text!r} is not one of the steps" for text in steps if not parse_step(text)]
    problems += [f"{text!r} is not one of the claims" for text in claims if not parse_claim(text)]
    return next(iter(problems), None)


def is_surely_css(name: str) -> bool:
    return bool(_SURELY_CSS.fullmatch(name))


def clauses(text: str) -> list[str]:
    """`text` cut at line ends, full stops, commas, "and" and "then", except inside quotes."""
    return [piece for piece in map(str.strip, _cut(text)) if re.search(r"[^\W\d]", piece)]


def _cut(text: str) -> Iterator[str]:
    start = 0
    for found in _BREAK.finditer(_QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)):
        yield text[start : found.start()]
        start = found.end()
    yield text[start:]


def read_sentence(pattern: str, text: str) -> dict[str, str] | None:
    """The named parts of `pattern` that `text` fills, with their quotations put back."""
    quotations: list[str] = []

    def number(quoted: re.Match[str]) -> str:
        quotations.append(quoted[quoted.lastindex or 0].replace('\\"', '"'))
        return f'"{len(quotations) - 1}"'

    if '"' in _QUOTED.sub("", text):
        return None
    sentence = " ".join(_QUOTED.sub(number, text).replace("’", "'").split()).strip("\ufeff.!; ")
    parts: dict[str, str | None] = {}
    for addition in (_WITHIN_SECONDS, _WITHIN):
        if found := addition.search(sentence):
            parts |= found.groupdict()
            sentence = addition.sub("", sentence, count=1)
    if not (found := _compiled(pattern).fullmatch(_OPENING.sub("", sentence))):
        return None
    said = {part: words for part, words in (parts | found.groupdict()).items() if words}
    if "counted" in said:
        said["counted"] = said["counted"].lower()
    is_nameless = "name" not in said and said.get("counted") not in _OF_A_LIST
    if is_nameless and ("within" in said or "counted" in said):
        return None
    if said.get("key", "").startswith('"'):
        said["quoted_key"] = ""
    said |= {part: quotations[int(words[1:-1])] for part, words in said.items() if re.fullmatch(r'"\d+"', words)}
    return said if said.get("name", "none").strip() else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<([A-Z]+)>", lambda part: f"(?:{_PARTS[part[1]]})", pattern), re.IGNORECASE)


def seconds_in(said: dict[str, str]) -> float | None:
    return float(said["seconds"]) if "seconds" in said else None


def target_in(said: dict[str, str]) -> Target | None:
    if "name" not in said and "counted" not in said:
        return None
    name, within = " ".join(said.get("name", "").split()), said.get("within", "")
    noun = said.get("counted") or _NOUNS.get(said.get("noun_after", said.get("noun", "")).lower(), "")
    if noun == "test id":
        name, noun = _by_test_id(name), "element"
    elif noun == "element" and not re.match(r"[a-z.#*:\[]", name):
        # As CSS, the "Save" element would match nothing, and so could never be seen.
        noun = ""
    return Target(
        name=name,
        noun=noun,
        within=_by_test_id(within) if "by_test_id" in said else within,
        row=said.get("row", said.get("row_before", "")),
        nth=_PLACES.get(said.get("nth", "").lower()),
    )


def _by_test_id(name: str) -> str:
    return f"[data-testid={json.dumps(name, ensure_ascii=False)}]"


def _address(said: dict[str, str]) -> str | None:
    """None for a page's name, such as "Settings", which says nothing of where it is."""
    address = said.get("value", "/").strip()
    return (
        address
        if re.fullmatch(r"(?:[/#?]|https?://).*|[\w.:-]+/\S*|[\w.-]+:\d+|\S+\.(?:html?|php)", address, re.I)
        else None
    )


def _key(said: dict[str, str]) -> str | None:
    *held, last = said["key"].split("+")
    key = _KEYS.get(last.lower().replace(" ", ""))
    modifiers = ["Control" if name.lower() == "ctrl" else name.capitalize() for name in held]
    if not set(modifiers) <= {"Control", "Shift", "Alt", "Meta"}:
        return None
    if held or "is_key" in said:
        return "+".join([*modifiers, key or last]) if key or len(last) == 1 else None
    return None if "quoted_key" in said and (key in _ALSO_BUTTONS or last.lower() == "return") else key
