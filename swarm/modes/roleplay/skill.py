"""A SKILL.md as the blocks that the analysis reads."""

import re
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from swarm.records.usertext import read_text

MAX_SKILL_BYTES = 128 * 1024
_SHELLS = ("sh", "bash", "shell", "console")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?\n)?---[ \t]*(\n|\Z)", re.DOTALL)


class Block(NamedTuple):
    kind: Literal["heading", "text", "code"]
    line: int
    text: str
    # A heading's level, or how many lists the text is inside.
    depth: int = 0
    links: tuple[str, ...] = ()
    # Its `code spans`.
    spans: tuple[str, ...] = ()
    is_shell: bool = False


class Document(NamedTuple):
    file: Path
    text: str
    front_matter: str
    blocks: list[Block]

    def declares(self, key: str) -> str:
        # By line: agents accept front matter that is not valid YAML, such as a description with a colon.
        found = re.search(rf"^{key}:(.*(?:\n[ \t-].*)*)", self.front_matter, re.MULTILINE | re.IGNORECASE)
        return " ".join(found[1].split()).strip(">|-\"' ") if found else ""


def read_document(file: Path) -> Document:
    text = read_text(file, MAX_SKILL_BYTES)
    front = match[0] if (match := _FRONT_MATTER.match(text)) else ""
    tokens = MarkdownIt().enable("table").parse("\n" * front.count("\n") + text[len(front) :])
    blocks, depth = [], 0
    for number, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 0
        if token.type.startswith("list_item"):
            depth += token.nesting
        elif token.type in ("fence", "code_block"):
            blocks.append(Block("code", line, token.content, depth, is_shell=token.info.strip().lower() in _SHELLS))
        elif token.type == "inline" and tokens[number - 1].type == "heading_open":
            blocks.append(_prose(token, line, int(tokens[number - 1].tag[1]))._replace(kind="heading"))
        elif token.type == "inline":
            blocks.append(_prose(token, line, depth))
    return Document(file, text, front, blocks)


def _prose(token: Token, line: int, depth: int) -> Block:
    parts = token.children or []
    text = "".join(" " if part.type.endswith("break") else part.content for part in parts)
    links = tuple(unquote(str(address)) for part in parts if (address := part.attrGet("href") or part.attrGet("src")))
    spans = tuple(part.content for part in parts if part.type == "code_inline")
    return Block("text", line, text, depth, links, spans)
