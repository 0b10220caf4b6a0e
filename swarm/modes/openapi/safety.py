"""Which operations are left alone. The gate is the second line, for what a description does not reveal."""

import re

from swarm import lexicon
from swarm.gate import scope
from swarm.lexicon import reads_destructive
from swarm.modes.openapi.operations import Operation
from swarm.records.settings import Settings
from swarm.records.urls import names_an_action
from swarm.safety.guard import ACCOUNT, DENIED, LOGIN_FORM, LOGOUT, is_listed

CHANGES = "changes what the swarm did not make"
REACHES_OUT = "may make the app contact a third party"

_LOGS_IN = re.compile(r"\b(log ?in|log ?on|sign ?in|authenticate|auth|oauth2?|token|sessions?)$")
_ACCESS = re.compile(
    r"\b(passwords?|credentials?|tokens?|keys?|secrets?|emails?|2fa|mfa|totp|permissions?|roles?|oauth2?|admin"
    r"|collaborators?|members?|transfer)\b|^(me|user|account|profile)$"
)
_OUTWARD = re.compile(r"\b((web)?hooks?|callbacks?|mirrors?|migrate|import|invit\w+|send|mail|sms|notify|deploy\w*)\b")
_SWEEPS = re.compile(r"\b(reset|clear|flush|clean ?up|cancel|restore|(re)?seed|bulk|batch|stop|kill|revert)\b")


def is_permitted(operation: Operation, settings: Settings) -> bool:
    return settings.allow_destructive or _matches(operation, settings.allow_actions)


def why_never(operation: Operation, settings: Settings) -> str | None:
    """Why it is not sent, whoever's record it would act on."""
    writes = operation.method != "GET"
    if _matches(operation, settings.deny_actions):
        return DENIED
    if writes and settings.read_only:
        return scope.READ_ONLY
    if _matches(operation, settings.allow_actions):
        return None
    if lexicon.says("log_out", operation.nouns, operation.title):
        return LOGOUT
    if writes and _LOGS_IN.search(operation.nouns):
        return LOGIN_FORM if operation.method == "POST" else LOGOUT
    if not writes or settings.allow_destructive:
        return None
    return ACCOUNT if _ACCESS.search(operation.nouns) else REACHES_OUT if _OUTWARD.search(operation.nouns) else None


def why_not(operation: Operation, ours: bool, settings: Settings) -> str | None:
    """`ours`: the last record that its path names is one that the swarm made."""
    if reason := why_never(operation, settings):
        return reason
    if ours or (is_permitted(operation, settings) and not settings.read_only):
        return None
    last = operation.segments[-1]
    if operation.method == "GET":
        acts = "{" not in last and (reads_destructive(last) or _SWEEPS.search(last) or names_an_action(f"/{last}"))
        return CHANGES if acts else None
    named = f"{operation.nouns} | {operation.title}"
    if operation.method == "DELETE" or reads_destructive(named):
        return scope.DELETES
    # Below somebody's record, a plural names a list to add to, and anything else an act such as `pay`.
    adds = operation.method == "POST" and "{" not in last and ("{" not in operation.path or last.endswith("s"))
    return None if adds and not _SWEEPS.search(named) else CHANGES


def _matches(operation: Operation, patterns: tuple[str, ...]) -> bool:
    return is_listed(operation.label, patterns) or is_listed(operation.title, patterns)
