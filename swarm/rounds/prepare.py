"""Checks everything that a user gave before anything starts."""

import datetime
import secrets
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from swarm.browser.login_steps import instructions
from swarm.checks.registry import all_checks
from swarm.explore.roster import choose_personas
from swarm.explore.sweep import draw_personas
from swarm.gate.scope import Scope, production_pattern
from swarm.records.base import InputError
from swarm.records.comparing import on_the_base
from swarm.records.config import load_settings
from swarm.records.events import RunStarted
from swarm.records.model import ModelSettings
from swarm.records.run import Run
from swarm.records.secrets import read_credentials, token_from
from swarm.records.settings import Settings
from swarm.records.triage import Triage
from swarm.records.urls import host_of, origin_of, short_url, typed_url

RUNS = Path(".swarm", "runs")
_KEPT_FOR_RESUMING = {
    "rounds", "rps_cap", "max_seconds", "max_actions", "persona", "seats", "target", "max_issues", "no_issues",
    "personas", "openapi", "no_store", "read_only", "exclude_paths", "deny_actions", "focus", "ignore",
}  # fmt: skip


def prepare_run(url: str, config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]) -> Run:
    return checked_run(url, load_settings(config, flags, environ), environ)


def prepare_comparison(
    base: str, head: str, config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]
) -> Run:
    settings = load_settings(config, flags, environ)
    if settings.target not in ("auto", "web"):
        raise InputError(f"swarm compare compares web pages, and `target` is {settings.target}. Use --target web.")
    run = checked_run(head, settings.model_copy(update={"target": "web"}), environ)
    try:
        base = typed_url(base)
    except ValueError as error:
        raise InputError(f"The base URL cannot be used: {error}.") from None
    if host_of(base) == host_of(run.url):
        raise InputError(f"Both builds are at {host_of(base)}. Serve each on a host or port of its own.")
    paths = {short_url(base), short_url(run.url)}
    if len(paths - {"/"}) > 1:
        raise InputError(f"The builds start at different paths, {' and '.join(sorted(paths))}. Give both the same.")
    # A path that is given once holds for both.
    path = max(paths, key=len)
    # Each head has another address, and its findings must not count as the base's own.
    named = run.settings.model_copy(update={"name": f"changes to {settings.name or host_of(base)}"})
    run = run.model_copy(update={"url": origin_of(run.url) + path, "base": origin_of(base) + path, "settings": named})
    for side in (run, on_the_base(run)):
        checked_run(side.url, side.settings, environ)
    return run


def new_id() -> str:
    return f"{datetime.datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def checked_run(url: str, settings: Settings, environ: Mapping[str, str]) -> Run:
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
    instructions(settings.login)
    if settings.reset and not shutil.which(program := shlex.split(settings.reset)[0]):
        raise InputError(f"reset: {program} is not an executable file. Check the path, and run chmod +x on it.")
    run_id, tracker = new_id(), None if settings.no_issues else settings.issues
    seed = secrets.randbelow(1_000_000) if settings.seed is None else settings.seed
    chosen = choose_personas(settings.persona)
    return Run(
        id=run_id,
        url=url,
        folder=(settings.out or RUNS / run_id).expanduser().absolute(),
        seed=seed,
        settings=settings,
        credentials=read_credentials(settings.login, environ),
        personas=draw_personas(chosen, settings.personas, seed) if settings.personas else chosen,
        tracker_token=token_from(environ, tracker.token_env, "The tracker") if tracker else "",
        model_keys=model_keys(settings.model, environ),
    )


def with_own_rules(run: Run) -> Run:
    """With its journeys and rule files read. Raises InputError."""
    settings, is_cast = run.settings, any(persona.account or persona.start for persona in run.personas)
    if not (settings.journeys or settings.rules or settings.roles or settings.login.roles or is_cast):
        return run
    # Imported late, since it brings Playwright with it.
    from swarm.rules.loading import with_rules

    return with_rules(run)


def model_keys(model: ModelSettings | None, environ: Mapping[str, str]) -> dict[str, str]:
    names = [each.api_key_env for each in (model, *model.roles.values())] if model else []
    return {name: token_from(environ, name, "The model") for name in names if name}


def announcement(run: Run) -> RunStarted:
    return RunStarted(
        run_id=run.id,
        name=run.name,
        url=run.url,
        seed=run.seed,
        rps_cap=run.settings.rps_cap,
        personas=tuple(persona.name for persona in run.personas),
        invariants=tuple(all_checks()),
        surface="web" if run.surface == "all" else run.surface,
        logs_in=run.credentials.given,
        read_only=run.settings.read_only,
        allow_destructive=run.settings.allow_destructive,
        build=run.settings.build or "",
        fleet=run.fleet,
        fail_on=run.settings.fail_on,
        only_new=run.settings.only_new,
        only_regressions=run.settings.only_regressions,
        base=run.base,
        triage=Triage.of(run.settings.mutes, run.settings.checks),
        max_seconds=run.settings.max_seconds,
        no_filing="--no-issues" if run.settings.no_issues else "" if run.settings.issues else "no tracker",
        export=run.settings.export,
        login_settings=run.settings.login.without_values(),
        flags=run.settings.model_dump(mode="json", include=_KEPT_FOR_RESUMING, exclude_defaults=True),
    )
