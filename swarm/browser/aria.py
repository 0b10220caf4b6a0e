"""The accessibility tree: compact, and as the difference that an action made."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from swarm.browser.plain import TYPED_INTO
from swarm.records.base import Record
from swarm.records.text import one_line

LONGEST_VALUE = 400
_SHOWN_VALUE = 60
_MOST_LISTED = 10
# What a person notices first, and so what is listed first.
_PROMINENT = ("alert", "alertdialog", "dialog", "status", "heading")
# Worth listing even with no name, as a mere container is not.
_STAND_ALONE = ("button", "link", "checkbox", "radio", "switch", "dialog", "alertdialog", "menu", "progressbar")
_NOT_ATTRIBUTES = ("role", "name", "text", "children", "ref", "baseURI")
_TOGGLES = {
    "checked": ("unchecked", "checked"),
    "selected": ("not selected", "selected"),
    "pressed": ("not pressed", "pressed"),
    "expanded": ("collapsed", "expanded"),
}


class Changes(Record):
    """What one action did to the accessibility tree."""

    action: str = ""
    typed: tuple[str, ...] = ()
    toggled: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        kinds = {"typed": self.typed, "toggled": self.toggled, "added": self.added, "removed": self.removed}
        lines = [f"  {kind}: {entry}" for kind, entries in kinds.items() for entry in entries]
        return [f"- {self.action}", *(lines or ["  no change"])]


@dataclass(frozen=True)
class Node:
    role: str
    name: str
    # A field's value, or else the text that it holds.
    text: str
    attributes: dict[str, Any]
    ref: str
    depth: int
    prominent: bool

    @property
    def label(self) -> str:
        """Stays the same while a person types into it or toggles it."""
        named = f"{self.role} {_quoted(self.name, 120)}" if self.name else self.role
        text_may_change = self.role in (*TYPED_INTO, "checkbox", "radio", "switch")
        return f"{named}: {one_line(self.text, 120)}" if self.text and not text_may_change else named


def flattened(tree: list[Any], masked: Callable[[str], str], depth: int = 0, prominent: bool = False) -> Iterator[Node]:
    """`tree` is Playwright's JSON snapshot. Wrappers that say nothing are left out."""
    for entry in tree:
        node: dict[str, Any] = {"role": "text", "text": entry} if isinstance(entry, str) else entry
        name, text = masked(node.get("name", "")), masked(node.get("text", ""))
        # A cursor is news only where no role says that the thing can be clicked.
        attributes = {
            key: masked(value) if isinstance(value, str) else value
            for key, value in node.items()
            if key not in _NOT_ATTRIBUTES and (key != "cursor" or node["role"] == "generic")
        }
        role = "text" if node["role"] == "generic" and text and not name else node["role"]
        stands_out = prominent or role in _PROMINENT
        is_wrapper = role == "generic" and not name and not attributes.keys() - {"active"}
        if not is_wrapper:
            yield Node(role, name, text, attributes, node.get("ref", ""), depth, stands_out)
        yield from flattened(node.get("children", []), masked, depth + (not is_wrapper), stands_out)


def compact(nodes: list[Node], put_away: Callable[[str], str]) -> list[str]:
    """A line for each node. `put_away` gives what stands in for a value that is too long."""

    def short(value: str) -> str:
        return put_away(value) if len(value) > LONGEST_VALUE else value

    def attribute(key: str, value: Any) -> str:
        return f" [{key}]" if value is True else f" [{key}={one_line(short(str(value)), LONGEST_VALUE)}]"

    return [
        f"{'  ' * node.depth}- {node.role}"
        + (f" {_quoted(short(node.name))}" if node.name else "")
        + "".join(attribute(key, value) for key, value in node.attributes.items())
        + (f": {_quoted(short(node.text))}" if node.text else "")
        for node in nodes
    ]


def difference(action: str, before: list[Node], after: list[Node]) -> Changes:
    typed, toggled = [], []
    for old, new in _paired(before, after):
        if new.role in TYPED_INTO and old.text != new.text:
            was, now = (_quoted(node.text, _SHOWN_VALUE) if node.text else "empty" for node in (old, new))
            typed.append(f"{new.label}: {was} -> {now}")
        for key, states in _TOGGLES.items():
            was, now = (_state(node.attributes.get(key), states) for node in (old, new))
            if was != now:
                toggled.append(f"{new.label}: {was} -> {now}")
    return Changes(
        action=action,
        typed=tuple(typed),
        toggled=tuple(toggled),
        added=_only_in(after, before),
        removed=_only_in(before, after),
    )


def _paired(before: list[Node], after: list[Node]) -> Iterator[tuple[Node, Node]]:
    """Namesakes pair up in order, which survives a page drawing them anew, or by element if their number changed."""
    namesakes: defaultdict[str, tuple[list[Node], list[Node]]] = defaultdict(lambda: ([], []))
    for side, nodes in enumerate((before, after)):
        for node in nodes:
            namesakes[node.label][side].append(node)
    for olds, news in namesakes.values():
        if len(olds) == len(news):
            yield from zip(olds, news, strict=True)
        else:
            by_ref = {old.ref: old for old in olds if old.ref}
            yield from ((by_ref[new.ref], new) for new in news if new.ref in by_ref)


def _only_in(these: list[Node], those: list[Node]) -> tuple[str, ...]:
    def labels(nodes: list[Node]) -> Counter[str]:
        telling = (node for node in nodes if node.name or node.text or node.role in (*TYPED_INTO, *_STAND_ALONE))
        return Counter(node.label for node in sorted(telling, key=lambda node: not node.prominent))

    listed = [label + f" (x{count})" * (count > 1) for label, count in (labels(these) - labels(those)).items()]
    more = len(listed) - _MOST_LISTED
    return (*listed[:_MOST_LISTED], f"and {more} more") if more > 0 else tuple(listed)


def _state(value: Any, states: tuple[str, str]) -> str:
    return "mixed" if value == "mixed" else states[bool(value)]


def _quoted(text: str, limit: int = LONGEST_VALUE) -> str:
    return json.dumps(one_line(text, limit), ensure_ascii=False)
