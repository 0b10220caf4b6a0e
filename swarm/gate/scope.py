"""Where traffic may go, and what it may do there."""

import posixpath
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlsplit

from swarm.gate.intent import Intent
from swarm.records.settings import Settings
from swarm.records.urls import host_of

OFF_SITE = "outside the allowed hosts"
EXCLUDED = "matches exclude_paths"
PRODUCTION = "matches prod_url_patterns"
READ_ONLY = "the run is read-only"
THIRD_PARTY_WRITE = "writes to a third party"
OUT_OF_SCOPE = "writes outside `scope`"
DELETES = "deletes what the swarm did not make"


def is_navigation(headers: Mapping[str, str]) -> bool:
    # Chromium sends Sec-Fetch-* to secure origins only, and Upgrade-Insecure-Requests on every navigation.
    if "sec-fetch-dest" in headers:
        return headers["sec-fetch-dest"] == "document"
    return "upgrade-insecure-requests" in headers


def production_pattern(url: str, settings: Settings) -> str | None:
    return next((p for p in settings.prod_url_patterns if re.search(p, url, re.IGNORECASE)), None)


def _folder_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}{parts.path.rpartition('/')[0] if parts.scheme == 'file' else ''}/"


class Scope:
    def __init__(self, url: str, settings: Settings) -> None:
        self._settings = settings
        self._target_hosts = {host_of(url)} - {""}
        # A desktop app's pages may be files, or come by a scheme of its own.
        self._folder = "" if host_of(url) else _folder_of(url)
        if url.startswith("http:") and urlsplit(url).port is None:
            # The usual redirect from http to https stays on the target.
            self._target_hosts.add(host_of(url.replace("http:", "https:", 1)))

    def is_target(self, url: str) -> bool:
        return host_of(url) in self._target_hosts or bool(self._folder and url.startswith(self._folder))

    def allows(self, url: str) -> bool:
        host = host_of(url)
        spellings = (host, host.rpartition(":")[0])
        return self.is_target(url) or any(
            spelling == allowed or (allowed.startswith("*.") and fnmatchcase(spelling, allowed))
            for allowed in self._settings.allowed_hosts
            for spelling in spellings
        )

    def off_limits(self, url: str) -> str | None:
        """Why a persona may not go to `url`."""
        if not self.allows(url):
            return OFF_SITE
        if production_pattern(url, self._settings):
            return PRODUCTION
        parts = urlsplit(url)
        path = unquote(parts.path)
        places = [path, f"{path}?{unquote(parts.query)}", unquote(parts.fragment).lstrip("!")]
        excluded = any(
            re.search(pattern, place, re.IGNORECASE)
            for pattern in self._settings.exclude_paths
            for place in places
            if place
        )
        return EXCLUDED if excluded else None

    def takes_writes(self, url: str) -> bool:
        path = posixpath.normpath(unquote(urlsplit(url).path) or "/")
        within = (f"{path}/".startswith(f"{folder.rstrip('/')}/") for folder in self._settings.scope)
        return not (self._settings.scope and self.is_target(url)) or any(within)

    def refusal(self, intent: Intent, headers: Mapping[str, str], *, logging_in: bool, may_delete: bool) -> str | None:
        """Why the gate must not send this request."""
        url = intent.url
        # What goes down a WebSocket cannot be told from a write.
        writes = intent.kind != "read" or "upgrade" in headers
        limit = self.off_limits(url)
        if limit == OFF_SITE and not is_navigation(headers):
            if (writes or intent.method == "POST") and production_pattern(url, self._settings):
                return PRODUCTION
            limit = THIRD_PARTY_WRITE if writes and not self._settings.allow_destructive else None
        if limit and not (logging_in and limit == EXCLUDED):
            return limit
        if not writes or logging_in:
            return None
        if self._settings.read_only:
            return READ_ONLY
        if "upgrade" not in headers and not self.takes_writes(url):
            return OUT_OF_SCOPE
        return DELETES if intent.deletes and not (may_delete or self._settings.allow_destructive) else None
