"""What an experiment asserts, in a form that an exported test can assert too."""

from typing import Literal

from swarm.records.actions import Locator
from swarm.records.appmodel import Collection
from swarm.records.base import Record


class Reading(Record):
    """Texts that are read off the page, once `after` steps of the plan have been taken."""

    what: Literal["field", "rows", "column", "caption", "text", "pages", "bytes"]
    target: Locator
    column: int = 0
    after: int = 0


class Claim(Record):
    # A function of `swarm.appmodel.relations`.
    relation: str
    arguments: tuple[Reading | tuple[str, ...], ...]


class Rerun(Record):
    """All that it takes to carry out an experiment again, on any day."""

    experiment: str
    collection: Collection
    # The key of the field, or the name of the column, that it is about.
    focus: str = ""
