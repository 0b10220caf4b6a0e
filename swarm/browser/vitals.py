"""URLs that have worked, against which an outage can be told from a bug."""

from dataclasses import dataclass, field

from swarm.lexicon import says
from swarm.records.steps import Reply
from swarm.records.urls import names_an_action, route_of, short_url

_WITNESSES = 3


@dataclass
class Vitals:
    """What an actor's contexts know of the app's health."""

    # The last few pages, and the last few API URLs, that answered, by route.
    worked: dict[str, dict[str, str]] = field(default_factory=lambda: {"page": {}, "api": {}})
    # The lane of the context for which they all failed.
    failed_for: str | None = None
    # How many such answers there have been.
    answers: int = 0

    def note(self, replies: tuple[Reply, ...]) -> None:
        for reply in replies:
            kind = "page" if reply.top_level else "api" if reply.by_script else None
            # They will be asked for again, which must change nothing.
            harmless = not (names_an_action(reply.url) or says("log_out", short_url(reply.url)))
            if kind and harmless and reply.first_party and (reply.method, reply.status) == ("GET", 200):
                self.answers += 1
                latest = {**self.worked[kind], route_of(reply.url): reply.url}
                self.worked[kind] = dict(list(latest.items())[-_WITNESSES:])
