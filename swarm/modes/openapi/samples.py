"""Values for a JSON Schema: one that an API should accept, and odd ones that it should survive."""

import datetime
import random
import re
import uuid
from collections.abc import Iterator
from typing import Any

from swarm.explore.values import odd_value, valid_value
from swarm.records.persona import TextKind
from swarm.records.steps import Control
from swarm.records.text import MARK, words

_MAX_DEPTH = 5
_HUGE = 10**20
_INPUT_TYPES = {"email": "email", "uri": "url", "url": "url", "password": "password", "date": "date"}
_NAMES_ITSELF = re.compile(r"\b(name|title|text|label|subject|body|content|description|message|note)\b")
_ODD_TEXT: dict[str, TextKind] = {
    "quotes": "quotes",
    "emoji": "emoji",
    "accents": "accents",
    "look-alikes": "lookalikes",
}


class Shape:
    """A schema, with references followed, `allOf` merged and the first of any alternatives taken."""

    def __init__(self, schema: Any, name: str = "", root: Any = None) -> None:
        self.name, self.root = name, schema if root is None else root
        self.rules = self._flat(schema, 0)
        kinds = self.rules.get("type") or ("object" if "properties" in self.rules else "string")
        self.kind: str = kinds if isinstance(kinds, str) else next((k for k in kinds if k != "null"), "string")

    def _flat(self, schema: Any, depth: int) -> dict[str, Any]:
        if not isinstance(schema, dict) or depth > 2 * _MAX_DEPTH:
            return {}
        alternatives = [a for a in schema.get("anyOf") or schema.get("oneOf") or [] if a != {"type": "null"}]
        parts = [*schema.get("allOf", []), *alternatives[:1]]
        if isinstance(reference := schema.get("$ref"), str):
            parts.append(self.root.get("x-bundled", {}).get(reference.rpartition("/")[2]))
        rules: dict[str, Any] = {}
        for part in (*(self._flat(part, depth + 1) for part in parts), schema):
            required = part.get("required")
            merged = {
                "properties": rules.get("properties", {}) | part.get("properties", {}),
                "required": [*rules.get("required", []), *(required if isinstance(required, list) else [])],
            }
            rules = {key: value for key, value in (rules | part | merged).items() if key not in merged or value}
        return rules

    @property
    def fields(self) -> list["Shape"]:
        """Without those that are read-only."""
        shapes = (Shape(schema, name, self.root) for name, schema in self.rules.get("properties", {}).items())
        return [shape for shape in shapes if shape.rules.get("not") != {}]

    @property
    def given(self) -> list[Any]:
        """The values that the description itself suggests."""
        rules = self.rules
        listed = [value for key in ("examples", "enum") if isinstance(rules.get(key), list) for value in rules[key]]
        return [v for v in (*(rules.get(key) for key in ("const", "example", "default")), *listed) if v is not None]

    @property
    def is_free_text(self) -> bool:
        return self.kind == "string" and not self.rules.keys() & {"enum", "const", "format", "pattern"}


def sample(shape: Shape, rng: random.Random, mark: str, full: bool = False, depth: int = 0) -> Any:
    """With `full`, an object has its optional plain fields too. Without, one of them carries `mark` if none does."""
    rules = shape.rules
    if shape.kind == "object":
        fields = shape.fields if depth < _MAX_DEPTH else []
        wanted = [
            f for f in fields if f.name in rules.get("required", ()) or (full and f.kind not in ("object", "array"))
        ]
        made = {field.name: sample(field, rng, mark, full, depth + 1) for field in wanted}
        named = [f for f in fields if f.is_free_text and _NAMES_ITSELF.search(words(f.name))]
        if named and not MARK.search(str(made)):
            made[named[0].name] = sample(named[0], rng, mark)
        return made
    if shape.kind == "array":
        item = Shape(rules.get("items"), shape.name, shape.root)
        count = min(max(rules.get("minItems", 1), 1), 10) if depth < _MAX_DEPTH else 0
        return [sample(item, rng, mark, full, depth + 1) for _ in range(count)]
    # An example may be a real person's address, or a name that is taken.
    is_ours_to_name = (shape.is_free_text and _NAMES_ITSELF.search(words(shape.name))) or re.search(
        "@|://", str(shape.given)
    )
    if shape.given and (not is_ours_to_name or rules.keys() & {"enum", "const"}):
        return shape.given[0]
    if shape.kind in ("integer", "number"):
        above = rules.get("exclusiveMinimum")
        least = rules.get("minimum", 1) + 1 if above is True else above + 1 if above else rules.get("minimum", 1)
        return min(max(least, 1), rules.get("maximum", _HUGE))
    return False if shape.kind == "boolean" else _text(shape, rng, mark)


def _text(shape: Shape, rng: random.Random, mark: str) -> str:
    rules, form = shape.rules, shape.rules.get("format", "")
    if form == "uuid":
        return str(uuid.uuid4())
    if form == "date-time":
        return f"{datetime.date.today() + datetime.timedelta(days=7)}T10:30:00Z"
    field = Control(
        ref="",
        role="textbox",
        tag="input",
        name=words(shape.name),
        type=_INPUT_TYPES.get(form, ""),
        pattern=str(rules.get("pattern", "")),
        min_length=min(int(rules.get("minLength", 0)), 1000),
        max_length=int(rules.get("maxLength", 0)),
    )
    return valid_value(field, rng, mark, [])


def oddities(shape: Shape, rng: random.Random) -> Iterator[tuple[str, Any]]:
    """Each with its name, the most telling first."""
    rules = shape.rules
    yield from ((f"the choice {one}", one) for one in rules.get("enum", [])[:6])
    if shape.kind in ("integer", "number"):
        yield from (
            ("zero", 0),
            ("a negative number", -1),
            ("a text", "text"),
            ("a huge number", _HUGE),
            ("a fraction", 1.5),
        )
        for bound, beyond in (("minimum", -1), ("maximum", 1)):
            if bound in rules:
                yield from ((f"its {bound}", rules[bound]), (f"a number past its {bound}", rules[bound] + beyond))
    elif shape.kind == "string":
        yield "an empty text", ""
        for name, kind in _ODD_TEXT.items():
            yield name, odd_value(Control(ref="", role="textbox"), kind, rng)
        yield from (("a long text", "w" * 5000), ("a number", 7), ("spaces", "   "), ("a NUL character", "a\0b"))
        if 0 < rules.get("maxLength", 0) < 5000:
            yield "its longest text", "w" * int(rules["maxLength"])
        if str(rules.get("format")).startswith("date"):
            yield "a day that does not exist", "2031-02-30" + "T10:30:00Z" * (rules["format"] != "date")
    elif shape.kind == "boolean":
        yield from (("true", True), ("a text", "maybe"))
    else:
        yield from (("nothing in it", [] if shape.kind == "array" else {}), ("a text", "text"), ("a null item", [None]))
    yield "null", None
