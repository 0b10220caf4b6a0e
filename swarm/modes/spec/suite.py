"""run-suite: all the workspace's tests together, and the report."""

import shlex
from typing import NamedTuple

from swarm.modes.spec import project
from swarm.modes.spec.debug import diagnosis_of, why_app_is_wrong
from swarm.modes.spec.documents import Result
from swarm.modes.spec.job import Job
from swarm.modes.spec.runner import run_tests
from swarm.modes.spec.stage import accepted_objections
from swarm.reports.folder import write_text
from swarm.reports.markdown import template


class Row(NamedTuple):
    file: str
    verdict: str
    why: str = ""


async def run_suite(job: Job) -> bool:
    """Whether every test passes."""
    spec, files, tell = job.spec, job.plan.files, job.console.tell
    results = await run_tests(job, [scenario.slug for scenario in spec.scenarios])
    rows = [Row(files[slug], *_verdict(job, slug, result)) for slug, result in results.items()]
    passed = sum(row.verdict == "passed" for row in rows)
    report = job.workspace.folder / "report.md"
    accepted = accepted_objections(job.workspace)
    concerns = [f"{task}: kept in spite of the review's objection: {text}" for task, text in accepted.items()]
    concerns += [f"{files[slug]}: {concern}" for slug in results for concern in job.exploration(slug).concerns]
    values = {"feature": spec.feature, "url": job.run.url, "rows": rows, "passed": passed, "concerns": concerns}
    write_text(report, template("report.md.j2", __package__).render(**values))
    for row in rows:
        tell(f"{row.verdict:<8} {row.file}" + f": {row.why}" * bool(row.why))
    for concern in concerns:
        tell(f"Concern: {concern}")
    tell(f"{passed} of {len(rows)} passed. Report: {report}\nRun them yourself: {await _command(job)}")
    return passed == len(rows)


async def _command(job: Job) -> str:
    folders = dict.fromkeys(path.rpartition("/")[0] or path for path in job.plan.files.values())
    variables = {"BROWSER_PATH": await job.browser_path()}
    if job.workspace.runner == "pytest":
        command = ["pytest", "--base-url", job.run.url]
    else:
        command, config = ["npx", "playwright", "test"], project.config_text()
        variables = {name: value for name, value in (variables | {"BASE_URL": job.run.url}).items() if name in config}
    return "".join(f"{name}={shlex.quote(value)} " for name, value in variables.items()) + shlex.join(
        [*command, *folders]
    )


def _verdict(job: Job, slug: str, result: Result) -> tuple[str, str]:
    diagnosis = diagnosis_of(job, slug)
    if not result.error:
        return ("UNSTABLE", diagnosis.explanation) if diagnosis and diagnosis.cause == "unstable" else ("passed", "")
    if why := why_app_is_wrong(job.exploration(slug), result):
        return "FAILED", why
    if diagnosis and diagnosis.cause == "unknown":
        return "FAILED", diagnosis.explanation
    return "FAILED", (f"at step {result.step}: " if result.step else "") + result.error
