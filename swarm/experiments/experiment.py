"""How an experiment is declared and found."""

import contextlib
import functools
import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from playwright.async_api import Error as BrowserError

import swarm.experiments
from swarm.appmodel.agenda import Task
from swarm.lab.app import App
from swarm.lab.notebook import Proved
from swarm.lab.stepper import Disturbed, LoginLost, NotChecked
from swarm.records.appmodel import Collection, Law
from swarm.records.text import one_line

_RETRIES = 2
Needs = Callable[[Collection], bool]
Procedure = Callable[[App], Awaitable[None]]


class Experiment(NamedTuple):
    law: Law
    task: Task
    run: Procedure


def experiment(law: Law, needs: Needs, cost: float) -> Callable[[Procedure], Experiment]:
    """Of all that is due, the lowest `cost` goes first. Stored findings name the function, so it keeps its name."""
    only_reads, puts_back = needs is listed, needs is single
    return lambda run: Experiment(law, Task(run.__name__, cost, needs, only_reads, puts_back), run)


async def carry_out(experiment: Experiment, app: App) -> NotChecked | None:
    """Returns what stopped it, if anything did."""
    # One session's logout may end all logins. A proof begins again in a session of its own, to keep its steps short.
    passing = (Disturbed,) if app.notebook.proving else (Disturbed, LoginLost)
    try:
        for _ in range(_RETRIES):
            with contextlib.suppress(*passing):
                await experiment.run(app)
                return None
        await experiment.run(app)
    except NotChecked as why:
        app.notebook.not_checked(experiment.law, str(why))
        return why
    except BrowserError as error:
        # The page changed under a reading.
        app.steps.visit.still_alive()
        app.steps.is_stale = True
        app.notebook.not_checked(experiment.law, f"the page could not be read: {one_line(error.message, 120)}")
    except Proved:
        pass
    return None


def listed(things: Collection) -> bool:
    listing = things.listing
    return listing is not None and things.key == listing.key and (listing.rows > 1 or creatable(things))


def has_a_create_form(things: Collection) -> bool:
    return things.create is not None and not things.is_second_form


def creatable(things: Collection) -> bool:
    return things.create is not None and things.create.accepted


def takes_new_records(things: Collection) -> bool:
    return creatable(things) and not things.is_second_form


def creatable_and_listed(things: Collection) -> bool:
    return takes_new_records(things) and things.listing is not None


def editable(things: Collection) -> bool:
    return creatable(things) and things.edit is not None


def created_and_edited(things: Collection) -> bool:
    return editable(things) and not things.is_second_form


def single(things: Collection) -> bool:
    """A settings page, or a record of a kind that cannot be made."""
    return things.edit is not None and bool(things.edit.way)


@functools.cache
def all_experiments() -> dict[str, Experiment]:
    """The cheapest first."""
    modules = pkgutil.iter_modules(swarm.experiments.__path__, "swarm.experiments.")
    found = [
        each for m in modules for each in vars(importlib.import_module(m.name)).values() if isinstance(each, Experiment)
    ]
    return {each.task.name: each for each in sorted(found, key=lambda each: each.task.cost)}


def tasks_for(read_only: bool) -> list[Task]:
    return [each.task for each in all_experiments().values() if each.task.only_reads or not read_only]
