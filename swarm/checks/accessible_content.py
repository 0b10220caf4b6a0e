"""axe-core finds no WCAG A or AA violation."""

import functools
import json
from collections.abc import Iterator
from importlib.resources import files

from swarm.checks.check import Check, Place, Snippet, is_laid_out, script_beside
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
            facts={"text": problem["text"]} if colours else {},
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


def must_hold_on(violation: Violation) -> Place:
    # In a list, another text in the same place has colours of its own.
    rule, text = json.dumps(violation.cause[0]), json.dumps(violation.facts.get("text"))
    script = f"""async (element, {{ axe, tidy }}) => {{
      const found = await axe.run(element, {{ runOnly: [{rule}], elementRef: true, iframes: false, preload: false }});
      const isIn = (results) => results.some(({{ nodes }}) => nodes.some((node) => node.element === element));
      if ({rule} === "color-contrast") return isIn(found.passes) && [null, tidy(element.textContent)].includes({text});
      return !isIn(found.violations) && !isIn(found.incomplete) && element.checkVisibility();
    }}"""
    return Place(violation.element, script)


CHECK = Check(
    "accessible_content",
    judge,
    snippet,
    _script,
    lambda page, _: is_laid_out(page),
    whole_page=True,
    must_hold_on=must_hold_on,
)
