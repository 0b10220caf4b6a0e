"""Writing to the terminal. Text from pages is never read as markup or as escape codes."""

import os
from typing import Any

from rich.console import Console
from rich.text import Text

from swarm.records.text import one_line

_COLOURS = {"blocker": "bold red", "critical": "bold red", "major": "red", "important": "yellow", "suggestion": "dim"}


class _Console(Console):
    """`swarm run | head` still finishes its audit, and so does a run whose log is on a full disk."""

    def print(self, *objects: Any, **options: Any) -> None:
        try:
            super().print(*objects, **options)
        except OSError:
            self.on_broken_pipe()

    def on_broken_pipe(self) -> None:
        self.quiet = True
        # Python would flush what is left at its exit, fail again, and change the exit code.
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), self.file.fileno())


out = _Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
err = _Console(highlight=False, markup=False, emoji=False, soft_wrap=True, stderr=True)


def plain(text: str, style: str = "", limit: int = 300) -> Text:
    return Text(one_line(text, limit), style)


def complain(message: str, label: str = "Error") -> None:
    for line in message.split("\n")[:32]:
        err.print(Text(f"{label}: ", "bold red") + plain(line, limit=1000))


def finding_row(severity: str, summary: str) -> Text:
    return Text(f"{severity:<11}", _COLOURS[severity]) + plain(summary, limit=240)
