"""One test of one skill, from choosing the profile to the report."""

from pathlib import Path

from swarm.llm.asker import Asker, NoAnswer
from swarm.modes.roleplay.analysis import analyse
from swarm.modes.roleplay.casting import choose, invent_agent, offer_to_save, with_use_case
from swarm.modes.roleplay.debrief import assess, interview
from swarm.modes.roleplay.paths import REPORTS, confined
from swarm.modes.roleplay.play import Play
from swarm.modes.roleplay.report import Trial, Verdict, write_report
from swarm.modes.roleplay.scratch import Scratch
from swarm.modes.roleplay.skill import read_document
from swarm.records.console import Console
from swarm.records.text import counted


async def try_skill(workspace: Path, typed: str, asker: Asker | None, console: Console) -> Verdict:
    # Refused now, before a model is paid for a report that could not be written.
    confined(workspace, REPORTS)
    profile = choose(workspace, typed, console)
    skill = read_document(profile.skill)
    trial = Trial(profile, analysis := analyse(workspace, skill))
    sizes = counted(len(analysis.phases), "phase"), counted(len(analysis.decisions), "decision point")
    console.tell(f"{profile.skill.relative_to(workspace)}: {', '.join(sizes)}")
    blocker = next((problem for problem in analysis.problems if problem.severity == "blocking"), None)
    if not asker:
        trial.not_played = "no model is set (give one with --model)"
    elif blocker and not console.confirms(f"{blocker.place}: {blocker.text} Play the skill anyway?"):
        trial.not_played = "the skill has a blocking problem"
    else:
        scratch = Scratch(workspace, profile.skill.parent)
        try:
            with scratch.cleaned_up():
                await _play(trial, skill.text, asker, scratch, console)
        except NoAnswer as reason:
            trial.broke_off = f"the model gave no usable answer ({reason})"
        trial.ledger = {str(path.relative_to(workspace)): path in scratch.deleted for path in scratch.ledger}
    _sum_up(trial, write_report(workspace, trial).relative_to(workspace), console)
    if not profile.file and trial.profile.agent:
        offer_to_save(workspace, trial.profile, trial.profile.agent, console)
    return trial.verdict


async def _play(trial: Trial, skill: str, asker: Asker, scratch: Scratch, console: Console) -> None:
    if not trial.profile.use_case:
        trial.profile = await with_use_case(asker, trial.profile, skill, console)
    use_case = trial.profile.use_case
    console.tell(f"Playing: {use_case}")
    agent = trial.profile.agent or await invent_agent(asker, use_case)
    trial.profile = trial.profile._replace(agent=agent)
    await Play(asker, trial.analysis, scratch, trial.trace).run(skill, agent, use_case)
    trial.interview = await interview(asker, agent, use_case, trial.trace)
    trial.assessment = await assess(asker, skill, trial.profile, trial.trace)


def _sum_up(trial: Trial, report: Path, console: Console) -> None:
    if trial.not_played:
        console.tell(f"Only the structure was checked: {trial.not_played}.")
    if trial.broke_off:
        console.tell(f"The role-play broke off: {trial.broke_off}.")
    for entry in trial.trace.of("cap"):
        console.tell(entry.text)
    for path, deleted in trial.ledger.items():
        console.tell(f"{'Deleted' if deleted else 'Could not delete'} {path}")
    for issue in trial.critical:
        console.tell(f"Critical: {issue}")
    console.tell(f"Verdict: {trial.verdict}\nReport: {report}")
