"""Starting a workspace or picking one up. Bad input is refused before anything is written or sent."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from swarm.journeys.placeholders import login_secrets
from swarm.modes.spec import project
from swarm.modes.spec.documents import Runner
from swarm.modes.spec.ingest import keep_source
from swarm.modes.spec.job import Job
from swarm.modes.spec.pipeline import take_answer
from swarm.modes.spec.reading import read_spec, source_of
from swarm.modes.spec.runner import runner_command
from swarm.modes.spec.workspace import DEBUG, ROOT, Task, Workspace, workspaces
from swarm.records.base import InputError
from swarm.records.console import Console
from swarm.records.run import Run
from swarm.records.text import counted
from swarm.rounds.prepare import prepare_run

_KEPT_FLAGS = ("config", "model", "rps_cap", "read_only", "address")


def new_workspace(given: str, url: str | None, runner: Runner, flags: dict[str, Any]) -> tuple[Workspace, Run]:
    if not (url := url or project.base_url()):
        raise InputError("Give the app's address with --base-url, or as baseURL in playwright.config.ts.")
    run = _prepared(url, flags)
    source = source_of(given, login_secrets(run))
    spec = read_spec(source, login_secrets(run))
    runner_command(runner)
    workspace = Workspace.create(spec.feature, run.url, runner, _kept(flags))
    keep_source(workspace, source)
    workspace.save()
    return workspace, run


def resumed_workspace(name: str, url: str | None, flags: dict[str, Any], console: Console) -> tuple[Workspace, Run]:
    workspace = _chosen(name, console)
    flags = _kept(workspace.flags) | {key: value for key, value in flags.items() if value is not None}
    run = _prepared(url or workspace.url, flags)
    runner_command(workspace.runner)
    workspace.url, workspace.flags = run.url, _kept(flags)
    return workspace, run


def take_answers(job: Job, answers: Sequence[str]) -> None:
    """A question that is left unanswered is dropped: it is asked again if it still stands."""
    workspace = job.workspace
    for about, question in workspace.questions.items():
        take_answer(job, about, question.answer)
    unanswered = [about for about, question in workspace.questions.items() if not question.answer]
    if len(answers) > len(unanswered):
        raise InputError(f"{workspace.id} has {counted(len(unanswered), 'open question')}. Give no more --answer.")
    for about, answer in zip(unanswered, answers, strict=False):
        take_answer(job, about, answer)
    workspace.questions = {about: question for about, question in workspace.questions.items() if question.answer}
    workspace.save()


def chosen_task(workspace: Workspace, typed: str) -> Task:
    pending = [task for task in workspace.ordered if not workspace.tasks[task] and task.stage != DEBUG]
    ready = [task for task in pending if not any(task.needs(other) for other in pending)]
    wanted = Task(*(part.strip() for part in typed.lower().split(":", 1)))
    if wanted not in ready:
        raise InputError(f"--stage takes a stage that is pending and ready: {', '.join(map(str, ready)) or 'none is'}.")
    return wanted


def _prepared(url: str, flags: dict[str, Any]) -> Run:
    settings = {key: value for key, value in flags.items() if key != "config"} | {"no_issues": True}
    return prepare_run(url, Path(flags["config"]) if flags.get("config") else None, settings, os.environ)


def _kept(flags: dict[str, Any]) -> dict[str, Any]:
    return {key: str(flags[key]) for key in _KEPT_FLAGS if flags.get(key) is not None}


def _chosen(name: str, console: Console) -> Workspace:
    if not (folders := workspaces()):
        raise InputError(f"There is no workspace in {ROOT}/. Start one with: swarm spec FILE --base-url URL")
    if name != "last":
        if named := next((folder for folder in folders if folder.name == Path(name).name), None):
            return Workspace.load(named)
        raise InputError(f"There is no workspace {name}. The latest are: {', '.join(f.name for f in folders[-5:])}.")
    known = []
    for folder in reversed(folders):
        try:
            known.append(Workspace.load(folder))
        except InputError as error:
            console.tell(str(error))
    if not known:
        raise InputError("No workspace can be resumed. Start one with: swarm spec FILE --base-url URL")
    listed = [f"{each.id}  {each.percent}% done" for each in known]
    choice = console.choose("Which workspace? Enter takes the first.", listed) if len(known) > 1 else None
    if choice is None:
        console.tell("\n".join(listed))
    elif choice and isinstance(choice, str):
        return _chosen(choice, console)
    workspace = known[choice if isinstance(choice, int) else 0]
    console.tell(f"Resuming {workspace.id}.")
    return workspace
