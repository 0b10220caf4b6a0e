"""An exploration as the source of a test. Text from the spec or a page enters it as a literal, and nowhere else."""

import ast
import functools
import re
from collections.abc import Collection
from typing import Any, NamedTuple

import jinja2

from swarm.journeys.placeholders import PLACEHOLDER, UNIQUE
from swarm.modes.spec.documents import Exploration, Runner
from swarm.modes.spec.job import Job
from swarm.proof.code import ARRIVAL_CODE, action_code, assertion_code
from swarm.proof.typescript import expressions as typescript
from swarm.records.actions import Action
from swarm.records.assertions import Move
from swarm.records.persona import Conditions
from swarm.records.settings import Login
from swarm.records.text import one_line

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


def source_of_test(job: Job, slug: str) -> str:
    spec, exploration, runner = job.spec, job.exploration(slug), job.workspace.runner
    scenario, login = spec.scenario(slug), job.run.settings.login.without_values()
    denies = any(move.assertion and move.assertion.negated for move in exploration.moves)

    def lines_of(move: Move) -> list[_Line]:
        if move.assertion:
            waits = [_Line(_spelled(c, runner, ()), settles=c == ARRIVAL_CODE[-1]) for c in ARRIVAL_CODE]
            claim = _Line(_spelled(assertion_code(move.assertion, job.run.url), runner, job.secrets))
            return [*waits * move.assertion.negated, claim]
        assert move.action, "a move is one or the other"
        return [action_line(move.action, denies and move.action.kind != "fill")]

    def action_line(action: Action, settles: bool) -> _Line:
        code = action_code(Action(kind=action.kind, target=action.target, value=action.value), job.run.url)
        settles |= action.wrote or action.fetched or action.kind in ("press", "back")
        return _Line(_spelled(code, runner, job.secrets), action.dialog == "accept", action.opens_tab, settles)

    steps = [
        (
            f"{number}. {one_line(each.step.title, 200)}",
            [line for move in each.moves for line in lines_of(move)],
            each.stuck,
        )
        for number, each in enumerate(exploration.steps, 1)
        if each.moves or each.stuck
    ]
    login_lines = [action_line(action, action is exploration.login[-1]) for action in exploration.login]
    lines = [*login_lines, *(each for _, own, _ in steps for each in own)]
    return _template("test.py.j2" if runner == "pytest" else "test.spec.ts.j2").render(
        workspace=job.workspace.id,
        feature=spec.feature,
        scenario=scenario,
        login=login,
        login_lines=login_lines,
        steps=steps,
        unfinished=_UNFINISHED.format(
            why=exploration.steps[-1].stuck.rstrip("."), left=len(scenario.steps) - len(exploration.steps)
        ),
        device=Conditions().device,
        settles=any(each.settles for each in lines),
        uses=_uses(exploration, job.secrets) | ({"secret"} if login != Login() else set()),
    )


def config_source(url: str, folder: str) -> str:
    return _template("playwright.config.ts.j2").render(url=url, folder=folder)


def gate_plugin_source(**values: Any) -> str:
    return _template("gate_plugin.py.j2").render(values)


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
    used = {
        UNIQUE: UNIQUE in names,
        "secret": bool(names & set(secrets)),
        "re": any(said.is_pattern or said.negated for move in exploration.moves if (said := move.assertion)),
    }
    return {name for name, is_used in used.items() if is_used}


def _spelled(python: str, runner: Runner, secrets: Collection[str]) -> str:
    tree = _Placeholders(secrets).visit(ast.parse(python, mode="eval").body)
    return ast.unparse(tree) if runner == "pytest" else typescript.translated(tree)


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


@functools.cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(literal=repr if name.endswith(".py.j2") else typescript.string)
    return environment.get_template(name)
