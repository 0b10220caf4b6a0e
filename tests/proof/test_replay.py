import itertools

from tests.support.audit import PLAIN, audit
from tests.support.site import Answer, hang, page, redirect

ONE = {"persona": PLAIN}


def answering(*statuses):
    """Gives these statuses in turn, and the last one for ever."""
    turns = itertools.chain(statuses, itertools.repeat(statuses[-1]))
    return lambda _: Answer(page("Report"), next(turns))


async def test_what_does_not_happen_again_is_not_verified_and_fails_no_run(serve, out):
    site = serve({"/": '<a href="/report">Report</a>', "/report": answering(500, 200)})
    folder = await audit(site.url, out, **ONE, max_actions=2, fail_on="suggestion")
    assert [(f["verified"], f["proof"]) for f in folder.findings] == [(False, "not_reproduced")]
    assert folder.summary["exitCode"] == 0
    assert "## Verified findings" not in folder.report


async def test_what_happens_only_sometimes_is_flaky(serve, out):
    site = serve({"/": '<a href="/report">Report</a>', "/report": answering(500, 500, 200)})
    folder = await audit(site.url, out, **ONE, max_actions=2)
    assert [(f["verified"], f["proof"]) for f in folder.findings] == [(False, "flaky")]


async def test_another_cause_in_the_replay_proves_nothing(serve, out):
    messages = itertools.chain(["first kind"] * 2, itertools.repeat("second kind"))
    site = serve({"/": lambda _: f"<script>console.error('{next(messages)}')</script>"})
    folder = await audit(site.url, out, **ONE, max_actions=1)
    assert [(f["summary"], f["verified"]) for f in folder.findings] == [("Console error: first kind", False)]


async def test_a_link_that_was_only_stale_is_not_verified(serve, out):
    listings = itertools.chain(['<a href="/items/7">Lamp</a>'] * 2, itertools.repeat("Nothing here"))
    folder = await audit(serve({"/": lambda _: next(listings)}).url, out, **ONE, max_actions=2)
    assert [(f["verified"], f["proof"]) for f in folder.findings] == [(False, "could_not_replay")]


async def test_a_replay_repeats_the_steps_that_made_its_state_with_fresh_names(serve, out):
    taken = set()

    def join(handler):
        fresh = handler.arrival.body not in taken
        taken.add(handler.arrival.body)
        return redirect("/team", **{"Set-Cookie": "joined=1"}) if fresh else Answer(page("That name is taken"), 409)

    site = serve(
        {
            "/": '<form method="post" action="/join"><label>Name <input name="n"></label><button>Join</button></form>',
            "/join": join,
            "/team": '<a href="/invoice">Invoice</a>',
            "/invoice": lambda handler: Answer(page("Invoice"), 500 if handler.headers["Cookie"] else 200),
        }
    )
    folder = await audit(site.url, out, **ONE, max_actions=4, fail_on="P0")
    (finding,) = folder.verified("no_5xx")
    assert 'Click button "Join"' in finding["evidence"]["repro_steps"]
    assert folder.summary["exitCode"] == 3


async def test_what_may_follow_from_our_own_refusal_is_not_verified(serve, out):
    script = "fetch('/graphql', {method: 'POST'}).then((r) => total.textContent = `Total: ${r.ok ? 3 : undefined}`)"
    site = serve({"/": f'<p id="total"></p><button>Refresh</button><script>{script}</script>'})
    (finding,) = (await audit(site.url, out, **ONE, max_actions=1, read_only=True)).findings
    assert (finding["proof"], "read-only" in finding["detail"]) == ("could_not_replay", True)


async def test_refused_analytics_and_an_aborted_request_hide_no_exception(serve, out):
    script = f"""fetch('{serve({}).url}/collect', {{method: 'POST'}}).catch(() => {{}});
      fetch('/slow', {{signal: AbortSignal.timeout(20)}}).catch(() => {{}}); null.boom"""
    site = serve({"/": f"<button>Go</button><script>{script}</script>", "/slow": hang})
    assert len((await audit(site.url, out, **ONE, max_actions=1)).verified("no_console_errors")) == 1


async def test_what_uses_its_data_up_is_verified_after_a_reset(serve, out, tmp_path):
    used, script = tmp_path / "used", tmp_path / "re seed.sh"
    script.write_text('#!/bin/sh\nrm "$1"\n')
    script.chmod(0o755)

    def redeem(_):
        used.touch()
        return Answer(page("Oops"), 500)

    voucher = '<form method="post" action="/redeem"><button>Redeem</button></form>'
    site = serve({"/": lambda _: "<button>Nothing left</button>" if used.exists() else voucher, "/redeem": redeem})
    proofs = []
    for settings in ({}, {"reset": f"'{script}' {used}"}):
        used.unlink(missing_ok=True)
        folder = await audit(site.url, out, persona="mobile_thumb", max_actions=3, **settings)
        proofs += [finding["proof"] for finding in folder.seen("no_5xx")]
    assert proofs == ["could_not_replay", "verified"]
