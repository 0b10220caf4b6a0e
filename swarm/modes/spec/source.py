"""An exploration as the source of a test. Text from the spec or a page enters it as a literal, and nowhere else."""

import ast
import hashlib
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from swarm.browser.scripts import SEED_SESSION_STORAGE
from swarm.journeys.placeholders import PLACEHOLDER, UNIQUE
from swarm.modes.spec import project
from swarm.modes.spec.documents import Exploration
from swarm.modes.spec.job import Job
from swarm.proof.carried import totp_source
from swarm.proof.code import ARRIVAL_CODE, action_code, assertion_code
from swarm.proof.export import code_template, code_typed
from swarm.proof.typescript import expressions as typescript
from swarm.proof.typescript.suite import totp_source as typescript_totp_source
from swarm.records.actions import CODE, Action
from swarm.records.assertions import Move
from swarm.records.persona import Conditions
from swarm.records.text import one_line
from swarm.reports.folder import write_text

_ENDINGS = {"pytest": "py", "playwright": "ts"}
_STEP_LINE = re.compile(r"\s*(?:await test\.step\('|# )(\d+)\. ")
_UNFINISHED = (
    "The app did not allow this step when it was explored: {why}. Steps after it: {left}. "
    "When the app is mended, run swarm spec again to finish this test."
)


class _Line(NamedTuple):
    code: str
    accepts_dialog: bool = False
    opens_tab: bool = False
    # What the action set going must end first, or the next line might be true of the page as it was before.
    settles: bool = False


class _Step(NamedTuple):
    title: str
    lines: list[_Line]
    stuck: str


def write_test(job: Job, slug: str) -> None:
    shared, source = _shared_file(job, slug)
    if not os.path.lexists(shared):
        write_text(shared, source)
    write_text(Path(job.plan.files[slug]), source_of_test(job, slug))


def source_of_test(job: Job, slug: str) -> str:
    spec, exploration = job.spec, job.exploration(slug)
    scenario, uses = spec.scenario(slug), _uses(exploration, job.secrets)
    denies = any(move.assertion and move.assertion.negated for move in exploration.moves)
    steps = [
        _Step(f"{number}. {one_line(each.step.title, 200)}", _lines_of(job, each.moves, denies), each.stuck)
        for number, each in enumerate(exploration.steps, 1)
        if each.moves or each.stuck
    ]
    if exploration.login:
        uses |= {"sign_in", "settle"}
    if any(line.settles for step in steps for line in step.lines):
        uses.add("settle")
    return rendered(
        f"test.{_ENDINGS[job.workspace.runner]}.j2",
        workspace=job.workspace.id,
        feature=spec.feature,
        scenario=scenario,
        steps=steps,
        unfinished=_UNFINISHED.format(
            why=exploration.steps[-1].stuck.rstrip("."), left=len(scenario.steps) - len(exploration.steps)
        ),
        shared=_import_of(_shared_file(job, slug)[0], Path(job.plan.files[slug])),
        uses=uses,
        helpers=sorted(uses & {"secret", "sign_in"}),
        fixtures=sorted(uses & {"settle", UNIQUE}),
    )


def _shared_file(job: Job, slug: str) -> tuple[Path, str]:
    """It is named for what it holds, so specs with one login share it, and another login never replaces it."""
    is_python = job.workspace.runner == "pytest"
    logins = (job.exploration(each).login for each in (slug, *job.plan.files))
    login = next(filter(None, logins), ())
    code_source = totp_source() if is_python else typescript_totp_source()
    source = rendered(
        f"fixtures.{_ENDINGS[job.workspace.runner]}.j2",
        login=job.run.settings.login.without_values(),
        login_lines=[line for action in login for line in _action_lines(job, action, settles=action is login[-1])],
        code_source=code_source if any(action.label.startswith(CODE) for action in login) else "",
        device=Conditions().device,
        seed_session_storage=SEED_SESSION_STORAGE,
    )
    digest = hashlib.sha256(source.encode()).hexdigest()[:6]
    if is_python:
        # pytest lets a test import only what lies beside it.
        return Path(job.plan.files[slug]).with_name(f"swarm_fixtures_{digest}.py"), source
    return project.tests_folder() / f"swarm-fixtures-{digest}.ts", source


def _import_of(shared: Path, test: Path) -> str:
    if shared.suffix == ".py":
        return f".{shared.stem}" if test.with_name("__init__.py").exists() else shared.stem
    folder = Path(os.path.relpath(shared.parent, test.parent)).as_posix()
    return f"{folder}/{shared.stem}"


def _lines_of(job: Job, moves: Iterable[Move], denies: bool) -> list[_Line]:
    lines = []
    for move in moves:
        if move.action:
            lines += _action_lines(job, move.action, settles=denies and move.action.kind != "fill")
        elif move.assertion:
            if move.assertion.negated:
                lines += [_Line(_spelled(job, code), settles=code == ARRIVAL_CODE[-1]) for code in ARRIVAL_CODE]
            lines.append(_Line(_spelled(job, assertion_code(move.assertion, job.run.url))))
    return lines


def _action_lines(job: Job, action: Action, settles: bool) -> list[_Line]:
    value = code_typed(action) if action.label.startswith(CODE) else None
    lines = [_Line(_spelled(job, code)) for code in action_code(action, job.run.url, value)]
    settles |= action.wrote or action.fetched or action.kind in ("press", "back")
    # A widget that held the value already took no call.
    return lines[:-1] + [_Line(last.code, action.dialog == "accept", action.opens_tab, settles) for last in lines[-1:]]


def step_at(source: str, line_number: int) -> int:
    """The number of the step that holds this line of a test; 0 for the login and the helpers."""
    for line in reversed(source.split("\n")[:line_number]):
        if step := _STEP_LINE.match(line):
            return int(step[1])
        if line[:1].strip():
            break
    return 0


def _uses(exploration: Exploration, secrets: Collection[str]) -> set[str]:
    names = set(PLACEHOLDER.findall("".join(move.model_dump_json(exclude={"instead"}) for move in exploration.moves)))
    assertions = [move.assertion for move in exploration.moves if move.assertion]
    used = {
        UNIQUE: UNIQUE in names,
        "secret": bool(names & set(secrets)),
        "re": any("re.compile" in assertion_code(said, "") or said.negated for said in assertions),
    }
    return {name for name, is_used in used.items() if is_used}


def _spelled(job: Job, python: str) -> str:
    tree = _Placeholders(job.secrets).visit(ast.parse(python, mode="eval").body)
    return ast.unparse(tree) if job.workspace.runner == "pytest" else typescript.translated(tree)


class _Placeholders(ast.NodeTransformer):
    """Turns 'a${unique}' into 'a' + unique, and '${NAME}' into secret('NAME')."""

    def __init__(self, secrets: Collection[str]) -> None:
        self._names = "|".join(map(re.escape, (UNIQUE, *secrets)))

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not (isinstance(node.value, str) and node.value):
            return node
        pieces = re.split(rf"\$\{{({self._names})\}}", node.value)
        parts = [
            repr(piece) if number % 2 == 0 else UNIQUE if piece == UNIQUE else f"secret({piece!r})"
            for number, piece in enumerate(pieces)
            if piece
        ]
        return ast.parse(" + ".join(parts), mode="eval").body

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """A long text that repeats itself comes as ('ab' * 200)[:399], which TypeScript cannot say."""
        match node:
            case ast.Subscript(
                ast.BinOp(ast.Constant(str(unit)), ast.Mult(), ast.Constant(int(times))),
                ast.Slice(upper=ast.Constant(int(length))),
            ):
                return self.visit_Constant(ast.Constant((unit * times)[:length]))
        return node


def rendered(template: str, **values: Any) -> str:
    return code_template(template, "swarm.modes.spec", "templates").render(values)
