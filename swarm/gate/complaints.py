"""What a JSON answer says went wrong. Its shape decides, never its prose."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

MAX_ANSWER_BYTES = 512 * 1024
_MAY_COMPLAIN = re.compile(rb'(?i)error|fail|"(?:success|ok)"\s*:\s*false')
_ERRORS = frozenset({"error", "errors", "usererrors", "fielderrors", "validationerrors", "errorcode"})
_OUTCOMES = frozenset({"error", "fail", "failed", "failure"})
_TEXTS = ("message", "msg", "detail", "description", "reason", "title", "text", "notice")
_FIELDS = ("field", "path", "loc", "param", "property", "pointer", "attribute")
_MAX_DEPTH = 6


def complaint_in(body: bytes, encoding: str, status: int, is_graphql: bool) -> str:
    try:
        if encoding:
            # 47 takes both gzip and deflate.
            body = zlib.decompressobj(47).decompress(body, 8 * MAX_ANSWER_BYTES)
        answer = json.loads(body) if status >= 400 or _MAY_COMPLAIN.search(body) else None
    except (ValueError, RecursionError, zlib.error):
        return ""
    answers = answer[:50] if isinstance(answer, list) else [answer]
    found = [text for each in answers if isinstance(each, dict) for text in _complaints(each, is_graphql)]
    if not found and status >= 400:
        found = list(_texts(answer))
    return "; ".join(dict.fromkeys(found))


def _complaints(answer: dict[str, Any], is_graphql: bool) -> Iterator[str]:
    # A mutation's result is two levels down, in `data`.
    inner = answer.get("data") if is_graphql else answer
    below = [value for value in inner.values() if isinstance(value, dict)] if isinstance(inner, dict) else []
    for part in (answer, *below):
        named = {key.lower().replace("_", ""): value for key, value in part.items()}
        errors = [value for key, value in named.items() if key in _ERRORS and _is_filled(value)]
        # A stored record has an id, and may be about a failure, as a job or a log entry is.
        is_record = "id" in named and "jsonrpc" not in named
        failed = not is_record and (
            any(named.get(key) is False for key in ("success", "ok"))
            or any(str(named.get(key)).lower() in _OUTCOMES for key in ("status", "type", "result"))
            or str(named.get("typename")).endswith("Error")
        )
        details = [value for value in errors if isinstance(value, dict | list) or not is_record]
        if details or failed:
            said = [part[key] for key in _TEXTS if key in part and not is_record]
            yield from list(_texts([*said, *details])) or ["failed"]


def _is_filled(value: Any) -> bool:
    if isinstance(value, dict):
        return any(value.values()) and value.get("code") not in (0, "0")
    return bool(value) and value != "0"


def _texts(value: Any, field: str = "", depth: int = 0) -> Iterator[str]:
    if depth > _MAX_DEPTH:
        return
    if isinstance(value, list):
        for item in value[:20]:
            yield from _texts(item, field, depth + 1)
    elif isinstance(value, dict):
        extensions = value.get("extensions")
        about = value | extensions if isinstance(extensions, dict) else value
        where = next((about[key] for key in _FIELDS if about.get(key) and about[key] != value.get("message")), field)
        said = next((value[key] for key in _TEXTS if isinstance(value.get(key), str)), None)
        if said is None:
            for key, item in list(value.items())[:20]:
                yield from _texts(item, field if key in _ERRORS else key, depth + 1)
            return
        code = about.get("code")
        text = f"{said} ({code})" if isinstance(code, str) else said
        yield from _texts(text, ".".join(map(str, where)) if isinstance(where, list) else str(where), depth)
        yield from _texts([item for item in value.values() if isinstance(item, list) and item != where], "", depth + 1)
    elif isinstance(value, str) and value:
        yield f"{field}: {value}" if field else value
