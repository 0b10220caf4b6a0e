"""Run folders and pages for the tests of the HTML reports."""

import contextlib
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import playwright

from swarm.records.events import Mapped, StepTaken
from swarm.reports.fleet import result_of, write_fleet
from swarm.reports.journal import Journal
from swarm.reports.summary import summarise
from tests.support.records import URL, of_looks, verified

SIZES = {"desktop": {"width": 1280, "height": 720}, "phone": {"width": 375, "height": 667}}
TRACE_VIEWER = Path(playwright.__file__).parent / "driver/package/lib/vite/traceViewer"


def explored(steps):
    step = {"session": "s", "persona": "ann", "round": 1, "action": "", "url": URL, "route": "/", "checked": "desktop"}
    return [*(StepTaken(**step) for _ in range(steps)), Mapped(controls_seen=300, controls_tried=3, unreached=())]


def many_findings(count, **changes):
    """As on a real app, nine in ten are about looks."""
    rules = ("", "label", "color-contrast", "image-alt", "link-name", "list", "button-name", "select-name", "tabindex")
    found = (
        of_looks(f"part-{n}-x", rules[n % 10 - 1], **changes)
        if n % 10
        else verified(f"part-{n}-x", text=f"GET /part-{n}-x returned 500", **changes)
        for n in range(count)
    )
    return [event for both in found for event in both]


def report_fleet(folder, *names):
    ledgers = {folder / name: Journal(folder / name).read_ledger() for name in names}
    results = [result_of(path, ledger, summarise(path, ledger, ledger.findings())) for path, ledger in ledgers.items()]
    return write_fleet(folder, "f", results)


@contextlib.asynccontextmanager
async def opened(browser, folder, size="desktop", **options):
    """The folder's report, offline. It must log no error, and must not scroll sideways when it is left."""
    permissions = ["clipboard-read", "clipboard-write"]
    context = await browser[1].new_context(offline=True, viewport=SIZES[size], permissions=permissions, **options)
    try:
        page, problems = await context.new_page(), []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        await page.goto((folder / "report.html").as_uri())
        yield page
        assert problems == []
        assert await page.evaluate("document.documentElement.scrollWidth") <= SIZES[size]["width"]
    finally:
        await context.close()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    """The address of its files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
