"""Talking with whoever started the command."""

import sys

from swarm.cli.terminal import out, plain


def tell(text: str) -> None:
    for line in text.split("\n"):
        out.print(plain(line, limit=1000))


def ask(question: str) -> str | None:
    """None when there is nobody to answer."""
    if not sys.stdin.isatty():
        return None
    tell(question)
    try:
        return input("> ").strip()
    except EOFError:
        return None
