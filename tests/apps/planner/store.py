"""The planner's records, in memory, and what each account starts with."""

import itertools
import threading
from collections import defaultdict
from datetime import date, timedelta

from tests.apps.planner.fields import Refusal

STATUSES = ("Open", "In progress", "Done")
EVERYONE = "everyone"

PROJECTS = {
    "ann": ("Website relaunch", "Spring conference", "Office move"),
    "bob": ("Payroll migration", "Supplier audit", "Warehouse lease"),
}
TASKS = {
    "ann": (
        "Draft the home page",
        "Book the venue",
        "Order desks",
        "Review the colour palette",
        "Invite the speakers",
        "Label the boxes",
        "Set up redirects",
        "Print the programme",
        "Forward the post",
    ),
    "bob": ("Export salary bands", "Visit the paper mill", "Read the break clause", "Test the bank file"),
}
NOTES = {
    "ann": (
        ("Retro ideas", "Shorter stand-ups, and a demo each Friday."),
        ("Caterers", "Ask Fennel & Co for a quote."),
    ),
    "bob": (("Pay review", "Propose a raise for Carla in March."), ("Lease talks", "Our ceiling is 4,200 a month.")),
}
ESTIMATES = (8, 2, 12, 3, 16, 1.5, 5, 24, 4)


def from_today(days: int) -> str:
    return (date.today() + timedelta(days)).isoformat()


class Store:
    def __init__(self, faulty: bool) -> None:
        self.faulty = faulty
        self.lock = threading.Lock()
        self.tables: dict[str, dict[int, dict]] = defaultdict(dict)
        self.counters = defaultdict(lambda: itertools.count(1))
        self.answered: dict[tuple, object] = {}
        self.settings: dict[str, dict] = {}
        self.agendas: dict[str, list[dict]] = {}
        # Decoy: a record that every account may read.
        self.add("notes", EVERYONE, title="Team handbook", body="A public note. Core hours are 10:00 to 15:00.")
        for user in PROJECTS:
            self.seed(user)

    def add(self, table: str, owner: str, **values: object) -> dict:
        row = {"id": next(self.counters[table]), "owner": owner, **values}
        self.tables[table][row["id"]] = row
        return row

    def rows(self, table: str, owner: str) -> list[dict]:
        return [row for row in self.tables[table].values() if row["owner"] == owner]

    def row(self, table: str, key: str | int, *owners: str) -> dict:
        row = self.tables[table].get(int(key))
        if row is None or row["owner"] not in owners:
            raise Refusal(404, "We could not find that. It may have been deleted.")
        return row

    def seed(self, user: str) -> None:
        projects = [
            self.add("projects", user, name=name, goal=f"Finish the {name.lower()} on time.", budget=80, colour="Blue")
            for name in PROJECTS[user]
        ]
        for index, title in enumerate(TASKS[user]):
            project = projects[index % 3]["id"]
            self.add(
                "tasks",
                user,
                title=title,
                project=project,
                status=STATUSES[(index + index // 3) % 3],
                due=from_today(index * 7 % 20 + 1),
                estimate=ESTIMATES[index],
                tags=["planning", "this quarter"],
                comments=[],
            )
            hours = 1 + index % 4 / 2
            self.add("entries", user, project=project, date=from_today(-2 * index), hours=hours, description=title)
        for title, body in NOTES[user]:
            self.add("notes", user, title=title, body=body)
        self.settings[user] = {"name": user.title(), "capacity": 38, "digest": "Weekly"}
        self.agendas[user] = [{"topic": name, "minutes": 10} for name in PROJECTS[user]]
