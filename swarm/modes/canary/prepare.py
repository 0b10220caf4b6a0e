"""Checks a canary, its manifest and its credentials before anything starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from swarm.gate.scope import Scope
from swarm.modes.canary.files import load_canary, load_manifest
from swarm.modes.canary.manifest import Manifest
from swarm.modes.canary.script import Canary, Navigate, NoAuth, TokenAuth
from swarm.records.base import InputError
from swarm.records.run import Run
from swarm.records.secrets import token_from
from swarm.records.settings import SecretSource, Settings
from swarm.rounds.prepare import checked_run


@dataclass(frozen=True)
class Prepared:
    manifest: Manifest
    canary: Canary
    run: Run
    await_ms: int | None


def prepare_canary(
    name: str, root: Path, url: str, settings: Settings, environ: Mapping[str, str], await_ms: int | None = None
) -> Prepared:
    """Raises InputError."""
    manifest, canary = load_manifest(root), load_canary(root, name)
    run = checked_run(url, _signed_in(settings, canary, root, environ), environ)
    scope = Scope(run.url, run.settings)
    for number, step in enumerate(canary.journey_steps, 1):
        if isinstance(step, Navigate):
            try:
                limit = scope.off_limits(urljoin(run.url, canary.destination(step)))
            except ValueError:
                limit = "not a URL"
            if limit:
                raise InputError(
                    f"Step {number} of the canary {name} goes to {canary.destination(step)}, which is refused: "
                    f"{limit}. Give a path such as /desk, or change the settings if the place is yours to test."
                )
    return Prepared(manifest, canary, run, await_ms)


def _signed_in(settings: Settings, canary: Canary, root: Path, environ: Mapping[str, str]) -> Settings:
    """A canary's own way in takes the place of the settings' account. Headers that open a staging gate stay."""
    auth, login = canary.auth_bootstrap, settings.login
    if not isinstance(auth, NoAuth):
        login = login.but(url=None, accounts=(), steps=(), storage_state=None)
        if isinstance(auth, TokenAuth):
            bearer = SecretSource(value=f"Bearer {token_from(environ, auth.token_env, f'The canary {canary.name}')}")
            others = {name: value for name, value in login.headers.items() if name.lower() != "authorization"}
            login = login.but(headers=others | {"Authorization": bearer}, basic=None)
        else:
            login = login.but(storage_state=root / auth.storage_state_path.expanduser())
    return settings.but(login=login, no_issues=True)
