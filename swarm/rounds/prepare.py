"""Checks everything that a user gave before anything starts."""

import datetime
import secrets
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from swarm.gate.scope import Scope, production_pattern
from swarm.oracles.registry import all_oracles
from swarm.personas.roster import choose_personas
from swarm.records.base import InputError
from swarm.records.config import find_config, load_settings
from swarm.records.events import RunStarted
from swarm.records.run import Run
from swarm.records.secrets import read_credentials
from swarm.records.urls import host_of, typed_url


def prepare_run(url: str, config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]) -> Run:
    config = find_config(config, environ)
    settings = load_settings(config, flags, environ)
    try:
        url = typed_url(url)
    except ValueError as error:
        raise InputError(f"The target URL cannot be used: {error}.") from None
    login_url = urljoin(url, settings.login.url or "")
    # With no scheme typed we guessed one, and a guess must not slip past a pattern.
    for address in (url, url.replace("http:", "https:", 1), url.replace("https:", "http:", 1), login_url):
        if pattern := production_pattern(address, settings):
            raise InputError(
                f"Refusing to audit {host_of(address)}: it matches the production pattern '{pattern}' in "
                "prod_url_patterns. Personas submit forms, so point swarm at a staging app."
            )
    scope = Scope(url, settings)
    if limit := scope.off_limits(url):
        raise InputError(f"The target URL {limit}. Start elsewhere, or change that setting.")
    if not scope.allows(login_url):
        raise InputError(
            f"login.url is on {host_of(login_url) or 'no web host'}, which is not the target. "
            "Give a path such as /login, or add the host to allowed_hosts if it is yours."
        )
    if settings.reset and not shutil.which(program := shlex.split(settings.reset)[0]):
        raise InputError(f"reset: {program} is not an executable file. Check the path, and run chmod +x on it.")
    run_id = f"{datetime.datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    return Run(
        id=run_id,
        url=url,
        folder=(settings.out or Path(".swarm", "runs", run_id)).expanduser().absolute(),
        seed=secrets.randbelow(1_000_000) if settings.seed is None else settings.seed,
        settings=settings,
        credentials=read_credentials(settings.login, environ),
        personas=choose_personas(settings.persona),
    )


def announcement(run: Run) -> RunStarted:
    return RunStarted(
        run_id=run.id,
        name=run.settings.name or host_of(run.url),
        url=run.url,
        seed=run.seed,
        rps_cap=run.settings.rps_cap,
        personas=tuple(persona.name for persona in run.personas),
        invariants=tuple(all_oracles()),
        logs_in=run.credentials.given,
        read_only=run.settings.read_only,
        allow_destructive=run.settings.allow_destructive,
    )
