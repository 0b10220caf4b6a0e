"""junit.xml: tests for the audit itself, one for each finding, and one for each invariant that nothing broke."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from swarm.findings.ledger import Ledger
from swarm.records.findings import Finding
from swarm.records.run import Summary
from swarm.records.text import one_line
from swarm.reports.summary import is_excused


def render_junit(summary: Summary, ledger: Ledger, findings: list[Finding]) -> str:
    suite = Element("testsuite", name=f"swarm {one_line(summary.name)}", time=str(summary.seconds))

    def case(group: str, name: str, outcome: str = "", message: str = "", lines: tuple[str, ...] = ()) -> None:
        test = SubElement(suite, "testcase", classname=one_line(f"{summary.name}.{group}"), name=one_line(name))
        if outcome:
            # GitLab shows the text alone, and not the message.
            text = "\n".join(one_line(line, 2500) for line in (message, *lines) if line)
            # Jenkins's schema allows no attribute on <skipped>.
            SubElement(test, outcome, {"message": one_line(message, 1000)} if message else {}).text = text

    finished = summary.status == "done"
    case("audit", "The audit finished", "" if finished else "error", summary.reason)
    depth = summary.depth
    case("audit", "The audit was deep enough", "" if depth.verdict == "sound" else "skipped", lines=(depth.describe(),))
    for finding in findings:
        name, evidence = f"{finding.summary} [{finding.fingerprint}]", finding.evidence
        if finding.verified and not is_excused(finding, ledger.started):
            steps = (f"{number}. {step}" for number, step in enumerate(evidence.repro_steps, 1))
            lines = (f"Expected: {evidence.expected}", *steps)
            case(finding.invariant_violated, name, "failure", f"{finding.severity}: {evidence.observed}", lines)
        else:
            case(
                finding.invariant_violated,
                name,
                "skipped",
                lines=(str(finding.status if finding.verified else finding.proof),),
            )
    broken = {finding.invariant_violated for finding in findings}
    for invariant in ledger.started.invariants if finished else ():
        if invariant not in broken:
            case(invariant, "Nothing was found")
    suite.set("tests", str(len(suite)))
    for attribute, outcome in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(len(suite.findall(f"testcase/{outcome}"))))
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'
