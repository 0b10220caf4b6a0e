"""Putting text that comes from pages and users into a prompt."""

import re
from collections.abc import Iterable

from swarm.llm.gateway import Message
from swarm.records.text import one_line

# Our prompts give these a meaning, so no quoted text may open or close one.
_OUR_TAGS = "page|data|log|notes|step"


def clipped(text: str, size: int) -> str:
    """One line of at most `size` bytes, which bound tokens in any script as characters do not."""
    encoded = one_line(text, size).encode()
    return encoded.decode() if len(encoded) <= size else encoded[: size - 3].decode(errors="ignore") + "…"


def prompt(rules: str, *parts: str) -> list[Message]:
    """A request that stands alone."""
    return [Message("system", rules), Message("user", "\n".join(parts))]


def fenced(tag: str, lines: str | Iterable[str], limit: int | None = None) -> str:
    """Between tags that mark it as data, and that it cannot close."""
    text = lines if isinstance(lines, str) else "\n".join(lines)
    if limit and len(text) > limit:
        text = f"{text[:limit]}\n(the rest is cut off)"
    return f"<{tag}>\n" + re.sub(rf"<(?=\s*/?\s*({tag}|{_OUR_TAGS})\b)", "‹", text, flags=re.I) + f"\n</{tag}>"
