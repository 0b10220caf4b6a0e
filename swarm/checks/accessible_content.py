"""axe-core finds no WCAG A or AA violation."""

import functools
from collections.abc import Iterator
from importlib.resources import files

from swarm.checks.check import Check, Snippet, is_laid_out, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step


@functools.cache
def _script() -> str:
    axe = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
    # Shadowing the module loaders keeps axe from registering itself with the app's.
    return f"""async (helpers) => {{
      if (!helpers.axe) {{
        const theirs = window.axe;
        (function (define, module, exports) {{ {axe}\n }}).call(window);
        [helpers.axe, window.axe] = [window.axe, theirs];
      }}
      return ({script_beside(__name__)()})(helpers);
    }}"""


def judge(step: Step) -> Iterator[Violation]:
    for problem in step.measures.get("accessible_content", ()):
        colours = problem["colours"]
        # Poor contrast comes from a pair of colours, wherever that pair is used.
        subject = colours or problem["component"]
        yield Violation(
            cause=(problem["rule"], subject),
            severity=Severity.IMPORTANT
            if problem["impact"] in ("critical", "serious") and not colours
            else Severity.SUGGESTION,
            summary=f"{problem['help']}: {subject}",
            observed=f"{problem['why']} Element: {problem['html']}",
            expected=f"The page passes axe-core's rule {problem['rule']} (WCAG A/AA).",
            element=problem["element"],
        )


def snippet(violation: Violation) -> Snippet:
    return Snippet(
        imports="from axe_playwright_python.sync_playwright import Axe",
        assertion=f"element = page.locator({violation.element!r})\n"
        f"results = Axe().run(page, options={{'runOnly': [{violation.cause[0]!r}]}}).response['violations']\n"
        "targets = [node['target'][0] for result in results for node in result['nodes']]\n"
        "selectors = [target if isinstance(target, str) else ' '.join(target) for target in targets]\n"
        "assert not [selector for selector in selectors if element.and_(page.locator(selector)).count()]",
    )


CHECK = Check("accessible_content", judge, snippet, _script, lambda page, _: is_laid_out(page), whole_page=True)
