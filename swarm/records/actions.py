"""What a persona can do, in a form that another session can do again."""

import base64
from typing import Any, Literal

from swarm.records.base import Record
from swarm.records.calls import Call
from swarm.records.text import MADE_UP, one_line
from swarm.records.urls import moved_url

ROWS = "tr, li, [role=row], [role=listitem]"
_NO_RECORD = (
    "nav,[role=alert],[role=status],[class*=flash],[class*=toast],[class*=alert],[class*=success],.messagelist,.notice"
)
# The rows that a person means by the word: a message or a menu is often a list too.
RECORD_ROWS = f"tr, [role=row], :is(li,[role=listitem]):not(:is({_NO_RECORD}), :is({_NO_RECORD}) *)"
RowKind = Literal["any", "record", "table"]
ROWS_OF_KIND: dict[RowKind, str] = {"any": ROWS, "record": RECORD_ROWS, "table": "tr, [role=row]"}
# The labels of a login's steps whose values are left out. A digit's place follows CODE, where each has a box.
PASSWORD, CODE = "password", "one-time code"
# Some apps keep a list's page, order and search in the browser, and a fresh load would bring them back.
FORGET_VIEWS = (
    "try { for (const store of [localStorage, sessionStorage]) for (const [key, value] of Object.entries(store)) "
    'if (/"(page|start|sort|filter)s?":/.test(value) && !/token|auth|session/i.test(key + value)) '
    "store.removeItem(key) } catch {}"
)
# In place of the name of a pager's control: the list has none, and goes on as it is scrolled.
SCROLL_ON = "↓"
# In the CSS of a field, it stands between that of a frame and that within the frame.
INTO_FRAME = " >> into >> "
SCROLL = "(box, share) => box.scrollTo({top: share * box.scrollHeight, behavior: 'instant'})"
_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
_BLANK_PDF = (
    b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n"
)
SAMPLE_FILES: dict[str, dict[str, Any]] = {
    "png": {"name": "sample.png", "mimeType": "image/png", "buffer": base64.b64decode(_PIXEL)},
    "pdf": {"name": "sample.pdf", "mimeType": "application/pdf", "buffer": _BLANK_PDF},
    "csv": {"name": "sample.csv", "mimeType": "text/csv", "buffer": b"name,amount\nsample,1\n"},
    "txt": {"name": "sample.txt", "mimeType": "text/plain", "buffer": "A small test file: Zoë, 東京.\r\n".encode()},
}


def sample_file(value: str) -> dict[str, Any]:
    """`value` is a kind of file, or a name that ends in one."""
    return SAMPLE_FILES[value.rpartition(".")[2]] | ({"name": value} if "." in value else {})


class Locator(Record):
    by: Literal["role", "label", "placeholder", "testid", "text", "css"]
    value: str
    role: str = ""
    # Tells repeated controls apart: the text that their table row or list item holds.
    row: str = ""
    nth: int | None = None
    frames: tuple[str, ...] = ()
    # CSS for the part of the page that holds it.
    within: str = ""
    # A part, or a regular expression that reads the same in Python and JavaScript, is matched in any letter case.
    match: Literal["exact", "part", "pattern"] = "exact"
    row_kind: RowKind = "any"
    # What is hidden does not count, not even for `nth`.
    shown: bool = False

    @classmethod
    def of_css(cls, path: str, nth: int | None = None) -> "Locator":
        *frames, value = path.split(INTO_FRAME)
        return cls(by="css", value=value, nth=nth, frames=tuple(frames))


ActionKind = Literal[
    "goto", "click", "double_click", "fill", "select", "check", "uncheck", "upload", "press",
    "back", "reload", "rotate", "wait", "wait_for_loading", "tab_through", "log_out", "switch_account",
    "restore_login", "call", "fill_form", "type", "hover", "drag", "follow", "turn_page", "find_row",
    "walk_pages", "log_in", "hold_write", "keep_write", "repeat_write", "scroll", "heighten",
]  # fmt: skip
# What the gate does to the requests that a page's scripts send during one action.
Fault = Literal["offline", "drop", "server_error"]
_FAULT_WORDING: dict[Fault, str] = {
    "offline": "while the network is down",
    "drop": "and lose the connection before the answer",
    "server_error": "while the server answers 503",
}

_WORDING: dict[ActionKind, str] = {
    "goto": "Go to {value}",
    "click": "Click {label}",
    "double_click": "Double-click {label}",
    "fill": 'Type "{value}" into {label}',
    "select": 'Choose "{value}" in {label}',
    "check": "Tick {label}",
    "uncheck": "Untick {label}",
    "upload": "Attach a small file to {label}",
    "press": "Press {value}",
    "back": "Go back",
    "reload": "Reload the page",
    "rotate": "Rotate the device",
    "heighten": "Make the window {value} pixels high",
    "wait": "Wait {value} s",
    "wait_for_loading": "Wait up to {value} s for the loading to end",
    "tab_through": "Press Tab {value} times, then Escape and Tab",
    "log_out": "Log out with {label}",
    "switch_account": "Log in as the second account, with the first one's cookies cleared",
    "restore_login": "Put back the cookies and storage from before the logout",
    # Its value is the account's place under `login`, from 0.
    "log_in": "Log in as {label}",
    "hold_write": "Hold back the request that the next steps would save with",
    "keep_write": "Keep that request, and reload the page",
    "repeat_write": "Send the kept request, with this account's cookies and tokens",
    "type": 'Type "{value}"',
    "hover": "Point at {label}",
    "scroll": "Scroll {label}",
    "drag": "Drag {label} onto the row above",
    "follow": "Open {label}",
    "turn_page": "Go to the {value} page of the list",
    "walk_pages": "Read every page of the list",
    "find_row": 'Page on to the row of "{value}"',
}


class Action(Record):
    kind: ActionKind
    target: Locator | None = None
    label: str = ""
    value: str = ""
    # For `select`, several options at once.
    choices: tuple[str, ...] | None = None
    # For `fill_form`: what is done to the fields, with no look at the page in between.
    parts: tuple["Action", ...] = ()
    # For `goto`: the document is loaded anew even if only the hash differs.
    fresh: bool = False
    # For `drag`: where to.
    onto: Locator | None = None
    via: Literal["mouse", "touch", "keyboard"] = "mouse"
    fault: Fault | None = None
    # An experiment knows what it acts on: it only reads, it saves a form, or it acts on or deletes our own records.
    ours: Literal["", "read", "save", "act", "delete"] = ""
    # The control was seen to leave a record of ours in place, so it may be used on others.
    harmless: bool = False
    # What a replay saw follow from the action.
    dialog: Literal["", "accept", "dismiss"] = ""
    opens_tab: bool = False
    wrote: bool = False
    fetched: bool = False
    led_to: str = ""
    # On the API surface, the request that goes to `value`.
    call: Call | None = None

    @property
    def only_waits(self) -> bool:
        return self.kind in ("wait", "wait_for_loading")

    @property
    def typed(self) -> list[str]:
        return [each.value for each in (self, *self.parts) if each.kind in ("fill", "type")]

    def describe(self) -> str:
        if self.call:
            return self.call.curl(self.value)
        if self.kind == "fill_form":
            return "; ".join(part.describe() for part in self.parts if part.label)
        wording = _WORDING[self.kind]
        if self.kind == "press" and self.target:
            wording += " in {label}"
        elif self.kind == "click" and self.via != "mouse":
            wording = "Tap {label}" if self.via == "touch" else "Focus {label} and press Enter"
        elif self.kind == "fill" and len(self.value) > 200:
            wording = f'Paste {len(self.value)} characters ("{{value}}") into {{label}}'
        if self.fault:
            wording += f" {_FAULT_WORDING[self.fault]}"
        if self.dialog:
            wording += f", and {self.dialog} the dialog"
        value = self.value if self.choices is None else ", ".join(self.choices)
        return wording.format(label=self.label, value=one_line(value, 2000 if self.kind == "goto" else 200))


def goto(url: str) -> Action:
    return Action(kind="goto", value=url)


Plan = tuple[Action, ...]


def size_of(plan: Plan) -> int:
    """Each field of a form counts."""
    return sum(len(action.parts) or 1 for action in plan)


def names_typed(plan: Plan) -> list[str]:
    """The made-up names that a plan types, in order."""
    typed = [text for action in plan for text in action.typed]
    sent = [f"{action.call.body} {action.call.headers}" for action in plan if action.call]
    return list(dict.fromkeys(MADE_UP.findall(" ".join(typed + sent))))


def moved(plan: Plan, old_url: str, new_url: str) -> Plan:
    """The plan for an app that is at another address now."""
    return tuple(
        action.model_copy(update={"value": moved_url(action.value, old_url, new_url)})
        if action.kind in ("goto", "call")
        else action
        for action in plan
    )
