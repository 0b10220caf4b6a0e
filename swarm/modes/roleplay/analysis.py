"""What can be said of a skill from its text alone."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from swarm.modes.roleplay.references import Reference, references
from swarm.modes.roleplay.skill import MAX_SKILL_BYTES, Block, Document

_NUMBERED = re.compile(r"\W*(?:(?:phase|step|stage)\s+(\d+)|(\d+)[.):]\s)", re.IGNORECASE)
_JUMP = re.compile(r"\b(?:go|skip|return|jump|proceed|continue|back) to (?:phase|step|stage) (\d+)\b", re.IGNORECASE)
_ASKS = re.compile(
    r"\bAskUserQuestion\b|(?:^|[.,:;] |\b(?:then|and) )(?:ask|confirm with|prompt the user)\b"
    r"|\b(?:let|have) (?:the user|them) (?:choose|pick|select|decide)|\b(?:offer|present)\b.{0,40}\b(?:option|choice)s",
    re.IGNORECASE,
)
_ESCAPE = re.compile(
    r"\b(other|cancel|skip|none|neither|back|quit|exit|stop|abort|no|else|own|custom|later)\b", re.IGNORECASE
)
_SPEAKS = re.compile(r"\b(tell|show|say|summari[sz]e|report|present|explain|announce|confirm|ask|print)", re.IGNORECASE)
_NEEDS = re.compile(r"\b(requires?|prerequisites?|preconditions?|requirements|must (exist|be installed))\b", re.I)
_SERVICE = re.compile(r"\bmcp__\w+|(?<=https://)[\w.-]+\w|(?<=http://)[\w.-]+\w")
_COMMAND = re.compile(r"^(?:\$ )?([a-z][\w-]*)(?: |$)", re.MULTILINE)


class Phase(NamedTuple):
    title: str
    line: int
    blocks: list[Block]


class Decision(NamedTuple):
    line: int
    question: str
    options: list[str]


class Problem(NamedTuple):
    severity: Literal["blocking", "high", "medium", "low"]
    place: str
    text: str
    remedy: str

    @property
    def is_critical(self) -> bool:
        return self.severity in ("blocking", "high")


class Analysis(NamedTuple):
    phases: list[Phase]
    decisions: list[Decision]
    preconditions: list[str]
    outputs: list[str]
    dependencies: list[str]
    broken: list[Problem]
    # All of them, broken references included.
    problems: list[Problem]


def analyse(workspace: Path, skill: Document) -> Analysis:
    phases, decisions, named = _phases(skill), list(_decisions(skill.blocks)), references(workspace, skill)
    broken = [
        Problem("high", _place(each), f"{each.path} does not exist.", "Add the file, or correct the path.")
        for each in named
        if each.state == "broken"
    ]
    problems = [
        *_cannot_run(skill),
        *broken,
        *(problem for decision in decisions for problem in _of_choice(decision, skill.blocks)),
        *_of_files(named),
        *_abrupt(phases),
    ]
    outputs = [reference.path for reference in named if reference.state == "output"]
    return Analysis(phases, decisions, _preconditions(skill.blocks), outputs, _dependencies(skill), broken, problems)


def _phases(skill: Document) -> list[Phase]:
    """The numbered headings, else the second-level ones, else the whole skill."""
    headings = [block for block in skill.blocks if block.kind == "heading"]
    starts = [heading for heading in headings if _NUMBERED.match(heading.text)]
    level = min((heading.depth for heading in starts), default=2)
    starts = [heading for heading in starts or headings if heading.depth == level]
    phases = []
    for start in starts:
        below = skill.blocks[skill.blocks.index(start) + 1 :]
        inside = itertools.takewhile(lambda block: block.kind != "heading" or block.depth > level, below)
        phases.append(Phase(start.text, start.line, list(inside)))
    return phases or [Phase("The whole skill", 1, skill.blocks)]


def _decisions(blocks: list[Block]) -> Iterator[Decision]:
    for number, block in enumerate(blocks):
        if block.kind != "text" or not _ASKS.search(block.text):
            continue
        options = []
        for item in blocks[number + 1 : number + 50]:
            if item.kind != "text" or item.depth <= block.depth:
                break
            options += [item.text] * (item.depth == block.depth + 1)
        # A list of questions is not a choice.
        yield Decision(block.line, block.text, [] if any(option.endswith("?") for option in options) else options)


def _preconditions(blocks: list[Block]) -> list[str]:
    found, in_section = [], False
    for block in blocks:
        if block.kind == "heading":
            in_section = bool(_NEEDS.search(block.text))
        elif block.kind == "text" and (in_section or _NEEDS.search(block.text)):
            found.append(block.text)
    return found


def _dependencies(skill: Document) -> list[str]:
    scripts = [block.text for block in skill.blocks if block.is_shell]
    commands = [command for script in scripts for command in _COMMAND.findall(script)]
    tools = re.findall(r"\b[A-Z]\w+", skill.declares("allowed-tools"))
    return list(dict.fromkeys([*tools, *commands, *_SERVICE.findall(skill.text)]))


def _cannot_run(skill: Document) -> Iterator[Problem]:
    if all(block.kind == "heading" for block in skill.blocks):
        yield Problem("blocking", "SKILL.md", "The skill has no instructions.", "Write them below the front matter.")
    starts = (_NUMBERED.match(block.text) for block in skill.blocks)
    numbers = {start[1] or start[2] for start in starts if start}
    listed = set(re.findall(r"^[ \t]*(\d+)[.)] ", skill.text, re.MULTILINE))
    for block in skill.blocks if numbers else ():
        for jump in _JUMP.finditer(block.text):
            if jump[1] not in numbers | listed:
                text = f'"{jump[0]}" leads nowhere.'
                yield Problem("blocking", f"SKILL.md:{block.line}", text, "Name a phase that the skill has.")


def _of_choice(decision: Decision, blocks: list[Block]) -> Iterator[Problem]:
    if len(decision.options) < 2:
        return
    place = f"SKILL.md:{decision.line}"
    if not _ESCAPE.search(" ".join([decision.question, *decision.options])):
        yield Problem("medium", place, "This choice has no escape.", 'Offer "something else" or "cancel".')
    said = " ".join(block.text for block in blocks if block.line > decision.line).casefold()
    labels = [re.split(r": | [-–—→(]", option)[0].strip('". ') for option in decision.options]
    labels = [label for label in labels if label and not _ESCAPE.search(label)]
    forgotten = [label for label in labels if said.count(label.casefold()) < 2]
    if 0 < len(forgotten) < len(labels):
        text = f"Options are handled unevenly: nothing later speaks of {', '.join(forgotten)}."
        yield Problem("medium", place, text, "Say what follows from each option.")


def _of_files(named: list[Reference]) -> Iterator[Problem]:
    for each in named:
        if each.state == "unchecked":
            text = f"{each.path} is used with no check that it exists."
            yield Problem("medium", _place(each), text, "Say what to do when it is missing.")
        elif each.state == "unread":
            text = f"{each.path} is over {MAX_SKILL_BYTES >> 10} KiB or not UTF-8, so what it names was not checked."
            yield Problem("low", _place(each), text, "Split it, and save it as UTF-8.")
        elif each.state == "outside":
            text = f"{each.path} is outside the workspace, and was not looked at."
            yield Problem("medium", _place(each), text, "Keep what the skill needs in its folder.")


def _abrupt(phases: list[Phase]) -> Iterator[Problem]:
    for before, after in itertools.pairwise(phases):
        opens_asking = after.blocks and _ASKS.match(after.blocks[0].text)
        if opens_asking and not any(_SPEAKS.search(block.text) for block in before.blocks):
            text = (
                f'Abrupt transition: "{after.title}" opens with a question, and "{before.title}" told the user nothing.'
            )
            yield Problem("low", f"SKILL.md:{after.line}", text, "Say what was done before asking.")


def _place(reference: Reference) -> str:
    return f"{reference.source.name}:{reference.line}"
