from swarm.proof.export import export_test
from swarm.records.actions import goto
from swarm.records.findings import Violation
from swarm.records.settings import Login
from tests.support.exported import outcomes
from tests.support.records import URL, replay, sighting


def test_an_exported_test_does_not_pass_on_a_page_that_is_still_blank(serve, tmp_path):
    told = {"severity": "critical", "summary": "Leak", "observed": "", "expected": "", "facts": {"text": "Salaries"}}
    leak = Violation(cause=("other account", "/"), **told)
    seen = sighting(invariant="auth_isolation", violation=leak, plans=((goto(f"{URL}/"),),))
    (repro := tmp_path / "repro").mkdir()
    (repro / "test_it.py").write_text(export_test(seen, replay(seen), URL, Login()))
    late = "<main id=view></main><script>setTimeout(() => view.innerText = 'Salaries', 1500)</script>"
    assert list(outcomes(repro, serve({"/": late}).url).values()) == ["FAILED"]
