"""Reading Gherkin. Whatever its parser would drop in silence, such as a step with a mistyped keyword, is an error."""

import re
from collections.abc import Iterator
from typing import Any

from gherkin.dialect import Dialect
from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser
from gherkin.pickles.compiler import Compiler
from gherkin.token_scanner import TokenScanner

from swarm.browser.plain import parse_claim, parse_step
from swarm.records.base import InputError
from swarm.records.scenarios import Scenario, Spec, Step
from swarm.records.text import one_line

_CAPITALS = "Keywords are written as in Feature:, Scenario: and Given, with this letter case"
_BLOCKS = ("rule", "background", "scenario")


def is_gherkin(text: str) -> bool:
    return bool(re.search(r"^\s*(feature\s*:|#\s*language\s*:)", text, re.IGNORECASE | re.MULTILINE))


def read_feature(text: str, source: str, adds_title: bool = False) -> tuple[Spec, set[str]]:
    """Also the columns of its Examples. With `adds_title`, the text has scenarios and no Feature: above them."""
    document = _parsed(text, source, adds_title)
    if not (feature := document.get("feature")):
        raise InputError(f"{source} has no Feature:. Is it the right file?")
    blocks = list(_blocks(feature))
    dialect = Dialect.for_name(feature["language"])
    assert dialect, "the parser refuses an unknown language"
    for block in blocks:
        if problem := _lost_line(block, dialect, text) or _empty(block):
            raise InputError(f"{source}, line {problem}")
    columns = _escape_columns(blocks)
    written = {step["id"]: step for block in blocks for step in block.get("steps", ())}
    pickles: list[Any] = Compiler().compile(document | {"uri": source})
    scenarios = [
        Scenario(
            name=_named(pickle, blocks),
            tags=tuple(dict.fromkeys(tag["name"] for tag in pickle["tags"])),
            steps=tuple(_step(step, written[step["astNodeIds"][0]]) for step in pickle["steps"]),
        )
        for pickle in pickles
    ]
    for step in (step for scenario in scenarios for step in scenario.steps):
        if left := next((column for column in columns if f"<{column}>" in step.in_full), None):
            raise InputError(f"{source}, {step.place}: <{left}> has no value here. Add it to this scenario's Examples.")
    return Spec(feature=feature["name"], scenarios=tuple(scenarios)), columns


def without_remarks(text: str, source: str) -> str:
    """With its comments and descriptions blanked, since nothing reads those."""
    document, lines = _parsed(text, source), text.split("\n")
    for comment in document["comments"]:
        lines[comment["location"]["line"] - 1] = ""
    for block in _blocks(document["feature"]):
        described = [line.strip() for line in block["description"].split("\n") if line.strip()]
        for number in range(block["location"]["line"], len(lines)):
            if described and lines[number].strip() == described[0]:
                lines[number] = ""
                del described[0]
    return "\n".join(lines)


def _parsed(text: str, source: str, adds_title: bool = False) -> Any:
    scanner = TokenScanner("Feature:\n" * adds_title + text)
    scanner.line_number -= adds_title
    try:
        return Parser().parse(scanner)
    except (CompositeParserException, ParserException) as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        what = re.sub(r"^\(\d+:\d+\): |expected: #.*?, (?=got )|, expected: #.*", "", str(first))
        advice = (
            f"{_CAPITALS}. For another language, begin the file with a line such as # language: de"
            if what.startswith(("got ", "Language"))
            else "Give each row of a table the same number of cells, and close each docstring"
        )
        raise InputError(
            f"{source}, line {first.location['line']} is not valid Gherkin: {one_line(what, 120)}. {advice}."
        ) from None


def _blocks(block: Any) -> Iterator[Any]:
    yield block
    inner = [child[kind] for child in block.get("children", ()) for kind in _BLOCKS if kind in child]
    for each in (*inner, *block.get("examples", ())):
        yield from _blocks(each)


def _lost_line(block: Any, dialect: Dialect, text: str) -> str:
    """Below a title, Gherkin takes any line that it does not know for a description."""
    titles = dialect.rule_keywords + dialect.background_keywords + dialect.examples_keywords
    titles += dialect.scenario_keywords + dialect.scenario_outline_keywords
    openers = dialect.given_keywords + dialect.when_keywords + dialect.then_keywords
    for line in map(str.strip, block["description"].split("\n")):
        is_title = re.match(rf"({'|'.join(map(re.escape, titles))})\s*:", line, re.IGNORECASE)
        opens = "steps" in block and line.casefold().startswith(tuple(word.casefold() for word in openers))
        is_plain = any(parse_step(part) or parse_claim(part) for part in (line, line.partition(" ")[2]))
        if is_title or opens or is_plain:
            number = [each.strip() for each in text.split("\n")].index(line, block["location"]["line"]) + 1
            return f"{number}: '{one_line(line, 80)}' would be read as a description, and not be tested. {_CAPITALS}."
    return ""


def _empty(block: Any) -> str:
    line = block["location"]["line"]
    if "examples" in block and not block["steps"]:
        return f"{line}: this scenario has no steps. Write them, or remove it."
    if "tableBody" not in block:
        return ""
    if not block["tableBody"]:
        return f"{line}: these Examples have no row below their header. Add one, or remove them."
    names = [cell["value"] for cell in block["tableHeader"]["cells"]]
    return f"{line}: two columns of these Examples have one name. Rename one." * (len(set(names)) < len(names))


def _escape_columns(blocks: list[Any]) -> set[str]:
    """Returns their names. The compiler reads each as a regular expression, so that `price ($)` must be escaped."""
    names = set()
    for cell in (cell for block in blocks if "tableHeader" in block for cell in block["tableHeader"]["cells"]):
        names.add(cell["value"])
        cell["value"] = re.escape(cell["value"])
    return names


def _named(pickle: Any, blocks: list[Any]) -> str:
    """The rows of an outline are told apart by their values, unless its name holds one."""
    outline = next(block for block in blocks if block.get("id") == pickle["astNodeIds"][0])
    rows = [row for each in outline["examples"] for row in each["tableBody"] if row["id"] in pickle["astNodeIds"]]
    values = ", ".join(cell["value"] for row in rows for cell in row["cells"])
    return (
        f"{pickle['name']} ({one_line(values, 60)})" if rows and pickle["name"] == outline["name"] else pickle["name"]
    )


def _step(step: Any, written: Any) -> Step:
    argument = step.get("argument", {})
    rows = argument.get("dataTable", {}).get("rows", ())
    return Step(
        place=f"line {written['location']['line']}",
        keyword=written["keyword"],
        text=step["text"],
        is_outcome=step["type"] == "Outcome",
        table=tuple(tuple(cell["value"] for cell in row["cells"]) for row in rows),
        docstring=argument.get("docString", {}).get("content"),
    )
