"""The files that a skill names: its own, which must exist, and the user's, which it should check for."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from swarm.modes.roleplay.skill import Block, Document, read_document
from swarm.records.base import InputError
from swarm.records.userfiles import is_inside

MAX_DOCUMENTS = 30
_PATH = re.compile(r"(?:[\w.~<>{}$*-]*/)+[\w.<>{}*-]+\.\w{1,8}|[\w<>{}*-]+\.(?:md|json|ya?ml|toml|txt|csv)")
_PLACEHOLDER = re.compile(r"[<>{}$*]|\.\.\.|path/to/")
_BUNDLED = re.compile(r"(\./)?(references?|scripts|assets|templates|resources)/")
_OPTIONAL = re.compile(r"\bexamples?\b|\be\.g\.|\bsuch as\b|\bfor instance\b|\boptional", re.IGNORECASE)
_EXAMPLES = re.compile(r"^\W*examples?\b[^.]*:\W*$|\b(examples?|e\.g\.|for instance|such as)\W*:\W*$", re.IGNORECASE)
_CHECKS = re.compile(r"\b(exists?|missing|present|absent|not found|available|if there is|if any)\b", re.IGNORECASE)
_WRITES = re.compile(r"\b(writ|creat|sav|generat|produc|output|append|stor|emit)\w*\b", re.IGNORECASE)
_READS = re.compile(r"\b(read|load|open|see|follow|consult|run|use|using|from|per)\b", re.IGNORECASE)


class Reference(NamedTuple):
    source: Path
    line: int
    path: str
    state: Literal["found", "broken", "outside", "output", "unchecked", "checked", "unread"]


def references(workspace: Path, skill: Document) -> list[Reference]:
    """Those of SKILL.md, and of the skill's own Markdown files that it leads to."""
    documents = [skill]
    found: dict[tuple[str, str], Reference] = {}
    outputs = {path for block in skill.blocks for path in _paths(block) if _is_written(block, path)}
    for document in documents:
        for block, path in ((each, path) for each in document.blocks for path in _paths(each)):
            places = [folder / path for folder in (document.file.parent, skill.file.parent, workspace)]
            inside = [place for place in places if is_inside(workspace, place)]
            file = next((Path(os.path.realpath(place)) for place in inside if os.path.exists(place)), None)
            reference = Reference(document.file, block.line, path, "found")
            if path in outputs and not (file and is_inside(skill.file.parent, file)):
                reference = reference._replace(state="output")
            elif not file and (places[0] not in inside or path.startswith("~")):
                reference = reference._replace(state="outside")
            elif not file:
                reference = reference._replace(state=_when_missing(document, block, path))
            elif file.suffix == ".md" and file.is_file() and is_inside(skill.file.parent, file):
                is_new = not any(file.samefile(each.file) for each in documents)
                if is_new and len(documents) < MAX_DOCUMENTS:
                    try:
                        documents.append(read_document(file))
                    except InputError:
                        reference = reference._replace(state="unread")
            if (path, "broken") not in found:
                found.setdefault((path, reference.state), reference)
    return list(found.values())


def _when_missing(document: Document, block: Block, path: str) -> Literal["broken", "unchecked", "checked"]:
    is_guarded = any(_CHECKS.search(other.text) for other in document.blocks if path in other.text or other is block)
    if is_guarded or _PLACEHOLDER.search(path) or _OPTIONAL.search(block.text) or _is_an_example(document, block):
        return "checked"
    if path in _links(block) or (_BUNDLED.match(path) and block.kind != "code"):
        return "broken"
    # A command may be for the user's own project, unless the skill comes with that folder.
    if _BUNDLED.match(path) and (document.file.parent / path).parent.is_dir():
        return "broken"
    return "unchecked" if block.kind == "text" and _READS.search(block.text) else "checked"


def _is_an_example(document: Document, block: Block) -> bool:
    """Whether it is in a list that a line such as "Example:" leads into."""
    depth = block.depth if block.kind != "heading" else 0
    for above in reversed(document.blocks[: document.blocks.index(block)]):
        if depth and (above.kind == "heading" or above.depth < depth):
            if _EXAMPLES.search(above.text):
                return True
            depth = 0 if above.kind == "heading" else above.depth
    return False


def _links(block: Block) -> list[str]:
    local = (re.split("[#?]", link)[0] for link in block.links if not re.match(r"[a-zA-Z][\w+.-]*:|/", link))
    return [link for link in local if re.search(r"[./]", link) and link.isprintable()]


def _paths(block: Block) -> Iterator[str]:
    yield from _links(block)
    commands = [block.text] if block.is_shell else []
    named = [word for text in (*block.spans, *commands) for word in text.split()]
    if block.kind == "text":
        named += [word.rstrip(".,;:)") for word in block.text.split() if _BUNDLED.match(word)]
    yield from (word for word in named if len(word) < 250 and _PATH.fullmatch(word))


def _is_written(block: Block, path: str) -> bool:
    """Whether the last verb before the path is one of writing."""
    before = block.text.partition(path)[0][-200:]
    if block.kind == "code":
        return before.rstrip().endswith((">", "-o", "--output"))
    verbs = list(_WRITES.finditer(before))
    return bool(verbs) and path not in _links(block) and not _READS.search(before[verbs[-1].end() :])
