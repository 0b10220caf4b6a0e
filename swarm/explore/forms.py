"""Deciding what goes into each field of a form."""

import random
import re

from swarm.checks.relations.reading import date_range, day
from swarm.explore import values
from swarm.lexicon import says
from swarm.records.actions import ActionKind
from swarm.records.persona import TextKind
from swarm.records.steps import Control, Page
from swarm.records.text import EDITED, MARK, NO_MATCH, new_mark, words
from swarm.records.urls import short_url
from swarm.safety.configuration import is_a_guess, is_delicate
from swarm.safety.guard import Guard, is_ours

# What stands in for the mark in a record that the swarm did not make, which must not come to look like ours.
_UNMARKED = "sample"
_FIELDS_OF_A_PREFERENCE_FORM = 12
_CONSENTS = re.compile(r"agree|accept|terms|confirm")
_NARROWS = re.compile(r"\b(search|filter|apply|find|show|go|run)\b")


class Filling:
    """One go at a form: valid values throughout, or with `odd`, that kind of text in one field.

    `turn` counts the earlier goes. `complaint` is what the app said of the last one.
    """

    def __init__(
        self,
        page: Page,
        fields: list[Control],
        guard: Guard,
        rng: random.Random,
        odd: TextKind | None,
        turn: int = 0,
        complaint: str = "",
        known_options: frozenset[str] = frozenset(),
    ) -> None:
        self._guard, self._rng, self._odd, self._turn, self._complaint = guard, rng, odd, turn, complaint
        self._known_options = known_options
        # The option to choose in each select; otherwise any.
        self.choices: dict[tuple[str, ...], str] = {}
        texts = [field for field in fields if field.is_text]
        form = page.form(fields[0].form)
        narrows = any(c.submits and c.form == fields[0].form and _NARROWS.match(words(c.name)) for c in page.controls)
        searches = bool(texts) and all(map(values.is_search, texts))
        self._is_query = bool(form and form.method == "GET") or searches or narrows
        self.stores = not self._is_query
        self._ours = is_ours(page, fields[0]) or any(MARK.match(field.value) for field in texts)
        self._is_a_configuration = self.stores and not self._ours and says("app_settings", short_url(page.url))
        self._is_large = len(fields) > _FIELDS_OF_A_PREFERENCE_FORM
        siblings = [f for f in page.fields(fields[0].form) if f.is_text and values.takes(f, "markup")] or texts
        creates = not any(field.value for field in siblings[:2]) and not (
            fields[0].row and not fields[0].in_dialog and len(siblings) < 2
        )
        self._mark = new_mark() if not self._is_query and (creates or self._ours) else _UNMARKED
        self.adds_an_item = creates and not self._is_query and len(fields) < 3 and not fields[0].in_dialog
        listed = [cell for listing in page.listings for row in listing.rows[:20] for cell in row.cells[:2]]
        named = [c.name for c in page.controls if c.href and not c.in_chrome]
        self._page_words = [w for w in re.findall(r"[^\W\d_]{3,}", " ".join(named + listed)) if not MARK.search(w)]
        self._odd_fields = self._choose_odd_fields(fields)
        self._dates = self._choose_dates(page, fields)
        # Later goes leave out what is optional: they are quicker, and the app must cope with that too.
        self._sparse = bool(turn % 3) and not complaint and (self._is_query or any(f.required for f in fields))
        radios: dict[str, list[tuple[str, ...]]] = {}
        for field in fields:
            if field.role == "radio":
                radios.setdefault(field.field, []).append(field.identity)
        self._radios = {choices[turn % len(choices)] for choices in radios.values()}
        self._first = fields[0].identity
        # In a form that is full already, something must change for a save to show.
        edited = fields[:8] if turn % 2 == 0 else [rng.choice(fields)]
        self._edited = {field.identity for field in edited if not creates and not odd}

    @staticmethod
    def can_vary(fields: list[Control], kind: TextKind) -> bool:
        return bool(date_range(fields)) if kind == "reversed" else any(values.takes(field, kind) for field in fields)

    def spares(self, several: bool, required: bool) -> bool:
        """To choose among several records may take them from their parent, so it is done only where the app insists."""
        return several and self.stores and not (required or self._complaint)

    def entry(self, field: Control) -> tuple[ActionKind, str] | None:
        """What to do with `field`; None leaves it as it is."""
        rng = self._rng
        if (self._complaint and not self._is_blamed(field)) or self._may_break_the_app(field):
            return None
        match field.role:
            case "select":
                return self._choice(field)
            case "radio":
                return ("check", "") if field.identity in self._radios and not field.checked else None
            case "checkbox":
                needed = field.required or _CONSENTS.search(field.purpose)
                if field.checked:
                    # The box may be all that keeps someone's record active or published.
                    may_untick = not needed and (self._ours or self._is_query)
                    return ("uncheck", "") if may_untick and field.identity in self._edited else None
                is_wanted = field.identity in self._edited or rng.random() < 0.3
                return ("check", "") if needed or (is_wanted and not says("sole_place", field.field)) else None
            case "file":
                # It would replace the file of someone's record.
                is_free = self._mark != _UNMARKED or field.required
                return ("upload", values.upload_kind(field)) if is_free else None
        if field.identity in self._dates:
            return ("fill", self._dates[field.identity]) if self._dates[field.identity] != field.value else None
        if self._odd and field.identity in self._odd_fields:
            return self._odd_entry(field, self._odd)
        if self._complaint:
            return "fill", values.mended(field, self._complaint, rng, self._mark)
        if field.value and not field.invalid and not (self._is_query or field.role == "slider"):
            return self._edit(field) if field.identity in self._edited else None
        if self._is_query and values.is_search(field) and self._turn % 4 == 2:
            return "fill", NO_MATCH
        optional = not field.required and (field.identity != self._first or (self._is_query and self._odd_fields))
        if (optional and self._sparse) or (field.value and self._is_query and rng.random() < 0.5):
            return None
        return "fill", values.valid_value(field, rng, self._mark, self._page_words)

    def _may_break_the_app(self, field: Control) -> bool:
        """A persona puts nothing back, and one wrong setting may stop the app for everybody."""
        if not self._is_a_configuration or (field.required and not field.value):
            return False
        return is_delicate(field) or is_a_guess(field, self._is_large, is_called_a_setting=True)

    def _edit(self, field: Control) -> tuple[ActionKind, str] | None:
        if self._is_free(field):
            return "fill", values.another_value(field, self._rng, self._mark)
        if not (values.is_prose(field) and values.takes(field, "long") and _can_retype(field)):
            return None
        # What others stored gains a word, and loses it again the next time.
        return "fill", field.value.removesuffix(EDITED) if field.value.endswith(EDITED) else field.value + EDITED

    def _choice(self, field: Control) -> tuple[ActionKind, str] | None:
        options = original_options(self._guard.options(field), self._known_options)
        chosen = field.value in field.options
        # An account that comes to speak another language does so to every session.
        if (chosen or not field.required) and self.stores and says("language", field.name, field.field):
            return None
        if self.spares(field.type == "select-multiple", field.required and not chosen):
            return None
        if not options or (self._odd and (chosen or (self._sparse and not field.required))):
            return None
        option = self.choices.get(field.identity) or self._rng.choice(options)
        return ("select", option) if option != field.value else None

    def _odd_entry(self, field: Control, kind: TextKind) -> tuple[ActionKind, str] | None:
        odd = values.odd_value(field, kind, self._rng)
        if self._is_free(field):
            # Named by a mark, the record can be found again.
            marked = kind in ("markup", "quotes", "emoji", "accents", "lookalikes") and self._mark != _UNMARKED
            both = f"{self._mark} {odd}"
            return "fill", both if marked and len(both) <= (field.max_length or len(both)) else odd
        return ("fill", f"{field.value} {odd}") if odd.strip() and _can_retype(field) else None

    def _choose_odd_fields(self, fields: list[Control]) -> set[tuple[str, ...]]:
        candidates = [field for field in fields if self._odd and values.takes(field, self._odd)]
        # Blank fields first, so that what others stored stays as it is.
        candidates = [field for field in candidates if self._is_free(field)] or candidates
        prose = [field for field in candidates if values.is_prose(field)]
        if self._odd in ("markup", "quotes", "emoji") and prose:
            # Few apps refuse these in prose, so one go can try them in all such fields. Shrinking finds the one.
            return {field.identity for field in prose}
        numbers = [field for field in candidates if field.role == "spinbutton" and self._odd == "boundary"]
        return {self._rng.choice(numbers or candidates).identity} if candidates else set()

    def _choose_dates(self, page: Page, fields: list[Control]) -> dict[tuple[str, ...], str]:
        if not (ends := date_range(fields)):
            return {}
        if all(end.value for end in ends) and self._turn % 3 == 0 and self._odd != "reversed":
            # The range that the app suggests is the one most likely to hold data.
            return {end.identity: end.value for end in ends}
        listed = sorted({found for listing in page.listings for row in listing.rows if (found := day(row.text))})
        days = self._rng.sample(listed, 2) if self._is_query and len(listed) > 1 else values.two_days(self._rng)
        ordered = sorted(days, reverse=self._odd == "reversed")
        return {end.identity: each + "T10:30" * (end.type != "date") for end, each in zip(ends, ordered, strict=True)}

    def _is_blamed(self, field: Control) -> bool:
        named = any(word in words(self._complaint).split() for word in words(field.name).split() if len(word) > 2)
        return field.invalid or (named and self._is_free(field)) or not (field.value or field.checked)

    def _is_free(self, field: Control) -> bool:
        return (
            not field.value
            or self._is_query
            or self._ours
            or field.role == "spinbutton"
            or field.type == "date"
            or bool(self._complaint and field.invalid)
        )


def original_options(options: list[str], known: frozenset[str]) -> list[str]:
    """Those that a fresh app offers too, if there are any."""
    unmarked = [option for option in options if not (MARK.search(option) or "copy" in words(option).split())]
    return [option for option in unmarked if option in known] or unmarked or options


def _can_retype(field: Control) -> bool:
    """The page scan cuts long values and joins lines, and typing such a value back would lose the rest."""
    return len(field.value) < 100 and field.tag == "input"
