"""`swarm audit`."""

import os
from pathlib import Path
from typing import Annotated, get_args

import typer

from swarm.cli.options import Config, argument, valued
from swarm.cli.persona import Repo
from swarm.cli.store import open_store
from swarm.cli.terminal import out, plain
from swarm.records.base import InputError
from swarm.records.text import counted, one_line

app = typer.Typer(no_args_is_help=True, help="Import audits of an app's code, and compare them with sessions.")


@app.command("import")
def import_(
    file: Annotated[Path, argument("FILE", "SARIF, or a JSON list of findings.")],
    repo: Repo = None,
    commit: Annotated[str, valued("SHA", "The commit that was audited. Default: HEAD, in a checkout of it")] = "",
    config: Config = None,
) -> None:
    """Store a code audit's findings. They sharpen later sessions, which are then compared with them."""
    from swarm.modes.persona.audit_file import read_audit
    from swarm.modes.persona.repo import find_repo
    from swarm.store.audits import save_audit

    if not (found := find_repo(repo, os.environ)):
        raise InputError("Say whose code was audited, with --repo OWNER/NAME or PERSONA_TEST_REPO_NAME.")
    found = found._replace(commit=one_line(commit).lower() or found.commit)
    run_id, findings = read_audit(file.expanduser(), f"{found.name} {found.commit}")
    save_audit(open_store(config), run_id, found, findings)
    for each in findings:
        out.print(plain(f"{each.id}  {each.severity:<6}  {each.primary_file}  {each.detail_snapshot}", limit=160))
    out.print(plain(f"Imported {counted(len(findings), 'finding')} for {found.name} as run {run_id}."))


@app.command()
def correlate(
    session: Annotated[str, argument("SESSION", "A session's id, from its report or the history.")],
    finding: Annotated[int | None, valued("N", "Link this finding of the report by hand.")] = None,
    audit_finding: Annotated[str, valued("ID", "The audit's finding to link it to.")] = "",
    kind: Annotated[str, valued("TYPE", "The kind of link. Default: confirmed_hit", "--type")] = "",
    repo: Repo = None,
    config: Config = None,
) -> None:
    """Compare a session's P0 and P1 findings with the imported audits, or repair one link."""
    from swarm.findings.correlation import finding_hash
    from swarm.modes.persona.repo import find_repo
    from swarm.modes.persona.report import Correlated, correlation_lines
    from swarm.records.correlation import Correlation, CorrelationType
    from swarm.records.userfiles import nearest, spelled
    from swarm.store.audits import correlate_session, save_correlation
    from swarm.store.personas import one_session

    store, summary = open_store(config), None
    report, its_repo = one_session(store, one_line(session))
    if finding is None and not (audit_finding or kind):
        summary = correlate_session(store, report, find_repo(repo or its_repo, os.environ))
    else:
        kinds = [each for each in get_args(CorrelationType) if each != "audit_missed"]
        if (kind := spelled(kind or kinds[0])) not in kinds:
            raise InputError(f"--type: {nearest(kind, kinds)}")
        if not (finding and 0 < finding <= len(report.findings) and audit_finding.strip()):
            has = counted(len(report.findings), "finding")
            raise InputError(f"A link by hand needs --audit-finding ID and --finding N; that session has {has}.")
        link = {"session_id": report.id, "finding_hash": finding_hash(report.findings[finding - 1]), "type": kind}
        link |= {"audit_finding_id": one_line(audit_finding).lower(), "tier": "manual"}
        save_correlation(store, Correlation.model_validate(link))
    out.print("\n".join(correlation_lines(report, Correlated.read(store, report, summary))))
