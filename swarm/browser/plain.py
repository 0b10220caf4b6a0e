"""Plainly worded steps and claims, read into data. `plain_steps` carries them out and `plain_claims` checks them.

Wording that is not listed here gives None: a guess at it could act on the wrong control.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from swarm.records.actions import ActionKind
from swarm.records.base import Record

ClaimKind = Literal["visible", "enabled", "checked", "focused", "value", "url", "at", "title"]


class Target(Record):
    name: str
    # A key of ROLES_BY_NOUN, "text", or empty for a control of any kind.
    noun: str = ""
    # Text that its table row or list item holds.
    row: str = ""
    # Among several of that name; -1 is the last.
    nth: int | None = None

    def describe(self) -> str:
        return f'{self.noun or "control"} "{self.name}"' + (f' in the row "{self.row}"' if self.row else "")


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


# What a model is told of the wording.
WORDING = """Use names exactly as the page shows them. A step is one of:
click "Name" | click the second "Name" link | click "Name" in the "Row text" row | fill "Label" with "text" |
select "Option" from "Label" | check "Label" | uncheck "Label" | press Enter in "Label" | go to "/path" | go back
A claim is one of these, and may be negated, as in "is not visible" or "does not contain":
"Text" is visible | "Text" in the "Row text" row is visible | the "Name" button is enabled | "Label" is checked |
"Label" has the value "text" | the URL contains "text" | the title contains "text"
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
    "dropdown": "drop-down|drop down|select box|select|combobox|list",
    "text": "error message|success message|message|error|label",
}
_NOUNS = {noun: noun for noun in (*ROLES_BY_NOUN, "text")} | {
    word: noun for noun, synonyms in _SYNONYMS.items() for word in synonyms.split("|")
}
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
        if (said := _read(pattern, text)) is None:
            continue
        value = _key(said) if kind == "press" else _address(said) if kind == "goto" else said.get("value", "")
        if value is not None:
            return Instruction(kind=kind, target=_target(said), value=value)
    return None


def parse_claim(text: str) -> Claim | None:
    for pattern, kind, traits in _CLAIMS:
        if (said := _read(pattern, text)) is None:
            continue
        expected = _address(said) if kind == "at" else said.get("value", "")
        if expected is not None and (expected or traits.get("exact") or "name" in said):
            negated = traits.get("negated", False) != ("no" in said or "not" in said)
            return Claim(kind=kind, target=_target(said), expected=expected, exact="exact" in traits, negated=negated)
    return None


def clauses(text: str) -> list[str]:
    """`text` cut at line ends, full stops, commas, "and" and "then", except inside quotes."""
    return [piece for piece in map(str.strip, _cut(text)) if re.search(r"[^\W\d]", piece)]


def _cut(text: str) -> Iterator[str]:
    start = 0
    for found in _BREAK.finditer(_QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)):
        yield text[start : found.start()]
        start = found.end()
    yield text[start:]


def _read(pattern: str, text: str) -> dict[str, str] | None:
    """The named parts of `pattern` that `text` fills, with their quotations put back."""
    quotations: list[str] = []

    def number(quoted: re.Match[str]) -> str:
        quotations.append(quoted[quoted.lastindex or 0].replace('\\"', '"'))
        return f'"{len(quotations) - 1}"'

    if '"' in _QUOTED.sub("", text):
        return None
    sentence = " ".join(_QUOTED.sub(number, text).replace("’", "'").split()).strip("\ufeff.!; ")
    if not (found := _compiled(pattern).fullmatch(_OPENING.sub("", sentence))):
        return None
    said = {part: words for part, words in found.groupdict().items() if words}
    if said.get("key", "").startswith('"'):
        said["quoted_key"] = ""
    said |= {part: quotations[int(words[1:-1])] for part, words in said.items() if re.fullmatch(r'"\d+"', words)}
    return said if said.get("name", "none").strip() else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<([A-Z]+)>", lambda part: f"(?:{_PARTS[part[1]]})", pattern), re.IGNORECASE)


def _target(said: dict[str, str]) -> Target | None:
    if "name" not in said:
        return None
    return Target(
        name=" ".join(said["name"].split()),
        noun=_NOUNS.get(said.get("noun_after", said.get("noun", "")).lower(), ""),
        row=said.get("row", said.get("row_before", "")),
        nth=_PLACES.get(said.get("nth", "").lower()),
    )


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
