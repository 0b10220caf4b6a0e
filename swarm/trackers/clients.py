"""What GitHub, Gitea and GitLab each call the same few things."""

import contextlib
import re
from typing import Any, Literal
from urllib.parse import quote, urlsplit

from pydantic import AliasChoices, AliasPath, ConfigDict, Field, ValidationError

from swarm.records.base import Record
from swarm.records.settings import Tracker
from swarm.trackers.http import Http, TrackerFailed

LABEL, COLOUR = "testers-finding", "d93f0b"
_DECLINING = re.compile(r"won.?t.?fix|not.?planned|duplicate|invalid", re.IGNORECASE)


class Issue(Record):
    model_config = ConfigDict(validate_by_name=True)

    number: int = Field(validation_alias=AliasChoices("iid", "number"))
    url: str = Field(validation_alias=AliasChoices("web_url", "html_url"))
    body: str | None = Field(default="", validation_alias=AliasChoices("description", "body"))
    state: Literal["open", "opened", "closed"]
    closed_at: str | None = None
    comments: int = Field(default=0, validation_alias=AliasChoices("user_notes_count", "comments"))
    updated_at: str = ""
    locked: bool | None = Field(
        default=False, validation_alias=AliasChoices("discussion_locked", "is_locked", "locked")
    )
    labels: tuple[str | dict[str, Any], ...] | None = ()
    # Only GitHub says why an issue was closed. GitLab links to the issue that took its place.
    state_reason: str | None = None
    duplicate_of: str | None = Field(default=None, validation_alias=AliasPath("_links", "closed_as_duplicate_of"))
    moved_to_id: int | None = None
    # Its address in the API, if it has been transferred to another repository.
    transferred_to: str = ""

    @property
    def path(self) -> str:
        return self.transferred_to or f"issues/{self.number}"

    @property
    def is_declined(self) -> bool:
        """It was closed for another reason than a fix."""
        labels = (label if isinstance(label, str) else str(label.get("name")) for label in self.labels or ())
        is_elsewhere = bool(self.duplicate_of or self.moved_to_id)
        return is_elsewhere or self.state_reason in ("not_planned", "duplicate") or any(map(_DECLINING.search, labels))

    @property
    def is_open(self) -> bool:
        return self.state != "closed"


class Comment(Record):
    body: str | None = ""
    created_at: str


class GitHub:
    def __init__(self, http: Http) -> None:
        self.http = http

    def issues(self, since: str = "") -> list[Issue]:
        # All of them: search lags, and a label is dropped silently for a token without push access.
        listed = self.http.pages("issues", state="all", sort="created", direction="asc", per_page=100, since=since)
        return [_issue(item) for item in listed if not _is_pull_request(item)]

    def unlisted(self, number: int) -> Issue | None:
        """An issue that was transferred is in no list, and its number redirects."""
        try:
            item = self.http.read(f"issues/{number}")
        except TrackerFailed as error:
            if error.status in (404, 410):
                return None
            raise
        issue, address = _issue(item), str(item.get("url", ""))
        return issue.model_copy(update={"number": number, "transferred_to": address * self.http.is_ours(address)})

    def comments(self, issue: Issue) -> list[Comment]:
        return list(map(Comment.model_validate, self.http.pages(f"{issue.path}/comments", per_page=100)))

    def label(self) -> Any:
        """The label as `create` takes it. An issue without it is better than none."""
        with contextlib.suppress(TrackerFailed):
            self._found_or_made(COLOUR, per_page=100)
        return [LABEL]

    def create(self, title: str, body: str, label: Any) -> Issue:
        return _issue(self.http.write("POST", "issues", {"title": title, "body": body, "labels": label}))

    def comment(self, issue: Issue, body: str) -> None:
        self.http.write("POST", f"{issue.path}/comments", {"body": body})

    def set_open(self, issue: Issue, is_open: bool) -> Issue:
        changed = _issue(self.http.write("PATCH", issue.path, {"state": "open" if is_open else "closed"}))
        return changed.model_copy(update={"number": issue.number})

    def _found_or_made(self, colour: str, **paging: int) -> Any:
        found = next((label for label in self.http.pages("labels", **paging) if label["name"] == LABEL), None)
        return found or self.http.write("POST", "labels", {"name": LABEL, "color": colour})


class Gitea(GitHub):
    def issues(self, since: str = "") -> list[Issue]:
        return list(map(_issue, self.http.pages("issues", state="all", type="issues", limit=50, since=since)))

    def label(self) -> Any:
        try:
            return [self._found_or_made(f"#{COLOUR}", limit=50)["id"]]
        except TrackerFailed:
            return []


class GitLab(GitHub):
    def issues(self, since: str = "") -> list[Issue]:
        listed = self.http.pages(
            "issues", scope="all", order_by="created_at", sort="asc", per_page=100, updated_after=since
        )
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
