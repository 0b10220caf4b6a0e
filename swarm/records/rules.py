"""A team's own journeys, rules and roles as a run carries them, and how they came out."""

from typing import Annotated, Literal

from pydantic import Field

from swarm.records.base import Record
from swarm.records.scenarios import Step
from swarm.records.userfiles import OneOrMany, Regex, UserRecord

WRITE = "write"
Verb = Literal["see", "create", "edit", "delete"]
WRITES: tuple[Verb, ...] = ("create", "edit", "delete")
# "hidden": the page does not offer it, and the server allows it all the same.
Access = Literal["yes", "no", "hidden", "other content", "not checked"]


class Role(UserRecord):
    # `write`, one of WRITES, or a pattern for the paths of pages.
    may_not: Annotated[tuple[Regex, ...], OneOrMany] = Field(min_length=1)

    @property
    def closed_paths(self) -> list[str]:
        return [each for each in self.may_not if each.lower() not in (WRITE, *WRITES)]

    def forbidding(self, verb: Verb) -> str | None:
        return next((each.lower() for each in self.may_not if each.lower() in (WRITE, verb)), None)


def prohibition(role: str, what: str) -> str:
    """The name of one entry of `may_not`, as a rule."""
    return f"{role.casefold()} may not {what.lower() if what.lower() in (WRITE, *WRITES) else f'open {what}'}"


class Journey(Record):
    name: str
    file: str
    steps: tuple[Step, ...]


class RuleFile(Record):
    """Its text travels with the run, since the other nodes of a cluster do not have the file."""

    name: str
    source: str = Field(repr=False)
    # The name of each of its rules, with the CSS that it reads if it is a check.
    declares: tuple[tuple[str, str], ...] = ()
