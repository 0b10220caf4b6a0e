"""What a test found, its verdict and its report."""

import datetime
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from swarm.modes.roleplay.analysis import Analysis
from swarm.modes.roleplay.debrief import QUESTIONS, Assessment, Interview
from swarm.modes.roleplay.paths import REPORTS, confined, write_new
from swarm.modes.roleplay.play import Trace
from swarm.modes.roleplay.profile import Profile
from swarm.records.secrets import Masker
from swarm.records.text import counted
from swarm.records.usertext import slug
from swarm.reports.markdown import template

Verdict = Literal["pass", "fail", "incomplete"]
_IMPACTS = ("blocking", "high", "medium", "low")


@dataclass
class SkillTest:
    profile: Profile
    analysis: Analysis
    trace: Trace = field(default_factory=Trace)
    interview: Interview | None = None
    assessment: Assessment | None = None
    # Why nothing was played, or why the play broke off.
    not_played: str = ""
    broke_off: str = ""
    # Each path of the ledger, and whether the clean-up deleted it.
    ledger: dict[str, bool] = field(default_factory=dict)

    @property
    def critical(self) -> list[str]:
        issues = [f"{each.place}: {each.text}" for each in self.analysis.problems if each.is_critical]
        if self.assessment and self.assessment.blames_skill:
            issues.append(f"The outcome was missed (model-labelled): {self.assessment.defect}")
        return issues

    @property
    def suggestions(self) -> list[tuple[str, str]]:
        """With their impact, the greatest first."""
        found = [(str(each.severity), f"{each.place}: {each.remedy}") for each in self.analysis.problems]
        if self.assessment:
            found += [(each.impact, f"{each.text} (model-labelled)") for each in self.assessment.suggestions]
        return sorted(found, key=lambda suggestion: _IMPACTS.index(suggestion[0]))

    @property
    def verdict(self) -> Verdict:
        return "fail" if self.critical else "incomplete" if self.broke_off else "pass"


def write_report(workspace: Path, test: SkillTest) -> Path:
    name, now, profile = test.profile.skill.parent.name, datetime.datetime.now(), test.profile
    text = template("report.md.j2", "swarm.modes.roleplay").render(
        vars(test),
        test=test,
        name=name,
        date=f"{now:%Y-%m-%d %H:%M:%S}",
        profile_name=profile.file.relative_to(workspace) if profile.file else "ephemeral",
        questions=QUESTIONS,
        outputs=_validated(test),
        suggestions=test.suggestions,
        chosen={each.decision: each.option for each in test.assessment.choices} if test.assessment else {},
    )
    while True:
        file = confined(workspace, f"{REPORTS}/{slug(name, 'skill')}-{now:%Y%m%d-%H%M%S}.md")
        if write_new(file, Masker(()).text(text)):
            return file
        now += datetime.timedelta(seconds=1)


def _validated(test: SkillTest) -> list[tuple[str, str]]:
    """The files that were written, then those that the skill promises and that were not."""
    written = test.trace.outputs
    rows = [(path, _state_of(path, content)) for path, content in written.items()]
    for promised in test.analysis.outputs:
        pattern = ".*".join(map(re.escape, re.split(r"<[^>]*>|\{[^}]*\}|\*+", promised.removeprefix("./"), maxsplit=4)))
        if not any(re.search(f"{pattern}$", path) for path in written):
            rows.append((promised, "not written" if test.trace.entries else "not tested"))
    return rows


def _state_of(path: str, content: str) -> str:
    if not content.strip():
        return "written, but empty"
    try:
        if path.lower().endswith(".json"):
            json.loads(content)
    except (ValueError, RecursionError):
        return "written, but not valid JSON"
    return f"written, {counted(len(content.splitlines()), 'line')}"
