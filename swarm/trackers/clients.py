"""What GitHub, Gitea and GitLab each call the same few things."""

import contextlib
from typing import Any, Literal
from urllib.parse import quote, urlsplit

from pydantic import AliasChoices, Field, ValidationError

from swarm.records.base import Record
from swarm.records.settings import Tracker
from swarm.trackers.http import Http, TrackerFailed

LABEL, COLOUR = "testers-finding", "d93f0b"


class Issue(Record):
    number: int = Field(validation_alias=AliasChoices("iid", "number"))
    url: str = Field(validation_alias=AliasChoices("web_url", "html_url"))
    body: str | None = Field(default="", validation_alias=AliasChoices("description", "body"))
    state: Literal["open", "opened", "closed"]
    closed_at: str | None = None
    comments: int = Field(default=0, validation_alias=AliasChoices("user_notes_count", "comments"))

    @property
    def is_open(self) -> bool:
        return self.state != "closed"


class Comment(Record):
    body: str | None = ""
    created_at: str


class GitHub:
    def __init__(self, http: Http) -> None:
        self.http = http

    def issues(self) -> list[Issue]:
        # All of them: search lags, and a label is dropped silently for a token without push access.
        listed = self.http.pages("issues", state="all", sort="created", direction="asc", per_page=100)
        return [_issue(item) for item in listed if not _is_pull_request(item)]

    def comments(self, issue: Issue) -> list[Comment]:
        return [
            Comment.model_validate(item) for item in self.http.pages(f"issues/{issue.number}/comments", per_page=100)
        ]

    def label(self) -> Any:
        """The label as `create` takes it. An issue without it is better than none."""
        with contextlib.suppress(TrackerFailed):
            self._found_or_made(COLOUR, per_page=100)
        return [LABEL]

    def create(self, title: str, body: str, label: Any) -> Issue:
        return _issue(self.http.write("POST", "issues", {"title": title, "body": body, "labels": label}))

    def comment(self, issue: Issue, body: str) -> None:
        self.http.write("POST", f"issues/{issue.number}/comments", {"body": body})

    def set_open(self, issue: Issue, is_open: bool) -> Issue:
        return _issue(self.http.write("PATCH", f"issues/{issue.number}", {"state": "open" if is_open else "closed"}))

    def _found_or_made(self, colour: str, **paging: int) -> Any:
        found = next((label for label in self.http.pages("labels", **paging) if label["name"] == LABEL), None)
        return found or self.http.write("POST", "labels", {"name": LABEL, "color": colour})


class Gitea(GitHub):
    def issues(self) -> list[Issue]:
        return [_issue(item) for item in self.http.pages("issues", state="all", type="issues", limit=50)]

    def label(self) -> Any:
        try:
            return [self._found_or_made(f"#{COLOUR}", limit=50)["id"]]
        except TrackerFailed:
            return []


class GitLab(GitHub):
    def issues(self) -> list[Issue]:
        listed = self.http.pages("issues", scope="all", order_by="created_at", sort="asc", per_page=100)
        return list(map(_issue, listed))

    def comments(self, issue: Issue) -> list[Comment]:
        listed = self.http.pages(f"issues/{issue.number}/notes", order_by="created_at", sort="asc", per_page=100)
        return list(map(Comment.model_validate, listed))

    def label(self) -> Any:
        with contextlib.suppress(TrackerFailed):
            self._found_or_made(f"#{COLOUR}", per_page=100)
        return LABEL

    def create(self, title: str, body: str, label: Any) -> Issue:
        return _issue(self.http.write("POST", "issues", {"title": title, "description": body, "labels": label}))

    def comment(self, issue: Issue, body: str) -> None:
        self.http.write("POST", f"issues/{issue.number}/notes", {"body": body})

    def set_open(self, issue: Issue, is_open: bool) -> Issue:
        return _issue(
            self.http.write("PUT", f"issues/{issue.number}", {"state_event": "reopen" if is_open else "close"})
        )


def client_for(settings: Tracker, token: str) -> GitHub:
    url = (settings.url or f"https://{settings.tracker}.com").rstrip("/")
    if settings.tracker == "gitlab":
        base = f"{url.removesuffix('/api/v4')}/api/v4/projects/{quote(settings.repo, safe='')}"
        return GitLab(Http(base, {"PRIVATE-TOKEN": token}))
    if settings.tracker == "gitea":
        return Gitea(
            Http(f"{url.removesuffix('/api/v1')}/api/v1/repos/{settings.repo}", {"Authorization": f"token {token}"})
        )
    api = "https://api.github.com" if urlsplit(url).hostname in ("github.com", "www.github.com") else url
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}
    return GitHub(Http(f"{api}/repos/{settings.repo}", headers | {"X-GitHub-Api-Version": "2022-11-28"}))


def _is_pull_request(item: Any) -> bool:
    return isinstance(item, dict) and bool(item.get("pull_request"))


def _issue(item: Any) -> Issue:
    try:
        return Issue.model_validate(item)
    except ValidationError:
        raise TrackerFailed("its answer is not an issue; check `tracker` and `url`") from None
