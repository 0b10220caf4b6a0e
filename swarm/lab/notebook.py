"""What an experiment reads, what it claims of that, and how each claim came out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from swarm.lab.stepper import Disturbed, Stepper
from swarm.records.actions import Plan
from swarm.records.appmodel import Collection, Law, Outcome
from swarm.records.claims import Claim, Reading, Rerun
from swarm.records.events import Outbox, Tidied
from swarm.records.findings import Invariant, Severity, Violation, fingerprint
from swarm.records.text import one_line

_INVARIANTS: dict[Law, Invariant] = {
    "Paging": "semantic",
    "Sort": "semantic",
    "Search and filter": "semantic",
    "Agreement": "semantic",
    "Rights": "auth_isolation",
}
_EDITED, _STUCK = "edited values", "values that would not go back"
_SECOND_LOOK_SECONDS = 0.7


class Proved(Exception):
    """A rerun has shown what it was asked to show, and has no need to go on."""


class Seen(NamedTuple):
    texts: tuple[str, ...]
    reading: Reading
    # The page had not got an answer that it had asked for.
    is_early: bool = False


class Entry(NamedTuple):
    law: Law
    outcome: Outcome
    reason: str = ""
    # Names the claim within its collection.
    about: str = ""
    violation: Violation | None = None
    url: str = ""
    plan: Plan = ()
    pictures: tuple[bytes, ...] = ()


def invariant_of(law: Law) -> Invariant:
    return _INVARIANTS.get(law, "state_persists")


def quoted(texts: Sequence[str], limit: int = 60) -> str:
    return f'"{one_line(", ".join(texts), limit)}"' if any(texts) else "nothing"


class Notebook:
    def __init__(
        self, stepper: Stepper, things: Collection, experiment: str, proving: Violation | None, journal: Outbox
    ) -> None:
        self._journal = journal
        self._stepper, self.things, self._experiment = stepper, things, experiment
        self.proving = proving.cause[0] if proving else ""
        # In a rerun, the one field or column that matters.
        self.focus = proving.rerun.focus if proving and proving.rerun else ""
        self.entries: list[Entry] = []
        self._before: bytes | None = None

    def learn(self, **facts: object) -> None:
        self.things = self.things.model_copy(update=facts)

    async def read(self, reading: Reading) -> Seen:
        reading = reading.model_copy(update={"after": len(self._stepper.plan)})
        has_its_data = await self._stepper.visit.await_its_data()
        return Seen(await self._stepper.visit.reader.read(reading), reading, is_early=not has_its_data)

    async def picture_before(self, element: str = "") -> None:
        """The first of a proof's two pictures."""
        if self.proving:
            self._before = await self._stepper.visit.screenshot(element)

    def journal_old_values(self, told: str) -> None:
        self._journal(Tidied(collection=self.things.key, reason=told, left=(_EDITED,)))

    def journal_put_back(self, stuck: str) -> None:
        """What would not go back stays on record, whatever a later experiment puts back."""
        left = (_STUCK,) * bool(stuck)
        self._journal(Tidied(collection=self.things.key, reason=stuck, left=left, removed=(_EDITED,)))

    @property
    def has_judged(self) -> bool:
        return any(entry.about for entry in self.entries)

    @property
    def is_broken(self) -> bool:
        return any(entry.violation for entry in self.entries)

    def has_held(self, about: str) -> bool:
        """A claim about every column holds where that about one of them does."""
        return any(about in (e.about, e.about.partition(" ")[0]) and e.outcome == "held" for e in self.entries)

    def held(self, law: Law, about: str, reason: str = "") -> None:
        self.entries.append(Entry(law, "held", reason, about))

    def not_checked(self, law: Law, reason: str) -> None:
        self.entries.append(Entry(law, "not checked", reason))

    async def expect(
        self,
        law: Law,
        relation: Callable[..., bool],
        *arguments: Seen | Sequence[str],
        about: str,
        otherwise: str,
        expected: str,
        subject: str = "",
        focus: str = "",
        observed: str = "",
        aliases: Sequence[tuple[str, ...]] = (),
    ) -> bool:
        """`otherwise` says plainly what is wrong if the relation does not hold. `aliases` are earlier causes."""
        if relation(*map(_texts, arguments)) or relation(*await self._second_look(arguments)):
            self.held(law, about, expected)
            return True
        if self.proving not in ("", about):
            return False
        if any(each.is_early for each in arguments if isinstance(each, Seen)):
            raise Disturbed("the app did not answer the page in time")
        last = max((each.reading for each in arguments if isinstance(each, Seen)), key=lambda reading: reading.after)
        element = last.target.value if last.what in ("field", "caption") else ""
        name = " › ".join(filter(None, (self.things.name, subject)))
        violation = Violation(
            cause=(
                about,
                self.things.edit.route if self.things.is_second_form and self.things.edit else self.things.place,
            ),
            severity=Severity.CRITICAL if law == "Rights" else Severity.MAJOR,
            summary=one_line(f"{name}: {otherwise}", 240),
            observed=observed or f"{otherwise[0].upper()}{otherwise[1:]}.",
            expected=f"{law}: {expected}",
            element=element,
            needs_action=True,
            tentative=True,
            aliases=tuple(fingerprint(invariant_of(law), cause) for cause in aliases),
            claim=Claim(
                relation=relation.__name__,
                arguments=_recorded(arguments),
            ),
            rerun=Rerun(experiment=self._experiment, collection=self.things, focus=focus),
        )
        pictures = tuple(filter(None, (self._before, await self._stepper.visit.screenshot(element))))
        plan = (*self.things.parent_making, *self._stepper.plan)
        self.entries.append(
            Entry(
                law,
                "broken",
                violation.summary,
                about,
                _after(violation, len(self.things.parent_making)),
                self._stepper.page.url,
                plan,
                pictures,
            )
        )
        if self.proving:
            raise Proved
        return False

    async def _second_look(self, arguments: Sequence[Seen | Sequence[str]]) -> list[Sequence[str]]:
        """The page may only be slow."""
        visit, now = self._stepper.visit, len(self._stepper.plan)
        await visit.wait(_SECOND_LOOK_SECONDS)
        return [
            await visit.reader.read(a.reading) if isinstance(a, Seen) and a.reading.after == now else _texts(a)
            for a in arguments
        ]


def _texts(argument: Seen | Sequence[str]) -> Sequence[str]:
    return argument.texts if isinstance(argument, Seen) else argument


def _recorded(arguments: Sequence[Seen | Sequence[str]]) -> tuple[Reading | tuple[str, ...], ...]:
    """On another day the list has other pages, so one reading stands for all of them."""
    recorded = [each.reading if isinstance(each, Seen) else tuple(each) for each in arguments]
    return tuple(
        each
        for at, each in enumerate(recorded)
        if not (isinstance(each, Reading) and each.what == "pages" and each in recorded[:at])
    )


def _after(violation: Violation, steps: int) -> Violation:
    """The violation for a plan that has so many more steps at its start."""
    assert violation.claim
    later = tuple(
        a.model_copy(update={"after": a.after + steps}) if isinstance(a, Reading) else a
        for a in violation.claim.arguments
    )
    return violation.model_copy(update={"claim": violation.claim.model_copy(update={"arguments": later})})
