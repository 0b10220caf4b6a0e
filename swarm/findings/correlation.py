"""Whether an audit of the code had foreseen what a persona ran into."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import get_args
from urllib.parse import parse_qsl, unquote, urlsplit

from swarm.records.correlation import AuditFinding, AuditSeverity, Correlation
from swarm.records.persona_session import SessionFinding

_MATCH = 0.6
# Any app has files of these names, whatever its routes.
_SAYS_NOTHING = frozenset({"", "index", "main", "app", "page", "layout", "route", "routes", "views", "utils", "init"})


def finding_hash(finding: SessionFinding) -> str:
    fields = {
        "element": finding.element,
        "code": finding.severity,
        "route": finding.url,
        "expected": finding.expected,
        "observed": finding.observed,
    }
    tidy = {key: value.strip().lower() for key, value in fields.items()}
    return hashlib.sha256(json.dumps(tidy, separators=(",", ":"), ensure_ascii=False).encode()).hexdigest()


def correlate(session_id: str, finding: SessionFinding, candidates: Sequence[AuditFinding]) -> Correlation:
    """`candidates` come newest run first."""
    runs = list(dict.fromkeys(candidate.run_id for candidate in candidates))
    miss = Correlation(session_id=session_id, finding_hash=finding_hash(finding), type="audit_missed")
    scored = [(score, each) for each in candidates if (score := _score(finding, each)) >= _MATCH]
    if not scored:
        return miss
    score, best = min(
        scored, key=lambda pair: (-pair[0], runs.index(pair[1].run_id), get_args(AuditSeverity).index(pair[1].severity))
    )
    return miss.model_copy(
        update={
            "audit_finding_id": best.id,
            "type": "severity_understated" if finding.severity == "P0" and best.severity != "HIGH" else "confirmed_hit",
            "tier": "route" if _is_its_route(finding.url, best.primary_file) else "fuzzy",
            "score": round(score, 4),
        }
    )


def _score(finding: SessionFinding, candidate: AuditFinding) -> float:
    by_route = _is_its_route(finding.url, candidate.primary_file)
    file = 1.0 if by_route else _overlap(f"{finding.element} {finding.url}", candidate.primary_file)
    keywords = _overlap(finding.observed, f"{candidate.detail_snapshot} {candidate.category}")
    return round((file + keywords) / 2, 9) if file and keywords else 0


def _overlap(one: str, other: str) -> float:
    a, b = (set(re.findall(r"[^\W_]{3,}", text.lower())) for text in (one, other))
    smaller = min(len(a), len(b))
    return len(a & b) / smaller if smaller >= 2 else 0


def _is_its_route(url: str, file: str) -> bool:
    parts = urlsplit(url)
    hash_route, _, hash_query = parts.fragment.partition("?")
    pages = [value for name, value in parse_qsl(f"{parts.query}&{hash_query}") if name.lower() == "page"]
    names = [*unquote(parts.path).split("/"), *unquote(hash_route).split("/"), *pages]
    stem = _name(PurePosixPath(file.replace("\\", "/")).stem)
    return stem not in _SAYS_NOTHING and stem in map(_name, names)


def _name(text: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub(r"^\d+[\W_]+", "", text.lower())).strip("_")
