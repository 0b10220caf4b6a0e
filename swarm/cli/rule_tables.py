"""How the team's own rules came out, and who can see and do what, for the terminal."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from rich.table import Table
from rich.text import Text

from swarm.cli.terminal import out, plain
from swarm.records.appmodel import Outcome
from swarm.records.run import RoleAccess, RuleResult

_MOST_ROWS = 15


def print_rules(rules: Sequence[RuleResult]) -> None:
    if not rules:
        return
    outcomes = Counter(rule.outcome for rule in rules)
    out.print(f"Your rules: {', '.join(f'{outcomes[outcome]} {outcome}' for outcome in get_args(Outcome))}")
    for rule in rules:
        if rule.outcome == "broken":
            out.print(Text("  ") + plain(f"broken: {rule.name}", "red"))
        elif rule.outcome == "not checked":
            out.print(Text("  ") + plain(f"not checked: {rule.name} ({rule.reason})", "yellow", 600))


def print_access(rows: Sequence[RoleAccess]) -> None:
    """The rows in which the roles differ come first."""
    if not rows:
        return
    table = Table(box=None, pad_edge=False)
    for header in ("Who can", *rows[0].roles):
        table.add_column(plain(header, limit=20))
    for row in sorted(rows, key=lambda row: len(set(row.roles.values())) == 1)[:_MOST_ROWS]:
        table.add_row(plain(f"  {row.verb} {row.what}", limit=50), *row.roles.values())
    out.print(table)
    if len(rows) > _MOST_ROWS:
        out.print(f"  and {len(rows) - _MOST_ROWS} more in the report")
