import fcntl
from pathlib import Path

from tests.support.command import SWARM, swarm
from tests.support.folders import RunFolder

NIGHTLY = str(Path(__file__).parents[2] / "deploy/nightly.sh")


def test_a_nightly_audit_passes_on_the_exit_code_and_never_overlaps_another(serve, tmp_path):
    site = serve({"/": "<script>null.boom</script>"})
    (tmp_path / "swarm.yaml").write_text("persona: power_user\nrounds: 1\nmax_actions: 1")
    with (tmp_path / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert swarm(tmp_path, site.url, program=NIGHTLY, env={"SWARM": SWARM}).returncode == 4
    assert not site.arrivals
    assert swarm(tmp_path, site.url, "--fail-on", "major", program=NIGHTLY, env={"SWARM": SWARM}).returncode == 3
    assert len(RunFolder(tmp_path / "latest").verified("no_console_errors")) == 1
