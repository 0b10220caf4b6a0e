"""Drawing many distinct personas from a few."""

import random
from collections.abc import Sequence

from swarm.records.persona import DEFAULT_LOCALE, Persona

_DEVICES = (
    "desktop", "desktop-large", "1366x768", "1440x900", "tablet", "820x1180", "mobile", "mobile-small",
    "375x667", "414x896",
)  # fmt: skip
_NETWORKS = ("baseline", "baseline", "baseline", "slow_3g", "cpu_4x")
# English alone: a translated app would hide from the guard what its controls do.
_LOCALES = (DEFAULT_LOCALE, "en-GB", "en-AU", "en-CA", "en-IE", "en-IN", "en-NZ")
_CHANCES = ("misclick", "double_click", "back", "reload", "escape")
_TEXT_KINDS = ("quotes", "emoji", "accents", "lookalikes", "markup", "long", "empty", "boundary", "reversed")


def draw_personas(kinds: Sequence[Persona], count: int, seed: int) -> tuple[Persona, ...]:
    """The kinds take turns, so that even a small sweep hunts every invariant."""
    rng = random.Random(seed)
    drawn: dict[str, Persona] = {}
    while len(drawn) < count:
        kind = kinds[len(drawn) % len(kinds)]
        persona = _variation(kind, f"{kind.name[:54]}_{len(drawn) + 1}", rng)
        drawn.setdefault(persona.model_dump_json(exclude={"name"}), persona)
    return tuple(drawn.values())


def _variation(kind: Persona, name: str, rng: random.Random) -> Persona:
    habits = kind.habits.model_dump()
    habits |= {
        habit: min(round(habits[habit] * rng.uniform(0.5, 1.5) + rng.uniform(0, 0.03), 3), 1) for habit in _CHANCES
    }
    habits["types"] = list(dict.fromkeys([*habits["types"], rng.choice(_TEXT_KINDS)]))
    habits["prefers"] = rng.choice([habits["prefers"], "links", "forms", "buttons"])
    locale = rng.choice(_LOCALES) if kind.locale == DEFAULT_LOCALE else kind.locale
    drawn = {"habits": habits, "devices": _DEVICES, "networks": [rng.choice(_NETWORKS)], "locale": locale}
    varied = Persona.model_validate(dict(kind) | drawn | {"name": name})
    # A persona that lives on a phone stays on a touch screen, and one that uses the keyboard off it.
    touch = {False} if kind.habits.keyboard else {True} if all(d.touch for d in kind.devices) else {True, False}
    return varied.model_copy(update={"devices": (rng.choice([d for d in varied.devices if d.touch in touch]),)})
