"""A request to an API in a form that can be sent again, and the answer that it got."""

import json
import re
import shlex
from typing import Any, Literal, NamedTuple

from pydantic import Field

from swarm.records.base import Record

# Stands in a URL for the id of a record that an earlier call made.
PLACEHOLDER = re.compile(r"\{(ID_\d+)\}")
PADDING = re.compile("(w{200,})")
WRONG_SECRET = "not-the-secret"
Pointer = tuple[str | int, ...]
# The comparison that a call completes.
Question = Literal[
    "", "repeated_read", "side_effect", "same_key", "repeated_put", "no_login", "foreign_read", "foreign_write",
    "reworded_read", "reworded_write",
]  # fmt: skip
Whose = Literal["own", "other", "none", "wrong"]
Expectation = Literal["success", "arrival", "answer"]
# The statuses after which a call shows nothing, either way. With "arrival" it must have got to the operation's code.
ASTRAY: dict[Expectation, tuple[int, ...]] = {"arrival": (401, 403, 404, 405, 410, 429), "answer": (429,)}


class Key(Record):
    """A header that proves who is calling, without its secret."""

    header: str
    env: str
    # What comes before the secret. For basic auth it is `username:`, and both are encoded.
    prefix: str = ""
    is_basic: bool = False


class Call(Record):
    """Its URL is the value of the action that holds it."""

    method: str
    # As the description spells it, with its base path.
    path: str
    headers: dict[str, str] = Field(default_factory=dict)
    body: str | None = None
    session: Whose = "own"
    keys: tuple[Key, ...] = ()
    # Where its answer holds the ids that later calls use. An empty pointer is the end of the Location header.
    keeps: dict[str, Pointer] = Field(default_factory=dict)
    # The record that it acts on is one that the swarm made.
    ours: bool = False
    expects: Expectation = "success"
    asks: Question = ""
    # How it differs from a plain request.
    oddity: str = ""

    def __hash__(self) -> int:
        # Plans are keys, and dicts have no hash.
        return hash((self.method, self.path, self.body))

    @property
    def operation(self) -> str:
        return f"{self.method} {self.path}"

    def went_astray(self, status: int) -> bool:
        return not 200 <= status < 300 if self.expects == "success" else status in (0, *ASTRAY[self.expects])

    def curl(self, url: str) -> str:
        """A shell line. Secrets come from their variables, and ids that it keeps go into others."""
        method = {"GET": [], "HEAD": ["-I"]}.get(self.method, ["-X", self.method])
        parts = ["curl", "-s" if self.keeps else "-i", *method, _quoted(url), *self._login()]
        parts += [f"-H {shlex.quote(f'{name}: {value}')}" for name, value in self.headers.items()]
        line = " ".join(parts + ([] if self.body is None else ["--data-raw", _quoted(self.body)]))
        if not self.keeps:
            return line
        if not all(self.keeps.values()):
            return f"{next(iter(self.keeps))}=$(basename \"$({line} -o /dev/null -w '%header{{location}}')\")"
        paths = ("".join(f"[{json.dumps(key)}]" for key in pointer) for pointer in self.keeps.values())
        reads = (f'{n}=$(echo "$MADE" | jq -r {shlex.quote(f".{p}")})' for n, p in zip(self.keeps, paths, strict=True))
        return "; ".join([f"MADE=$({line})", *reads])

    def _login(self) -> list[str]:
        def value(key: Key) -> str:
            return WRONG_SECRET if self.session == "wrong" else f'"${{{re.sub(r"[^A-Za-z0-9_]", "_", key.env)}}}"'

        return [
            f"-u {shlex.quote(key.prefix)}{value(key)}"
            if key.is_basic
            else f"-H {shlex.quote(f'{key.header}: {key.prefix}')}{value(key)}"
            for key in self.keys
        ]


def _quoted(text: str) -> str:
    def piece(part: str) -> str:
        if PADDING.fullmatch(part):
            return f"\"$(printf 'w%.0s' $(seq {len(part)}))\""
        return f'"${part}"' if PLACEHOLDER.fullmatch(part) else shlex.quote(part)

    return "".join(piece(part) for part in re.split(r"(\{ID_\d+\}|w{200,})", text) if part) or "''"


class Mismatch(NamedTuple):
    """Where an answer departs from the description."""

    # The rule's place in the description, the same for every operation that shares it.
    rule: str
    # The value's place in the answer, with `*` for any item of a list.
    place: tuple[str, ...]
    message: str
    # What the exported test validates against, and the draft of JSON Schema that it is in.
    schema: Any
    draft: str


class Answer(NamedTuple):
    call: Call
    url: str
    at_ms: int
    # 0 when none came, or the call was not sent; `failure` then says why.
    status: int = 0
    failure: str = ""
    text: str = ""
    # The body, if it is JSON.
    data: Any = None
    location: str = ""
    is_html: bool = False
    # It is a 5xx that the description or a Retry-After header announces.
    excused: bool = False
    # The statuses that the description gives, if this one is a success that it does not.
    promised: tuple[str, ...] = ()
    # It calls itself JSON, and is not.
    is_garbled: bool = False
    mismatches: tuple[Mismatch, ...] = ()

    @property
    def ok(self) -> bool:
        # A web app answers any unknown path with its front page.
        return 200 <= self.status < 300 and not self.is_html
