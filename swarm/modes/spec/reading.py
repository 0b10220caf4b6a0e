"""From what the user gave to scenarios, within limits and without a model."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from swarm.journeys.english import read_english
from swarm.journeys.feature import is_gherkin, read_feature, without_remarks
from swarm.journeys.placeholders import hidden
from swarm.modes.spec.screening import screen
from swarm.records.base import InputError
from swarm.records.scenarios import Spec
from swarm.records.text import one_line, well_formed
from swarm.records.usertext import read_text, slug

MAX_BYTES = 64 * 1024
MAX_SCENARIOS = 100
MAX_STEPS = 100


class Source(NamedTuple):
    text: str
    # For messages.
    origin: str
    name: str
    is_gherkin: bool


def source_of(given: str, secrets: Mapping[str, str]) -> Source:
    """`given` is a file's path, or the spec itself. A password in it becomes a placeholder before anything else."""
    path = Path(given)
    if len(given.split()) > 1 and path.suffix.lower() not in (".feature", ".md", ".txt") and not os.path.isfile(path):
        if len(given.encode(errors="replace")) > MAX_BYTES:
            raise InputError(f"The spec is larger than the limit of {MAX_BYTES // 1024} KiB. Split it.")
        return Source(hidden(well_formed(given), secrets), "The spec", "Spec", is_gherkin(given))
    text = hidden(read_text(path, MAX_BYTES), secrets)
    return Source(text, given, path.stem, path.suffix.lower() == ".feature" or is_gherkin(text))


def read_spec(source: Source, secrets: Mapping[str, str]) -> Spec:
    if source.is_gherkin:
        spec, columns = read_feature(source.text, source.origin)
    else:
        spec, columns = read_english(source.text, source.origin, source.name), set()
    tested = without_remarks(source.text, source.origin) if source.is_gherkin else source.text
    screen(tested, source.origin, secrets, columns)
    if not spec.scenarios:
        raise InputError(f"{source.origin} has no scenario. Write one, or check that it is the right file.")
    if len(spec.scenarios) > MAX_SCENARIOS or max(len(each.steps) for each in spec.scenarios) > MAX_STEPS:
        raise InputError(
            f"{source.origin} is over the limit of {MAX_SCENARIOS} scenarios, each row of Examples counted, "
            f"of {MAX_STEPS} steps each. Split it."
        )
    return with_slugs(spec.but(feature=spec.feature or source.name))


def with_slugs(spec: Spec) -> Spec:
    taken: list[str] = []
    scenarios = []
    for number, scenario in enumerate(spec.scenarios, 1):
        own = slug(scenario.name, f"scenario-{number}")
        while own in taken:
            own += f"-{number}"
        taken.append(own)
        name = one_line(scenario.name, 200) or f"Scenario {number}"
        scenarios.append(scenario.but(slug=own, name=name))
    return spec.but(feature=one_line(spec.feature, 200), scenarios=tuple(scenarios))
