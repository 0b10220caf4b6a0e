"""One test of one skill, from choosing the profile to the report."""

from pathlib import Path

from swarm.llm.asker import Asker, NoAnswer
from swarm.modes.roleplay.analysis import analyse
from swarm.modes.roleplay.choosing import choose, invent_agent, offer_to_save, with_use_case
from swarm.modes.roleplay.debrief import assess, interview
from swarm.modes.roleplay.mending import review_and_fix
from swarm.modes.roleplay.paths import REPORTS, confined
from swarm.modes.roleplay.play import Play
from swarm.modes.roleplay.profile import Agent, Profile
from swarm.modes.roleplay.report import SkillTest, Verdict, write_report
from swarm.modes.roleplay.scratch import Scratch
from swarm.modes.roleplay.skill import read_document
from swarm.records.console import Console
from swarm.records.text import counted


async def try_skill(workspace: Path, typed: str, asker: Asker | None, console: Console) -> Verdict:
    """The worst verdict since the skill was last edited."""
    # Refused now, before a model is paid for a report that could not be written.
    confined(workspace, REPORTS)
    test = await _test(workspace, choose(workspace, typed, console), asker, console)
    verdicts = {test.verdict}
    while asker and test.assessment:
        is_edited, notes = False, [*test.critical, *(text for _, text in test.suggestions)]
        if notes and console.confirms(f"Review edits to {test.profile.skill.relative_to(workspace)}?"):
            is_edited = await review_and_fix(asker, test.profile.skill, notes, console)
        if not console.confirms("Play it again with another persona?"):
            break
        profile = test.profile._replace(agent=None, file=None)
        test = await _test(workspace, profile, asker, console, unlike=test.profile.agent)
        verdicts = {test.verdict} if is_edited else verdicts | {test.verdict}
    return "fail" if "fail" in verdicts else "incomplete" if "incomplete" in verdicts else "pass"


async def _test(
    workspace: Path, profile: Profile, asker: Asker | None, console: Console, unlike: Agent | None = None
) -> SkillTest:
    skill = read_document(profile.skill)
    test = SkillTest(profile, analysis := analyse(workspace, skill))
    sizes = counted(len(analysis.phases), "phase"), counted(len(analysis.decisions), "decision point")
    console.tell(f"{profile.skill.relative_to(workspace)}: {', '.join(sizes)}")
    blocker = next((problem for problem in analysis.problems if problem.severity == "blocking"), None)
    if not asker:
        test.not_played = "no model is set (give one with --model)"
    elif blocker and not console.confirms(f"{blocker.place}: {blocker.text} Play the skill anyway?"):
        test.not_played = "the skill has a blocking problem"
    else:
        scratch = Scratch(workspace, profile.skill.parent)
        try:
            with scratch.cleaned_up():
                await _play(test, skill.text, asker, scratch, console, unlike)
        except NoAnswer as reason:
            test.broke_off = f"the model gave no usable answer ({reason})"
        test.ledger = {str(path.relative_to(workspace)): path in scratch.deleted for path in scratch.ledger}
    _sum_up(test, write_report(workspace, test).relative_to(workspace), console)
    if not profile.file and test.profile.agent:
        offer_to_save(workspace, test.profile, test.profile.agent, console)
    return test


async def _play(
    test: SkillTest, skill: str, asker: Asker, scratch: Scratch, console: Console, unlike: Agent | None
) -> None:
    if not test.profile.use_case:
        test.profile = await with_use_case(asker, test.profile, skill, console)
    use_case = test.profile.use_case
    console.tell(f"Playing: {use_case}")
    agent = test.profile.agent or await invent_agent(asker, use_case, unlike)
    test.profile = test.profile._replace(agent=agent)
    await Play(asker, test.analysis, scratch, test.trace).run(skill, agent, use_case)
    test.interview = await interview(asker, agent, use_case, test.trace)
    test.assessment = await assess(asker, skill, test.profile, test.analysis.decisions, test.trace, test.interview)


def _sum_up(test: SkillTest, report: Path, console: Console) -> None:
    if test.not_played:
        console.tell(f"Only the structure was checked: {test.not_played}.")
    if test.broke_off:
        console.tell(f"The role-play broke off: {test.broke_off}.")
    for entry in test.trace.of("cap"):
        console.tell(entry.text)
    for path, deleted in test.ledger.items():
        console.tell(f"{'Deleted' if deleted else 'Could not delete'} {path}")
    for issue in test.critical:
        console.tell(f"Critical: {issue}")
    console.tell(f"Verdict: {test.verdict}\nReport: {report}")
