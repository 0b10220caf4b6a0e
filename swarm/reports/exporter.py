"""Serves the metrics for scraping, and pushes them for runs that end before the next scrape."""

import contextlib
import copy
import http.client
import logging
import threading
from collections.abc import Iterable, Iterator

import prometheus_client as prometheus

from swarm.findings.ledger import Ledger
from swarm.records.base import InputError
from swarm.records.events import Event
from swarm.records.settings import Settings
from swarm.reports.metrics import Metrics
from swarm.reports.recorder import Observer

_PUSH_SECONDS = 15


@contextlib.contextmanager
def exporting(settings: Settings, observer: Observer | None) -> Iterator[Observer | None]:
    """Yields an observer that feeds the metrics too."""
    if not (settings.metrics_port or settings.pushgateway):
        yield observer
        return
    prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
    metrics, changed = Metrics(), set[str]()

    def both(event: Event, ledger: Ledger) -> None:
        metrics(event, ledger)
        changed.add(ledger.started.name)
        if observer:
            observer(event, ledger)

    with contextlib.ExitStack() as stack:
        if settings.metrics_port:
            try:
                server, _ = prometheus.start_http_server(settings.metrics_port, settings.metrics_host, metrics.registry)
            except OSError as error:
                place = f"{settings.metrics_host}:{settings.metrics_port}"
                raise InputError(
                    f"Cannot serve metrics on {place}: {error.strerror}. Choose another --metrics-port."
                ) from None
            stack.callback(server.server_close)
            stack.callback(server.shutdown)
        if gateway := settings.pushgateway:
            ended = threading.Event()
            pusher = threading.Thread(target=_push_until, args=(ended, gateway, metrics, changed), daemon=True)
            pusher.start()
            stack.callback(pusher.join)
            stack.callback(ended.set)
        yield both


def _push_until(ended: threading.Event, gateway: str, metrics: Metrics, changed: set[str]) -> None:
    is_last = False
    while not is_last:
        is_last = ended.wait(_PUSH_SECONDS)
        for target in list(changed):
            changed.discard(target)
            try:
                # Added and not replaced, so that the time of the last success outlives a night that fails.
                prometheus.pushadd_to_gateway(
                    gateway, "swarm", _OfTarget(metrics, target), {"target": target}, timeout=5
                )
            except (OSError, http.client.HTTPException) as error:
                changed.add(target)
                if is_last:
                    logging.getLogger("swarm").warning(
                        "The metrics were not pushed to %s: %s. Check --pushgateway.", gateway, error
                    )
                break


class _OfTarget(prometheus.registry.Collector):
    def __init__(self, metrics: Metrics, target: str) -> None:
        self._metrics, self._target = metrics, target

    def collect(self) -> Iterable[prometheus.Metric]:
        for family in map(copy.copy, self._metrics.registry.collect()):
            family.samples = [sample for sample in family.samples if sample.labels["target"] == self._target]
            if family.samples:
                yield family
