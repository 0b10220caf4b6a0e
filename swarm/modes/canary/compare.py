"""Compares the claims of a page, after one step, with the truth."""

from collections.abc import Callable, Sequence
from typing import Any

from swarm.llm.asker import NoAnswer
from swarm.modes.canary.answers import Truth, Truths
from swarm.modes.canary.ledger import Contradiction, DomClaim, NetworkClaim, WarningKind
from swarm.modes.canary.manifest import EngineField, Surface, matches
from swarm.modes.canary.prose import ProseJudge
from swarm.modes.canary.script import Kind
from swarm.modes.canary.values import as_shown, could_be, is_integer
from swarm.records.findings import Priority

# Given the kind, the detail and the surface's id.
Warn = Callable[[WarningKind, str, str | None], None]
_STATE_FIELDS = ("stateV2", "state", "mode", "status")


def bind(claim: DomClaim, surfaces: Sequence[Surface]) -> Surface | None:
    """The surface of the claim's scope that declares its field, else an unscoped one; of several, the nearest."""
    for scope in (claim.scope, None):
        declaring = [
            n for n, each in enumerate(surfaces) if (each.scope or None) == scope and each.declared(claim.engine_field)
        ]
        if declaring:
            return surfaces[next((n for n in claim.inside if n in declaring), declaring[0])]
    return None


def type_problem(field: EngineField, text: str | None) -> str | None:
    if text is None:
        return "The claim has no data-engine-value."
    if field.type == "boolean" and text not in ("true", "false"):
        return f'"{text}" is neither true nor false.'
    if field.type in ("integer", "count") and not is_integer(text):
        return f'"{text}" is not a plain integer.'
    if field.type == "enum" and field.semantic_values and text not in field.semantic_values:
        return f'"{text}" is not one of {", ".join(field.semantic_values)}.'
    return None


class Comparison:
    """Takes the truth as it is when it is made, so answers that arrive while a model thinks change nothing."""

    def __init__(self, truths: Truths, step: int, load: int, judge: ProseJudge | None, warn: Warn) -> None:
        self._surfaces, self._load, self._judge, self._warn = truths.surfaces, load, judge, warn
        self._truths = {(id(feed.surface), feed.field.field): feed.truths(step) for feed in truths.feeds}
        self._without_rows = {
            id(feed.surface) for feed in truths.feeds if feed.collection and feed.in_window(step)[-1:] == [{}]
        }
        self._claimed: set[int] = set()
        self.declared: list[DomClaim] = []
        self.undeclared: list[DomClaim] = []
        self.contradictions: list[Contradiction] = []

    def network_claims(self) -> list[NetworkClaim]:
        return [
            NetworkClaim(
                surface_id=surface.id,
                engine_field=field.field,
                scope=surface.scope,
                key=key,
                value=_plain(truth.value),
                source_url=truth.url,
            )
            for surface in self._surfaces
            for field in surface.engine_fields
            for key, truth in self._truths.get((id(surface), field.field), {}).items()
        ]

    async def check_claim(self, claim: DomClaim) -> None:
        surface = bind(claim, self._surfaces)
        if not surface or not (field := surface.declared(claim.engine_field)):
            self.undeclared.append(claim)
            scope = f" in the scope {claim.scope}" if claim.scope else ""
            self._found(claim, None, "undeclared-engine-claim", "P0", f"No surface declares this field{scope}.")
            return
        claim = claim.but(surface_id=surface.id)
        self.declared.append(claim)
        self._claimed.add(id(surface))
        floor = surface.severity_floor
        known = self._truths.get((id(surface), field.field), {})
        truth = known.get(claim.key if surface.scope else None)
        if claim.freshness == "stale" and claim.visible:
            self._found(claim, truth, "stale-projection", floor, "The page shows a value that it marks as stale.")
        if not truth:
            self._without_truth(claim, surface, field, known)
        elif truth.moment.load < self._load:
            detail = f"{field.field} was compared with an answer from before this page was loaded."
            self._warn("cache-only-network-claim", detail, surface.id)
        if truth and (truth.value is None) != (claim.freshness == "absent"):
            self._found(claim, truth, "absent-not-rendered", min(floor, "P1"), _about_absence(claim, truth))
        elif claim.freshness != "absent" and (field.type != "prose" or field.llm_safe):
            if problem := type_problem(field, claim.dom_value):
                self._found(claim, truth, "value-coercion-error", min(floor, "P1"), problem)
            elif truth and claim.dom_value != as_shown(truth.value):
                await self._differs(claim, truth, field, floor)

    def check_surfaces(self, present: Sequence[bool], route: str, label: str) -> None:
        """After the claims."""
        claims = (*self.declared, *self.undeclared)
        states = {claim.dom_value for claim in claims if claim.visible and claim.engine_field in _STATE_FIELDS}
        for surface, is_present in zip(self._surfaces, present, strict=True):
            when = surface.applies_to
            applies = (
                matches(when.route_pattern or "", route)
                and label in (when.journey_step_labels or (label,))
                and states.issuperset(when.requires_state)
            )
            # An empty list rightly has no row to make a claim.
            if applies and id(surface) not in self._claimed | self._without_rows:
                fields = " or ".join(field.field for field in surface.engine_fields)
                self.contradictions.append(
                    Contradiction(
                        kind="unannotated-surface" if is_present else "missing-surface",
                        severity="P2" if is_present else "P3",
                        surface_id=surface.id,
                        scope=surface.scope,
                        selector=str(surface.locator),
                        detail=f"It is on {route}, with no data-engine-claim for {fields}."
                        if is_present
                        else f"Nothing on {route} matches its locator. If that is right, give it an appliesTo.",
                    )
                )

    def _without_truth(
        self, claim: DomClaim, surface: Surface, field: EngineField, known: dict[str | None, Truth]
    ) -> None:
        source, key = field.network_source, claim.key
        if surface.scope and key is not None and known and not any(could_be(key, row.key) for row in known.values()):
            detail = f'The key "{key}" is not of the type of the JSON keys, such as {next(iter(known))}.'
            self._found(claim, None, "key-coercion-error", min(surface.severity_floor, "P1"), detail)
            return
        if surface.scope:
            detail = f'No answer gave it for the row "{key}".' if key is not None else "It has no data-engine-key."
        elif source:
            detail = f"No 2xx JSON answer that matches {source.url_pattern} had {source.json_path}."
        else:
            detail = "The field has no networkSource."
        self._found(claim, None, "unresolved-ground-truth", "P2", detail)

    async def _differs(self, claim: DomClaim, truth: Truth, field: EngineField, floor: Priority) -> None:
        shown, said = claim.dom_value or "", as_shown(truth.value)
        detail = f'The page says "{shown}", and the network said "{said}".'
        if field.type != "prose":
            self._found(claim, truth, "value-mismatch", floor, detail)
            return
        if shown.split() == said.split():
            return
        if self._judge:
            if max(len(shown), len(said)) > field.llm_max_chars:
                cut = f"The model saw only the first {field.llm_max_chars} characters of {field.field}."
                self._warn("prose-truncated-for-llm", cut, claim.surface_id)
            try:
                opinion = await self._judge.opinion(shown, said, field.llm_max_chars)
            except NoAnswer as reason:
                gap = f"The model gave no opinion on {field.field}: {reason}."
                self._warn("partial-capture", gap, claim.surface_id)
            else:
                if not opinion.same:
                    self._found(claim, truth, "value-mismatch", floor, f"{detail} Model-labelled: {opinion.reason}")
                return
        self._found(claim, truth, "value-mismatch", min(floor, "P2"), f"{detail} They were compared as text.")

    def _found(self, claim: DomClaim, truth: Truth | None, kind: Kind, severity: Priority, detail: str) -> None:
        about = claim.model_dump(exclude={"visible"}, by_alias=False)
        value = _plain(truth.value) if truth else None
        self.contradictions.append(
            Contradiction(kind=kind, severity=severity, engine_value=value, detail=detail, **about)
        )


def _about_absence(claim: DomClaim, truth: Truth) -> str:
    if truth.value is None:
        return f"The network said null, and the page marks its value as {claim.freshness}."
    return f'The network said "{as_shown(truth.value)}", and the page\'s data-freshness is absent or not set.'


def _plain(value: Any) -> Any:
    """Text in place of a structure, so that it is masked and cut short like any other."""
    return as_shown(value) if isinstance(value, str | list | dict) else value
