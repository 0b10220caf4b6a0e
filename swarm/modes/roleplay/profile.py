"""A profile: who tries which skill, for what, and what they should get."""

import difflib
import re
from pathlib import Path
from typing import NamedTuple

from swarm.modes.roleplay.paths import SKILL_FOLDERS, find_skill
from swarm.records.base import InputError
from swarm.records.text import one_line
from swarm.records.usertext import read_text

MAX_PROFILE_BYTES = 64 * 1024
LEVELS = ("Beginner", "Intermediate", "Expert")
_OF_AGENT = ("Background", "Experience Level", "Decision Tendencies", "Quirks")
_HEADINGS = {name.lower(): name for name in ("Target Type", "Target", "Use Case", "Expected Outcome", "Agent")}
_HEADINGS |= {name.lower(): name for name in _OF_AGENT}
_HEADING = re.compile(r"\s*(#{1,6})(.*)")


class NotOfASkill(InputError):
    """The profile is for a feature, or for something else that is not a skill."""


class Agent(NamedTuple):
    background: str
    experience_level: str
    decision_tendencies: str
    quirks: str

    def sections(self) -> str:
        return "\n".join(f"### {heading}\n\n{text}\n" for heading, text in zip(_OF_AGENT, self, strict=True) if text)


class Profile(NamedTuple):
    skill: Path
    use_case: str
    expected_outcome: str
    agent: Agent | None = None
    # None for an ephemeral one.
    file: Path | None = None


def read_profile(workspace: Path, file: Path) -> Profile:
    shown = file.relative_to(workspace)
    sections = _sections(read_text(file, MAX_PROFILE_BYTES), shown)
    kind, target = _word(sections.get("Target Type", "")).lower(), _word(sections.get("Target", ""))
    if kind not in ("", "skill"):
        raise NotOfASkill(f"{shown} has the Target Type {one_line(kind, 40)!r}. Role-play tests the type `skill` only.")
    for heading in ("Target", "Use Case", "Expected Outcome"):
        if not sections.get(heading):
            raise InputError(f"{shown} needs a `## {heading}` heading, with text on the lines below it.")
    try:
        skill = find_skill(workspace, target)
    except InputError as refusal:
        raise InputError(f"{shown}, Target: {refusal}") from None
    if not skill:
        raise (InputError if kind else NotOfASkill)(
            f"{shown}: the Target {one_line(target, 80)!r} is not a skill. "
            f"Name a folder of {' or '.join(SKILL_FOLDERS)} that holds a SKILL.md."
        )
    return Profile(skill, sections["Use Case"], sections["Expected Outcome"], _agent(sections, shown), file)


def profile_text(stem: str, profile: Profile, agent: Agent) -> str:
    def body(text: str) -> str:
        # A model's words must not start a section.
        return one_line(text, 4000).lstrip("#`~ ")

    return (
        f"# {stem}\n\n## Target Type\n\nskill\n\n## Target\n\n{profile.skill.parent.name}\n\n"
        f"## Use Case\n\n{body(profile.use_case)}\n\n## Expected Outcome\n\n{body(profile.expected_outcome)}\n\n"
        f"## Agent\n\n{Agent(*map(body, agent)).sections()}"
    )


def _sections(text: str, shown: Path) -> dict[str, str]:
    sections: dict[str, list[str]] = {}
    current: list[str] = []
    in_fence = False
    for number, line in enumerate(text.split("\n"), 1):
        in_fence ^= line.lstrip().startswith(("```", "~~~"))
        heading = None if in_fence else _HEADING.fullmatch(line)
        title, _, rest = (heading[2] if heading else "").partition(":")
        title = " ".join(title.strip("#*_ \t").lower().split())
        if name := _HEADINGS.get(title):
            if name in sections:
                raise InputError(f"{shown}, line {number}: the heading {name} is given twice. Keep one.")
            current = sections[name] = [rest.lstrip("*")]
        elif meant := difflib.get_close_matches(title, list(_HEADINGS), n=1, cutoff=0.85):
            raise InputError(f"{shown}, line {number}: unknown heading. Did you mean {_HEADINGS[meant[0]]!r}?")
        elif heading and heading[1] == "##":
            current = []
        else:
            current.append(line.rstrip())
    return {name: "\n".join(lines).strip() for name, lines in sections.items()}


def _word(text: str) -> str:
    return text.strip("`*\"'“”‘’ \t\n").removeprefix("- ").rstrip(".")


def _agent(sections: dict[str, str], shown: Path) -> Agent | None:
    agent = Agent(*(sections.get(heading, "") for heading in _OF_AGENT))
    agent = agent._replace(background=f"{sections.get('Agent', '')}\n{agent.background}".strip())
    level = _word(agent.experience_level).capitalize()
    if level and not level.startswith(LEVELS):
        raise InputError(f"{shown}: the Experience Level must be one of {', '.join(LEVELS)}.")
    return agent._replace(experience_level=level) if any(agent) else None
