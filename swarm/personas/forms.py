"""Deciding what goes into each field of a form."""

import random
import re

from swarm.personas import values
from swarm.personas.safety import Guard, is_ours
from swarm.records.actions import ActionKind
from swarm.records.persona import TextKind
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, new_mark

# What stands in for the mark in a record that the swarm did not make, which must not come to look like ours.
_UNMARKED = "sample"


class Filling:
    """One go at a form: valid values throughout, or with `odd`, that kind of text in one field."""

    def __init__(
        self, page: Page, fields: list[Control], guard: Guard, rng: random.Random, odd: TextKind | None
    ) -> None:
        self._guard, self._rng, self._odd = guard, rng, odd
        texts = [field for field in fields if field.is_text]
        form = page.form(fields[0].form)
        self._is_query = bool(form and form.method == "GET") or (bool(texts) and all(map(values.is_search, texts)))
        self._ours = is_ours(page, fields[0]) or any(MARK.match(field.value) for field in texts)
        siblings = [field for field in page.fields(fields[0].form) if field.is_text] or texts
        creates = not any(field.value for field in siblings[:2]) and not (
            fields[0].row and not fields[0].in_dialog and len(siblings) < 2
        )
        self._mark = new_mark() if not self._is_query and (creates or self._ours) else _UNMARKED
        self._page_words = re.findall(
            r"[^\W\d_]{3,}", " ".join(c.name for c in page.controls if c.href and not c.in_chrome)
        )
        self._page_words = [word for word in self._page_words if not MARK.search(word)]
        candidates = [field for field in fields if odd and values.takes(field, odd)]
        # Blank fields first, so that what others stored stays as it is.
        blank = [field for field in candidates if self._is_free(field)]
        self._odd_field = rng.choice(blank or candidates).ref if candidates else None
        radios: dict[str, list[str]] = {}
        for field in fields:
            if field.role == "radio":
                radios.setdefault(field.field, []).append(field.ref)
        self._radios = {rng.choice(refs) for refs in radios.values()}

    def entry(self, field: Control) -> tuple[ActionKind, str] | None:
        """What to do with `field`; None leaves it as it is."""
        rng = self._rng
        match field.role:
            case "select":
                others = [option for option in self._guard.options(field) if option != field.value]
                chosen = field.value in field.options
                return ("select", rng.choice(others)) if others and (not chosen or rng.random() < 0.5) else None
            case "radio":
                return ("check", "") if field.ref in self._radios and not field.checked else None
            case "checkbox":
                wanted = field.required or re.search(r"agree|accept|terms|confirm", field.purpose) or rng.random() < 0.3
                return ("check", "") if wanted and not field.checked else None
            case "file":
                return "upload", values.upload_kind(field)
        if self._odd and field.ref == self._odd_field:
            odd = values.odd_value(field, self._odd, rng)
            if self._is_free(field):
                return "fill", odd
            # The page scan cuts long values, and typing a cut one back would lose the rest.
            return (
                ("fill", f"{field.value} {odd}")
                if odd.strip() and len(field.value) < 100 and field.tag == "input"
                else None
            )
        if field.value and not field.invalid and not (self._is_query or field.role == "slider"):
            return None
        if field.value and self._is_query and rng.random() < 0.5:
            return None
        return "fill", values.valid_value(field, rng, self._mark, self._page_words)

    def _is_free(self, field: Control) -> bool:
        return not field.value or self._is_query or self._ours or field.role == "spinbutton"
