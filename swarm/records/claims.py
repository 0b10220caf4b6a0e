"""What an experiment asserts, in a form that an exported test can assert too."""

from typing import Literal

from swarm.records.actions import Locator
from swarm.records.appmodel import Collection
from swarm.records.base import Record


class Reading(Record):
    """Texts that are read off the page, once `after` steps of the plan have been taken."""

    what: Literal["field", "rows", "column", "caption", "text", "pages", "bytes", "download", "shown", "count"]
    target: Locator
    column: int = 0
    after: int = 0


class Claim(Record):
    # A function of `swarm.appmodel.relations`.
    relation: str
    arguments: tuple[Reading | tuple[str, ...], ...]
    # If the relation is a team's own: its definition, for the exported test. swarm itself never runs this text.
    source: str = ""


RuleKind = Literal["journey", "experiment", "check", "role", "taught"]


class Rule(Record):
    """Names one of a team's own rules, so that it can be carried out again on any day."""

    kind: RuleKind
    name: str
    # For a role: the page that it may not open.
    route: str = ""
    # What a model taught is in no file.
    steps: tuple[str, ...] = ()
    # The step or the claim that failed.
    broke_at: str = ""


class Rerun(Record):
    """All that it takes to carry out an experiment again, on any day."""

    experiment: str
    collection: Collection
    # The key of the field, or the name of the column, that it is about.
    focus: str = ""
