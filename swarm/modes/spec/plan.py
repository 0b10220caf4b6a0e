"""plan-tests: a file for each scenario, where the project keeps its tests. None that exists is ever taken."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from swarm.modes.spec import project
from swarm.modes.spec.analyze import project_context
from swarm.modes.spec.documents import Plan
from swarm.modes.spec.job import PLAN_FILE
from swarm.modes.spec.stage import Done, ForReview, Reply, Stage, consult
from swarm.modes.spec.workspace import Workspace, read_output, workspaces
from swarm.records.text import counted
from swarm.records.userfiles import is_inside
from swarm.records.usertext import slug

_TASK = """<work> gives a test file for each scenario. Change the paths only where the project's conventions ask for it.
Answer {"files": {"each scenario's slug": "its path"}}."""
_NAMES = {
    "playwright": (r"[\w.-]+\.(spec|test)\.ts", "NAME.spec.ts"),
    "pytest": (r"(test_\w+|\w+_test)\.py", "test_NAME.py"),
}


class _Files(Reply):
    files: dict[str, str] = Field(default_factory=dict)


class PlanTests(Stage):
    async def work(self, notes: Sequence[str]) -> None:
        spec, plan = self.job.spec, self._by_rule()
        if self.job.asker:
            data = {"project": project_context(), "work": _listed(plan), "notes": "\n".join(notes)}
            plan = Plan(files=(await consult(self.job, self.task, _TASK, data, _Files)).files, by_model=True)
        self.job.workspace.write(PLAN_FILE, plan, "test-plan", spec=spec)

    def faults(self) -> list[str]:
        files, slugs = self.job.plan.files, [scenario.slug for scenario in self.job.spec.scenarios]
        if sorted(files) != sorted(slugs) or len({path.casefold() for path in files.values()}) < len(files):
            return [f"each of these needs a file of its own, and nothing else does: {', '.join(slugs)}"]
        problems = [misplaced(path, self.job.workspace) for path in files.values()]
        problems += [f"{path} is taken" for path in files.values() if self._is_taken(Path(path))]
        return list(filter(None, problems))

    def for_review(self) -> ForReview | None:
        if not (plan := self.job.plan).by_model:
            return None
        data = {"project": project_context(), "work": _listed(plan)}
        return ForReview("Do these paths follow the project's conventions?", data)

    def done(self) -> Done:
        files = self.job.plan.files.values()
        folders = dict.fromkeys(f"{Path(path).parent}/" for path in files)
        return Done(f"{counted(len(files), 'file')} in {', '.join(folders)}")

    def _by_rule(self) -> Plan:
        spec = self.job.spec
        for number in itertools.count(1):
            feature, files = slug(spec.feature, "spec") + f"-{number}" * (number > 1), {}
            for each in spec.scenarios:
                name = project.file_name(self.job.workspace.runner, feature, each.slug)
                files[each.slug] = (project.tests_folder() / feature / name).as_posix()
            if not any(self._is_taken(Path(path)) for path in files.values()):
                break
        return Plan(files=files)

    def _is_taken(self, path: Path) -> bool:
        """Also by a workspace that has stopped before it wrote its tests."""
        plans = [folder / PLAN_FILE for folder in workspaces() if folder.name != self.job.workspace.id]
        planned = any(f'"{path.as_posix()}"' in read_output(plan) for plan in plans if plan.is_file())
        return planned or path.exists() or path.is_symlink()


def misplaced(path: str, workspace: Workspace) -> str:
    pattern, example = _NAMES[workspace.runner]
    folder = project.tests_folder()
    is_named = len(path) < 250 and re.fullmatch(rf"(\w[\w.-]*/)*{pattern}", path, re.ASCII)
    return "" if is_named and is_inside(folder, Path(path)) else f"{path} is not a {example} inside {folder}/"


def _listed(plan: Plan) -> str:
    return "\n".join(f"{name}: {path}" for name, path in plan.files.items())
