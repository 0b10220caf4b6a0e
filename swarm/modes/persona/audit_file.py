"""Reading a code audit's findings, from SARIF or plain JSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from pydantic import AfterValidator, AliasChoices, BeforeValidator, ConfigDict, Field

from swarm.records.base import InputError, Record
from swarm.records.correlation import AuditFinding, AuditSeverity
from swarm.records.findings import digest
from swarm.records.text import one_line, words
from swarm.records.userfiles import as_typed, checked, in_file, read_bounded

MAX_BYTES = 20 * 1024 * 1024
MAX_FINDINGS = 10_000
_LEVELS = {"CRITICAL": "HIGH", "ERROR": "HIGH", "WARNING": "MEDIUM", "NOTE": "LOW", "INFO": "LOW", "NONE": "LOW"}
_Text = Annotated[str, AfterValidator(lambda text: as_typed(one_line(text, 1000)))]


def _level(given: object) -> str:
    name = str(given).strip().upper()
    return _LEVELS.get(name, name)


class _Entry(Record):
    model_config = ConfigDict(str_strip_whitespace=True)

    severity: Annotated[AuditSeverity, BeforeValidator(_level)]
    category: _Text = ""
    primary_file: _Text = Field(default="", validation_alias=AliasChoices("primary_file", "file"))
    detail_snapshot: _Text = Field(min_length=1, validation_alias=AliasChoices("detail_snapshot", "detail"))


def read_audit(path: Path, scope: str) -> tuple[str, list[AuditFinding]]:
    """The run's id and its findings. Ids come from `scope` and the content, so importing twice adds nothing."""
    try:
        content = json.loads(read_bounded(path, MAX_BYTES))
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno}: {error.msg})" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(
            f"{path} is not JSON in UTF-8{where}. Give a SARIF file, or a JSON list of findings."
        ) from None
    listed = _listed(_tidy(content), path)
    if len(listed) > MAX_FINDINGS:
        raise InputError(f"{path} has more than the limit of {MAX_FINDINGS} findings. Leave out the minor ones.")
    entries = [checked(_Entry, _tidy(each), in_file(f"{path}, finding {n}")) for n, each in enumerate(listed, 1)]
    run_id = digest(json.dumps([scope, *(entry.model_dump() for entry in entries)]))[:10]
    return run_id, [AuditFinding(id=f"{run_id}-{n}", run_id=run_id, **dict(each)) for n, each in enumerate(entries, 1)]


def _tidy(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    return {words(key).replace(" ", "_"): value for key, value in given.items() if value is not None}


def _listed(content: Any, path: Path) -> list[Any]:
    if isinstance(content, dict) and "runs" in content:
        try:
            return [entry for run in content["runs"] for entry in _sarif_entries(run)]
        except (AttributeError, LookupError, TypeError):
            raise InputError(f"{path} has `runs`, but is not SARIF 2.1.0. Export it again.") from None
    listed = content.get("findings") if isinstance(content, dict) else content
    if not isinstance(listed, list):
        raise InputError(f'{path} is neither SARIF nor a list of findings. Write it as {{"findings": [...]}}.')
    return listed


def _sarif_entries(run: dict[str, Any]) -> Iterator[dict[str, Any]]:
    rules = run["tool"]["driver"].get("rules") or []
    by_id = {rule["id"]: rule for rule in rules}
    for result in run.get("results") or ():
        if result.get("kind", "fail") in ("pass", "notApplicable") or result.get("suppressions"):
            continue
        rule = by_id.get(result.get("ruleId")) or (
            rules[result["ruleIndex"]] if rules and "ruleIndex" in result else {}
        )
        place = (result.get("locations") or [{}])[0].get("physicalLocation", {}).get("artifactLocation", {})
        if "uri" not in place and "index" in place:
            place = run["artifacts"][place["index"]]["location"]
        message = result["message"]
        yield {
            "severity": result.get("level") or rule.get("defaultConfiguration", {}).get("level", "warning"),
            "category": result.get("ruleId") or rule.get("id"),
            "file": unquote(place.get("uri", "")),
            "detail": message.get("text") or rule["messageStrings"][message["id"]]["text"],
        }
