"""The files under repro/, in the language that `export` names."""

import contextlib
from collections.abc import Iterable
from typing import NamedTuple

from swarm.findings.ledger import Ledger
from swarm.proof.export import exported
from swarm.proof.typescript.expressions import Untranslatable
from swarm.proof.typescript.suite import shared_files, spec_of


class ExportedTest(NamedTuple):
    # In the run folder.
    path: str
    language: str
    code: str
    in_python: str


def exported_test(ledger: Ledger, fingerprint: str) -> ExportedTest | None:
    """A test of an API, of a desktop app or of a rule that is written in Python stays in Python."""
    if not (code := exported(ledger, fingerprint)):
        return None
    sighting, replay = ledger.causes[fingerprint].proven()
    name, claim = f"{sighting.invariant}_{fingerprint}", replay.violation and replay.violation.claim
    stays = sighting.is_of_calls or ledger.survey.surface == "native" or (claim and claim.source)
    if ledger.started.export == "typescript" and not stays:
        with contextlib.suppress(Untranslatable):
            return ExportedTest(f"repro/{name}.spec.ts", "typescript", spec_of(code), code)
    return ExportedTest(f"repro/test_{name}.py", "python", code, code)


def files_shared_by(tests: Iterable[ExportedTest]) -> dict[str, str]:
    """By their paths in the run folder."""
    translated = [test.in_python for test in tests if test.language == "typescript"]
    return {f"repro/{name}": text for name, text in shared_files(translated).items()} if translated else {}
