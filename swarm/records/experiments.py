"""The work that the coordinator leases to personas, and what comes back."""

from dataclasses import dataclass, field

from swarm.records.actions import Plan
from swarm.records.appmodel import Collection, FormModel, ListModel
from swarm.records.base import Record
from swarm.records.persona import Conditions, Persona
from swarm.records.run import Order


class Trip(Record):
    """A place to look at: the end of `way`, and if `press` names a control there, what that brings up."""

    way: Plan
    # The control's component and name.
    press: tuple[str, str] | None = None
    # CSS for a search box there that has no list of its own, and the word to look for.
    search: str = ""
    word: str = ""
    # The name of the link.
    label: str = ""
    cost: float = 0
    depth: int = 0
    # Its link or button speaks of making something.
    creates: bool = False
    # The component and name of each item in the menu that its "New" has opened.
    kinds: tuple[tuple[str, str], ...] = ()
    in_chrome: bool = False
    # Whoever found it knew its area as the app's own, and not a neighbour's on the host.
    is_the_apps: bool = False
    from_a_row: bool = False
    # Its link stands beside a long list.
    is_beside_records: bool = False
    # Its link may bring up a dialog, and its address alone then gives a piece of a page that does not work.
    opens_in_place: bool = False
    # It presses the second control of that name, which the first has brought into view.
    is_the_namesake: bool = False
    # In `swarm compare`: both builds link to it.
    is_on_both: bool = False
    origin: str = ""
    # What the list on that page showed.
    origin_sample: str = ""
    parent: str = ""
    parent_making: Plan = ()


class View(Record):
    """What one page tells the app model."""

    url: str
    name: str
    # Equal for two pages that differ in their data alone.
    shape: str
    # A row has led to it, and its shape is telling.
    is_a_rows: bool = False
    lists: tuple[ListModel, ...] = ()
    blank_forms: tuple[FormModel, ...] = ()
    filled_forms: tuple[FormModel, ...] = ()
    trips: tuple[Trip, ...] = ()
    depth: int = 0
    origin: str = ""
    # One that many rows of its list have.
    word: str = ""
    # The collection and the steps of our own record that the page was reached through.
    parent: str = ""
    parent_making: Plan = ()


@dataclass
class OwnRecord:
    """A record that an experiment made."""

    # The tracer in its name, and then those in its other fields.
    marks: list[str]
    making: Plan = ()
    way_to_page: Plan = ()
    way_to_form: Plan = ()
    # Where a link that named it led, on the page that followed its making.
    link: str = ""
    # As much of that tracer as its row shows, if the app cuts it short.
    stump: str = ""
    # The values that we have chosen, as against the app, by the field's key.
    given: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # The keys of the boxes that were ticked when it was made, and do not come so.
    ticked: tuple[str, ...] = ()
    # An edit has taken its form away.
    is_locked: bool = False

    @property
    def mark(self) -> str:
        return self.stump or self.marks[0]


@dataclass
class Lease:
    number: int
    round: int
    trip: Trip | None = None
    experiment: str = ""
    collection: Collection | None = None
    records: list[OwnRecord] = field(default_factory=list)
    # Where a new record might be listed, the likeliest first.
    lists: tuple[ListModel, ...] = ()
    # Tracers of the records that are to be removed.
    marks: tuple[str, ...] = ()
    router_keys: tuple[str, ...] = ()
    # Nobody else has had the collection since this session did.
    goes_on: bool = False


@dataclass
class Lesson:
    """What a lease has taught."""

    number: int
    views: list[View] = field(default_factory=list)
    collection: Collection | None = None
    records: list[OwnRecord] = field(default_factory=list)
    strays: list[OwnRecord] = field(default_factory=list)
    second_form: Collection | None = None
    # It may work later: once its parent exists, or others have stopped writing.
    may_work_later: bool = False
    # It took several steps, and came to no verdict.
    was_in_vain: bool = False
    # The way no longer leads to the form or the list.
    is_gone: bool = False


class ExperimentOrder(Order):
    """Take leases, as this persona, until there are none."""

    persona: Persona
    conditions: Conditions
