import re
from pathlib import Path

from swarm.reports.journal import MAX_EVENT_BYTES
from tests.support.audit import PLAIN, audit
from tests.support.command import swarm
from tests.support.site import Answer, closed_port_url, redirect

MENU = '<nav><a href="/a">A</a><a href="/b">B</a><a href="/c">C</a></nav>'
FAULTY = {
    "/": MENU,
    "/a": MENU + "<script>null.a</script>",
    "/b": MENU + """<button onclick="null.b">Try</button>""",
    "/c": MENU + "<p>Total: NaN</p>",
}


def states(result):
    return dict(re.findall(r"(?m)^(fixed|still failing|could not replay) +\w{16} .*?('\w'|NaN)", result.stdout))


async def test_replay_tells_fixed_from_still_failing_from_could_not_replay(serve, out):
    folder = await audit(serve(FAULTY).url, out, persona=PLAIN, max_actions=10)
    assert len(folder.verified()) == 3
    (leak,) = folder.verified("no_leaked_internals")

    def replay(routes, *arguments):
        return swarm("replay", out, *arguments, "--url", serve(routes).url, "--rps-cap", 100)

    mixed = replay(FAULTY | {"/b": MENU, "/c": MENU + "Total: 3"})
    assert (mixed.returncode, states(mixed)) == (1, {"still failing": "'a'", "could not replay": "'b'", "fixed": "NaN"})
    assert replay(FAULTY | {"/c": MENU + "Total: 3"}, leak["fingerprint"][:6]).returncode == 0
    vanished = replay(FAULTY | {"/c": Answer(status=404)}, leak["fingerprint"])
    assert (vanished.returncode, "answers 404" in vanished.stdout) == (4, True)
    assert swarm("replay", out, "--url", closed_port_url()).returncode == 4
    assert swarm("replay", out, "nope").returncode == 2


def test_what_is_no_run_folder_is_refused():
    assert "Give a run's folder" in swarm("replay", "absent").stderr
    Path("events.jsonl").write_text("{}\n")
    damaged = swarm("replay", ".")
    assert (damaged.returncode, "is damaged" in damaged.stderr) == (2, True)
    Path(".swarm/runs/huge").mkdir(parents=True)
    with Path(".swarm/runs/huge/events.jsonl").open("wb") as file:
        file.truncate(MAX_EVENT_BYTES + 1)
    Path(".swarm/runs/huge/requests.jsonl").touch()
    assert "huge/events.jsonl is damaged" in swarm("replay", "last").stderr


async def test_a_get_that_the_gate_refuses_is_not_called_fixed(serve, out):
    items = []

    def add(_):
        items.append("<li>Lamp</li>")
        return redirect("/cart")

    site = serve(
        {"/": '<nav><a href="/add">Add</a></nav>', "/add": add, "/cart": lambda _: f"<ul>{''.join(items)}</ul>"}
    )
    (finding,) = (await audit(site.url, out, persona=PLAIN, max_actions=8)).verified("idempotent_get")
    Path("swarm.yaml").write_text("exclude_paths: [^/cart]")
    result = swarm("replay", out, finding["fingerprint"], "--rps-cap", 100)
    assert (result.returncode, "0 fixed" in result.stdout) == (4, True)
