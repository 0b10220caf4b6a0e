"""The sides of an app that can be audited."""

from typing import Literal

from swarm.records.base import Record

Surface = Literal["web", "api", "native"]
SurfaceOrAll = Literal["web", "api", "native", "all"]


class Survey(Record):
    """What the first session found at the target. Every later order carries it."""

    surfaces: tuple[Surface, ...] = ("web",)
    invariants: tuple[str, ...] = ()
    # The URL or the path of the API's description, and what it describes, as in `GET /notes/{id}`.
    description: str = ""
    operations: tuple[str, ...] = ()
    # What a desktop app's window showed.
    window: str = ""

    @property
    def surface(self) -> SurfaceOrAll:
        return self.surfaces[0] if len(self.surfaces) == 1 else "all"
