"""What a step's replies say, and which of them it waits for."""

import gzip
import json
import time

from swarm.browser.patience import Patience, kind_of
from swarm.gate.scope import DELETES, READ_ONLY
from tests.support.driving import driving
from tests.support.site import Answer

MARK = "swmabcdefgh"
LIBRARY = f"""<button onclick="ask('query Books {{ books }}')">List</button>
  <button onclick="ask('mutation {{ addBook(title: `{MARK}`) }}'.replaceAll('`', String.fromCharCode(34)))">Add</button>
  <button onclick="shelve()">Shelve</button>
  <button onclick="upload()">Upload</button><script>
  const ask = query => fetch("/graphql", {{method: "POST", body: JSON.stringify({{query}})}}).then(r => r.text());
  const shelve = () => ask('mutation {{ deleteBook(id: 1) }}');
  function upload() {{
    const body = new FormData();
    body.append("cover", new File(["a".repeat(99999)], "a.txt"));
    body.append("title", "{MARK}");
    fetch("/covers", {{method: "POST", body}});
  }}</script>"""


def library(serve):
    def answer(handler):
        assert handler.headers["Accept-Encoding"] == "gzip"
        said = {"errors": [{"message": "Taken"}]} if b"addBook" in handler.arrival.body else {"data": {}}
        headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
        return Answer(gzip.compress(json.dumps(said).encode()), headers=headers)

    return serve({"/": LIBRARY, "POST /graphql": answer, "/covers": ""})


async def test_replies_tell_queries_from_writes_and_hold_tracers_and_complaints(browser, serve):
    site = library(serve)
    async with driving(browser, site.url) as driver:
        steps = [await driver.use(name) for name in ("List", "Add", "Upload")]
        assert (await driver.use("Shelve")).failure == DELETES
    replies = [step.replies[0] for step in steps]
    assert [(r.wrote, r.marks, r.complaint, r.refused) for r in replies] == [
        (False, (), "", ""),
        (True, (MARK,), "Taken", ""),
        (True, (MARK,), "", ""),
    ]
    assert replies[0].operation == "Books"
    assert not any(b"deleteBook" in arrival.body for arrival in site.arrivals)


async def test_queries_run_in_a_read_only_audit(browser, serve):
    async with driving(browser, library(serve).url, read_only=True) as driver:
        assert [(await driver.use(name)).replies[0].refused for name in ("List", "Add")] == ["", READ_ONLY]


async def test_a_route_that_was_asked_for_again_and_again_is_still_awaited(browser, serve):
    def rows(handler):
        time.sleep(0.6 * ("9" in handler.path))
        return Answer(handler.path)

    markup = """<button onclick="load(9)">More</button><p id="got"></p><script>
      const load = async n => got.textContent = await (await fetch("/rows?page=" + n)).text();
      (async () => { for (const n of [1, 2, 3, 4, 5, 6]) await load(n) })()</script>"""
    async with driving(browser, serve({"/": markup, "/rows": rows}).url) as driver:
        assert "/rows?page=9" in (await driver.use("More")).page.lines


def test_a_slow_read_is_awaited_longer_and_a_long_poll_no_more():
    patience, slow, poll = Patience(), kind_of("http://a/report", b""), kind_of("http://a/poll", b"")
    for kind, seconds in ((slow, 4), (poll, 25)):
        patience.outlasted(kind)
        patience.ended(kind, seconds)
    assert (patience.awaits(slow, True), patience.awaits(poll, True)) == (True, False)
    assert patience.seconds_for(slow) > 4
