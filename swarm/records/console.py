"""How a mode talks with its user."""

from collections.abc import Callable
from typing import NamedTuple


class Console(NamedTuple):
    tell: Callable[[str], None]
    # Returns None when there is no terminal.
    ask: Callable[[str], str | None]

    def confirms(self, question: str) -> bool:
        return (self.ask(f"{question} [y/N]") or "").lower() in ("y", "yes")

    def choose(self, question: str, options: list[str]) -> int | str | None:
        """The index of an option, or the other text that was typed."""
        answer = self.ask("\n".join([question, *(f"{number}. {option}" for number, option in enumerate(options, 1))]))
        numbers = [str(number) for number in range(1, len(options) + 1)]
        return numbers.index(answer) if answer in numbers else answer
