"""Personas and their devices."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from swarm.records.actions import Fault
from swarm.records.base import Record
from swarm.records.findings import Invariant
from swarm.records.text import one_line
from swarm.records.userfiles import AnyCase, CommaSeparated, OneOrMany, UserRecord, nearest, spelled


class Device(Record):
    width: int
    height: int
    scale: float = 1
    touch: bool = False
    # The Playwright device whose user agent is sent.
    agent: str | None = None

    @property
    def size_class(self) -> str:
        return "desktop" if not self.touch else "phone" if min(self.width, self.height) < 600 else "tablet"


DEVICES = {
    "mobile-small": Device(width=360, height=640, scale=2.625, touch=True, agent="Pixel 7"),
    "mobile": Device(width=390, height=844, scale=3, touch=True, agent="iPhone 14"),
    "tablet": Device(width=768, height=1024, scale=2, touch=True, agent="iPad Mini"),
    "desktop-large": Device(width=1920, height=1080),
    "desktop": Device(width=1280, height=720),
}


def _device(name: Any) -> Device:
    if isinstance(name, Device):
        return name
    if not isinstance(name, str):
        raise ValueError("give a device's name, or a size such as 375x667")
    if size := re.fullmatch(r"([1-9]\d{2,3})\s*[x×]\s*([1-9]\d{2,3})", name.strip().lower()):
        width, height = int(size[1]), int(size[2])
        like = DEVICES["mobile" if width < 600 else "tablet" if width < 1000 else "desktop"]
        return like.model_copy(update={"width": width, "height": height})
    key = spelled(name).replace("_", "-")
    if key not in DEVICES:
        raise ValueError(f"{name!r} is not a device or a size such as 375x667. {nearest(key, list(DEVICES))}")
    return DEVICES[key]


DEFAULT_LOCALE = "en-US"


def _locale(typed: str) -> str:
    parts = re.fullmatch(r"([a-z]{2,3})(?:_([a-z]{4}))?(?:_([a-z]{2}|\d{3}))?", spelled(typed), re.ASCII)
    if not parts:
        raise ValueError(f"{one_line(typed, 40)!r} is not a locale such as en-GB or de")
    language, script, region = parts.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


Network = Literal["baseline", "slow_3g", "cpu_4x"]
TextKind = Literal["quotes", "emoji", "accents", "lookalikes", "markup", "long", "empty", "boundary", "reversed"]
_Chance = Annotated[float, Field(ge=0, le=1)]


class Habits(UserRecord):
    misclick: _Chance = 0
    double_click: _Chance = 0
    back: _Chance = 0.02
    reload: _Chance = 0
    escape: _Chance = 0
    rotate: _Chance = 0
    back_after_errors: int | None = Field(default=None, ge=1)
    keyboard: bool = False
    neighbouring_ids: bool = False
    reduced_motion: bool = False
    pause_ms: int = Field(default=0, ge=0, le=10_000)
    prefers: Annotated[Literal["links", "forms", "buttons"], AnyCase] | None = None
    faults: Annotated[tuple[Annotated[Fault, AnyCase], ...], CommaSeparated] = ()
    types: Annotated[tuple[Annotated[TextKind, AnyCase], ...], CommaSeparated] = ()


class Conditions(Record):
    """What a replay must share with the session that saw the finding."""

    device: Device = DEVICES["desktop"]
    network: Network = "baseline"
    locale: str = DEFAULT_LOCALE
    reduced_motion: bool = False
    # Empty for the machine's own.
    timezone: str = ""
    # The account's place under `login`, and its role or username if it is not the first.
    account: int = 0
    role: str = ""

    def describe(self) -> str:
        size = f"{self.device.size_class} {self.device.width}×{self.device.height}"
        extras = [self.network] * (self.network != "baseline") + ["reduced motion"] * self.reduced_motion
        extras += [self.locale] * (self.locale != DEFAULT_LOCALE)
        return ", ".join(filter(None, [size, *extras, self.timezone, self.role and f"as {self.role}"]))


class Persona(UserRecord):
    name: Annotated[str, AnyCase, Field(pattern=r"^\w{1,60}$")]
    description: str = ""
    devices: Annotated[tuple[Annotated[Device, BeforeValidator(_device)], ...], CommaSeparated] = Field(
        default=(DEVICES["desktop"],), min_length=1
    )
    networks: Annotated[tuple[Annotated[Network, AnyCase], ...], CommaSeparated] = Field(
        default=("baseline",), min_length=1
    )
    locale: Annotated[str, AfterValidator(_locale)] = DEFAULT_LOCALE
    hunts: Annotated[tuple[Annotated[Invariant, AnyCase], ...], CommaSeparated] = ()
    habits: Habits = Field(default_factory=Habits)
    # A role or a username under `login`.
    account: str = ""
    start: str = ""
    # The names of journeys or collections.
    goals: Annotated[tuple[str, ...], OneOrMany] = ()

    def conditions(self, round_number: int) -> Conditions:
        """Devices and networks take turns, one per round."""
        turn = round_number - 1
        return Conditions(
            device=self.devices[turn % len(self.devices)],
            network=self.networks[turn % len(self.networks)],
            locale=self.locale,
            reduced_motion=self.habits.reduced_motion,
        )
