"""The JSON API: one function for each route."""

import copy
import csv
import io
import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from tests.apps.planner.fields import Refusal, choice, day, number, text
from tests.apps.planner.store import EVERYONE, PROJECTS, STATUSES, Store

ROUTES: list[tuple[str, re.Pattern, Callable]] = []


@dataclass
class Call:
    store: Store
    user: str
    data: dict

    def rows(self, table: str) -> list[dict]:
        return self.store.rows(table, self.user)

    def row(self, table: str, key: str | int) -> dict:
        return self.store.row(table, key, self.user)

    def add(self, table: str, **values: object) -> dict:
        return self.store.add(table, self.user, **values)

    def project(self) -> int:
        return int(choice(self.data, "project", [str(row["id"]) for row in self.rows("projects")]))

    def named(self, rows: list[dict]) -> list[dict]:
        return [{**row, "project_name": self.row("projects", row["project"])["name"]} for row in rows]


def route(method: str, pattern: str) -> Callable:
    def register(function: Callable) -> Callable:
        ROUTES.append((method, re.compile(pattern.replace("{id}", "([0-9]{1,9})")), function))
        return function

    return register


def answer(call: Call, method: str, path: str, key: str | None) -> object:
    """Run a route. A write that is repeated with its key gets its first answer again."""
    for verb, pattern, function in ROUTES:
        if verb == method and (found := pattern.fullmatch(path)):
            repeat = (call.user, key, method, path, json.dumps(call.data))
            with call.store.lock:
                if repeat in call.store.answered:
                    return call.store.answered[repeat]
                result = copy.deepcopy(function(call, *found.groups()))
                if key and method in ("POST", "DELETE"):
                    call.store.answered[repeat] = result
                return result
    raise Refusal(404, "There is no such address.")


@route("GET", "/tasks")
def list_tasks(call: Call) -> list[dict]:
    project, status = call.data.get("project"), call.data.get("status")
    words = call.data.get("q", "").strip().casefold()
    tasks = [task for task in call.rows("tasks") if words in task["title"].casefold()]
    if project:
        tasks = [task for task in tasks if str(task["project"]) == project]
    # Planted: combined-filters.
    if status and not (call.store.faulty and project):
        tasks = [task for task in tasks if task["status"] == status]
    orders = {
        "due": lambda task: task["due"],
        "title": lambda task: task["title"].casefold(),
        # Planted: estimate-sort.
        "estimate": lambda task: str(task["estimate"]) if call.store.faulty else task["estimate"],
    }
    return call.named(sorted(tasks, key=orders.get(call.data.get("sort"), orders["due"])))


def task_values(call: Call) -> dict:
    return {
        "title": text(call.data, "title"),
        "project": call.project(),
        "status": choice(call.data, "status", STATUSES),
        "due": day(call.data, "due"),
        "estimate": number(call.data, "estimate", 0, 999),
    }


@route("POST", "/tasks")
def add_task(call: Call) -> dict:
    return call.add("tasks", **task_values(call), tags=[], comments=[])


@route("GET", "/tasks/{id}")
def get_task(call: Call, key: str) -> dict:
    return call.row("tasks", key)


@route("PUT", "/tasks/{id}")
def edit_task(call: Call, key: str) -> dict:
    task, values = call.row("tasks", key), task_values(call)
    # Planted: due-date-dropped.
    if call.store.faulty:
        del values["due"]
    task.update(values)
    return task


@route("DELETE", "/tasks/{id}")
def delete_task(call: Call, key: str) -> dict:
    del call.store.tables["tasks"][call.row("tasks", key)["id"]]
    return {}


@route("POST", "/tasks/{id}/comments")
def add_comment(call: Call, key: str) -> dict:
    task, comment = call.row("tasks", key), text(call.data, "comment", 500)
    # Planted: comment-encoding.
    if call.store.faulty:
        comment.encode("latin-1")
    task["comments"].append(comment)
    return task


@route("POST", "/tasks/{id}/tags")
def add_tag(call: Call, key: str) -> dict:
    task, tag = call.row("tasks", key), text(call.data, "tag", 40)
    if tag in task["tags"]:
        raise Refusal(422, "The task has that tag already.")
    task["tags"].append(tag)
    return task


@route("DELETE", "/tasks/{id}/tags")
def remove_tag(call: Call, key: str) -> dict:
    task = call.row("tasks", key)
    task["tags"] = [tag for tag in task["tags"] if tag != call.data.get("tag")]
    return task


@route("GET", "/projects")
def list_projects(call: Call) -> list[dict]:
    return call.rows("projects")


@route("POST", "/projects")
def add_project(call: Call) -> dict:
    return call.add(
        "projects",
        name=text(call.data, "name"),
        goal=text(call.data, "goal", 500, optional=True),
        budget=number(call.data, "budget", 1, 9999),
        colour=choice(call.data, "colour", ("", "Blue", "Green", "Plum")),
    )


@route("GET", "/projects/{id}")
def get_project(call: Call, key: str) -> dict:
    project = call.row("projects", key)
    return {**project, "tasks": [task for task in call.rows("tasks") if task["project"] == project["id"]]}


@route("POST", "/projects/{id}/duplicate")
def duplicate_project(call: Call, key: str) -> dict:
    project = call.row("projects", key)
    values = {name: project[name] for name in ("goal", "budget", "colour")}
    return call.add("projects", name=f"Copy of {project['name']}"[:120], **values)


@route("GET", "/projects/{id}/duplicate")
def duplicate_by_get(call: Call, key: str) -> dict:
    # Planted: duplicate-by-get.
    if call.store.faulty:
        return duplicate_project(call, key)
    raise Refusal(405, "That method is not allowed here.")


@route("GET", "/entries")
def list_entries(call: Call) -> list[dict]:
    return call.named(sorted(call.rows("entries"), key=lambda entry: (entry["date"], entry["id"]), reverse=True))


@route("POST", "/entries")
def add_entry(call: Call) -> dict:
    return call.add(
        "entries",
        project=call.project(),
        date=day(call.data, "date"),
        hours=number(call.data, "hours", 0.25, 24),
        description=text(call.data, "description"),
    )


def entries_in_range(call: Call) -> list[dict]:
    start, end = day(call.data, "from"), day(call.data, "to")
    # Decoy: a 422 that the page handles.
    if start > end:
        raise Refusal(422, "The first date must not be after the last.")
    return [entry for entry in list_entries(call) if start <= entry["date"] <= end]


@route("GET", "/report")
def report(call: Call) -> dict:
    entries = entries_in_range(call)
    # Planted: report-without-time.
    divisor = len(entries) if call.store.faulty else max(len(entries), 1)
    return {"entries": entries, "average": round(sum(entry["hours"] for entry in entries) / divisor, 2)}


@route("GET", "/report/csv")
def report_csv(call: Call) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, ("date", "project_name", "description", "hours"), extrasaction="ignore")
    writer.writeheader()
    writer.writerows(entries_in_range(call))
    return output.getvalue()


@route("GET", "/notes")
def list_notes(call: Call) -> list[dict]:
    return call.store.rows("notes", EVERYONE) + call.rows("notes")


@route("POST", "/notes")
def add_note(call: Call) -> dict:
    return call.add("notes", title=text(call.data, "title"), body=text(call.data, "body", 5000, optional=True))


@route("GET", "/notes/{id}")
def get_note(call: Call, key: str) -> dict:
    # Planted: foreign-note.
    owners = PROJECTS if call.store.faulty else (call.user,)
    return call.store.row("notes", key, EVERYONE, *owners)


@route("GET", "/agenda")
def get_agenda(call: Call) -> list[dict]:
    return call.store.agendas[call.user]


@route("PUT", "/agenda")
def save_agenda(call: Call) -> list[dict]:
    items = call.data.get("items")
    if not isinstance(items, list) or len(items) > 200 or not all(isinstance(item, dict) for item in items):
        raise Refusal(422, "An agenda is a list of at most 200 topics.")
    agenda = [{"topic": text(item, "topic"), "minutes": number(item, "minutes", 1, 240)} for item in items]
    call.store.agendas[call.user] = agenda
    return agenda


@route("GET", "/settings")
def get_settings(call: Call) -> dict:
    return call.store.settings[call.user]


@route("PUT", "/settings")
def save_settings(call: Call) -> dict:
    call.store.settings[call.user] = {
        "name": text(call.data, "name"),
        "capacity": number(call.data, "capacity", 1, 80),
        "digest": choice(call.data, "digest", ("Daily", "Weekly", "Never")),
    }
    return get_settings(call)


@route("GET", "/invitations")
def list_invitations(call: Call) -> list[dict]:
    return call.rows("invitations")


@route("POST", "/invitations")
def invite(call: Call) -> dict:
    email = text(call.data, "email")
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise Refusal(422, "Please enter an email address.")
    # Decoy: a 422 that the page handles.
    if any(row["email"].casefold() == email.casefold() for row in call.rows("invitations")):
        raise Refusal(422, "That person is invited already.")
    return call.add("invitations", email=email, role=choice(call.data, "role", ("Member", "Viewer")))
