import os

import pytest

from swarm.api import InputError
from swarm.rounds.audit import Audit, in_use, resumed
from tests.support.audit import PLAIN, audit, carry_out, prepared
from tests.support.records import URL


async def test_a_run_that_was_cut_off_goes_on_from_its_last_barrier(serve, out):
    site = serve({"/": "<a href='/'>Again</a><script>null.boom</script>"})
    whole = await audit(site.url, out, persona=PLAIN, rounds=2, max_actions=1)
    journal = (out / "events.jsonl").read_text()
    (out / "events.jsonl").write_text(journal[: journal.index('"round": 2') + 5])
    again = await carry_out(resumed("last", "", None, {"out": out}, os.environ))
    assert [(phase["round"], phase["phase"]) for phase in again.events("phase_started")] == [
        (1, "explore"), (1, "verify"), (2, "explore"), (2, "verify"),
    ]  # fmt: skip
    assert (again.summary["runId"], again.findings) == (whole.summary["runId"], whole.findings)
    with pytest.raises(InputError, match="Resume it with that URL"):
        resumed(str(out), URL, None, {}, {})
    with pytest.raises(InputError, match="nothing to resume"):
        resumed("20200101-000000-0000", "", None, {}, {})


def test_a_folder_that_is_being_written_is_refused(out):
    with in_use(out), pytest.raises(InputError, match="still writing"), Audit(prepared(URL, out)).begun(None):
        pass
