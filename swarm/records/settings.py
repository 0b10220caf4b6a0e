"""What a user can set."""

import re
import shlex
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, field_validator, model_validator

from swarm.records.findings import Severity
from swarm.records.model import ModelSettings
from swarm.records.rules import Role
from swarm.records.triage import Level, Mute, RuleName
from swarm.records.urls import is_web_url, short_url
from swarm.records.userfiles import AnyCase, CommaSeparated, Line, OneOrMany, Regex, Url, UserRecord


class BasicAccount(UserRecord):
    username: str | None = None
    password_env: str


class Account(BasicAccount):
    role: Line | None = None
    totp_env: str | None = None
    # Further values that the login asks for, by their fields' labels.
    fields: dict[str, str] = Field(default_factory=dict)


class SecretSource(UserRecord):
    """A header or cookie value: `{env: NAME}`, or the text itself."""

    env: str | None = None
    value: str | None = Field(default=None, repr=False)

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.env is None) == (self.value is None):
            raise ValueError("give the value, or {env: NAME} to read it from a variable")
        return self


_Secret = Annotated[SecretSource, BeforeValidator(lambda v: {"value": v} if isinstance(v, str) else v)]
_Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9!#$%&'*+.^_`|~-]+$")]


class Login(UserRecord):
    url: str | None = None
    accounts: Annotated[tuple[Account, ...], OneOrMany] = ()
    storage_state: Path | None = None
    steps: Annotated[tuple[str, ...], OneOrMany] = ()
    share: bool | None = None
    basic: BasicAccount | None = None
    headers: dict[_Token, _Secret] = Field(default_factory=dict)
    cookies: dict[_Token, _Secret] = Field(default_factory=dict)

    @field_validator("url")
    @classmethod
    def _parses(cls, url: str) -> str:
        urlsplit(url)
        return url

    @property
    def roles(self) -> dict[str, int]:
        """The place of each role's first account."""
        places: dict[str, int] = {}
        for place, account in enumerate(self.accounts):
            if account.role and account.role.casefold() not in map(str.casefold, places):
                places[account.role] = place
        return places

    def place_of(self, name: str) -> int | None:
        """Of the account with this role, or else with this username."""
        roles = [(account.role or "").casefold() for account in self.accounts]
        usernames = [(account.username or "").casefold() for account in self.accounts]
        return next((names.index(name.casefold()) for names in (roles, usernames) if name.casefold() in names), None)

    def name_of(self, place: int) -> str:
        account = self.accounts[place]
        return account.role or account.username or f"account {place + 1}"

    @property
    def is_shared(self) -> bool:
        """Whether all sessions use one sign-in. A one-time code would let only one of them in every 30 s."""
        return bool(self.accounts and (self.accounts[0].totp_env if self.share is None else self.share))

    def without_values(self) -> "Login":
        """Fit for a run folder: a header or cookie that was written out is read from APP_<NAME> instead."""

        def named(sources: dict[str, SecretSource]) -> dict[str, SecretSource]:
            return {n: SecretSource(env=s.env or "APP_" + re.sub(r"\W", "_", n).upper()) for n, s in sources.items()}

        return self.model_copy(update={"headers": named(self.headers), "cookies": named(self.cookies)})

    @model_validator(mode="after")
    def _form_has_an_account(self) -> Self:
        if (self.url or self.steps) and not self.accounts:
            needing = "a login url needs" if self.url else "login steps need"
            raise ValueError(f"{needing} accounts: [{{username: NAME, password_env: VARIABLE}}]")
        return self


class Hint(UserRecord):
    """Help with a form that swarm cannot get accepted by itself."""

    page: Regex | None = None
    fields: dict[str, Annotated[tuple[str, ...], OneOrMany]] = Field(default_factory=dict)
    button: Line | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.fields or self.button):
            raise ValueError("a hint needs fields: {LABEL: VALUE}, or button: NAME")
        return self


class Tracker(UserRecord):
    tracker: Annotated[Literal["github", "gitlab", "gitea"], AnyCase]
    url: Url | None = None
    repo: str
    token_env: str

    @field_validator("repo")
    @classmethod
    def _is_a_path(cls, repo: str) -> str:
        repo = repo.strip("/").removesuffix(".git")
        if not re.fullmatch(r"[\w.-]+(/[\w.-]+)+", repo) or ".." in repo.split("/"):
            raise ValueError("write it as owner/name, without the host")
        return repo

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        if self.tracker == "gitea" and not self.url:
            raise ValueError("gitea needs a url, such as https://git.example.test")
        return self

    @property
    def place(self) -> str:
        return f"{(self.url or self.tracker).rstrip('/')}/{self.repo}".lower()


class Settings(UserRecord):
    name: Line | None = None
    build: Line | None = None
    out: Path | None = None
    target: Annotated[Literal["auto", "web", "api", "native", "all"], AnyCase] = "auto"
    openapi: str | None = None
    rounds: int = 3
    rps_cap: int = 10
    max_seconds: float | None = Field(default=None, ge=10)
    max_actions: int = Field(default=200, ge=1)
    seed: int | None = None
    persona: Annotated[tuple[str, ...], CommaSeparated] = ()
    personas: int | None = Field(default=None, ge=1, le=10_000)
    focus: Annotated[tuple[Line, ...], CommaSeparated] = ()
    seats: int | None = Field(default=None, ge=1)
    fail_on: Severity | None = None
    only_new: bool = False
    only_regressions: bool = False
    ignore: Annotated[tuple[Regex, ...], OneOrMany] = ()
    mutes: Annotated[tuple[Mute, ...], OneOrMany] = ()
    checks: dict[RuleName, Level] = Field(default_factory=dict)
    no_issues: bool = False
    max_issues: int = Field(default=10, ge=0)
    issues: Tracker | None = None
    database_url: str | None = Field(default=None, repr=False)
    no_store: bool = False
    read_only: bool = False
    allow_destructive: bool = False
    watch: bool = False
    address: str | None = None
    metrics_port: int | None = Field(default=None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    pushgateway: Url | None = None
    browser: str | None = None
    insecure_tls: bool = False
    prod_url_patterns: Annotated[tuple[Regex, ...], OneOrMany] = ()
    allowed_hosts: Annotated[tuple[str, ...], CommaSeparated] = ()
    scope: Annotated[tuple[str, ...], CommaSeparated] = ()
    exclude_paths: Annotated[tuple[Regex, ...], OneOrMany] = ()
    allow_actions: Annotated[tuple[Regex, ...], OneOrMany] = ()
    deny_actions: Annotated[tuple[Regex, ...], OneOrMany] = ()
    hints: Annotated[tuple[Hint, ...], OneOrMany] = ()
    reset: str | None = None
    model: ModelSettings | None = None
    login: Login = Field(default_factory=Login)
    journeys: Annotated[tuple[str, ...], CommaSeparated] = ()
    rules: Annotated[tuple[str, ...], CommaSeparated] = ()
    roles: dict[Line, Role] = Field(default_factory=dict)
    export: Annotated[Literal["python", "typescript"], AnyCase] = "python"

    def limits_of(self, role: str) -> Role | None:
        return next((limits for name, limits in self.roles.items() if name.casefold() == role.casefold()), None)

    @property
    def permitted_reset(self) -> str | None:
        return None if self.read_only else self.reset

    @field_validator("reset")
    @classmethod
    def _splits(cls, command: str) -> str:
        if not shlex.split(command):
            raise ValueError("give a command, such as ./reseed.sh")
        return command

    @field_validator("rounds")
    @classmethod
    def _clamp(cls, rounds: int) -> int:
        return min(max(rounds, 1), 10)

    @field_validator("rps_cap", mode="before")
    @classmethod
    def _plain_integer(cls, cap: Any) -> Any:
        if not re.fullmatch(r"[1-9][0-9]{0,2}|1000", str(cap).strip()):
            raise ValueError("give a whole number from 1 to 1000, with no sign or leading zero")
        return cap

    @field_validator("fail_on", mode="before")
    @classmethod
    def _either_spelling(cls, name: Any) -> Severity:
        return Severity.named(str(name))

    @field_validator("focus")
    @classmethod
    def _without_hosts(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(short_url(entry) if is_web_url(entry) else entry for entry in entries if entry)

    @field_validator("scope")
    @classmethod
    def _are_paths(cls, paths: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(r"/(?!/)[^?#*]*", path) for path in paths):
            raise ValueError("write each as a path such as /wiki, with no host and no pattern")
        return paths

    @field_validator("allowed_hosts")
    @classmethod
    def _bare_hosts(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        bare = tuple(host.lower().split("://")[-1].partition("/")[0] for host in hosts)
        for host in bare:
            if not re.fullmatch(r"((\*\.)?[\w.-]+|\[[0-9a-f:]+\])(:\d+)?", host):
                raise ValueError("write each as name, name:port or *.name")
        return tuple(host.encode("idna").decode() for host in bare)
