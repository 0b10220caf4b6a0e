"""Plants silent faults in real apps, and scores a run against them: `python -m tests.bench.silent --help`.

An app is a script in tests/apps/ and a file in tests/apps/faults/. The file gives its start path, login and faults.
A fault has the saboteur's `rules`, the `law` that it breaks, and a regex, `match`, for the text of `as_text`.
"""

import argparse
import contextlib
import json
import re
import signal
import statistics
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from tests.bench.planted import CAP, SECONDS
from tests.bench.table import row
from tests.support.apps import APP_PASSWORD, OTHER_PASSWORD, real_app
from tests.support.command import finish, start_swarm
from tests.support.dumps import Database
from tests.support.folders import RunFolder
from tests.support.saboteur import sabotaged

FAULTS = Path(__file__).parent.parent / "apps" / "faults"
ABOUT_DATA = ("state_persists", "semantic", "auth_isolation")
_PASSWORDS = {"APP_PASSWORD": APP_PASSWORD, "OTHER_PASSWORD": OTHER_PASSWORD}
# A first start installs, and may compile.
_START_SECONDS = 1800


@dataclass
class RealApp:
    name: str
    start: str
    login: str | None = None
    accounts: list = field(default_factory=list)
    version: str | None = None
    faults: list = field(default_factory=list)
    environ = _PASSWORDS

    @classmethod
    def named(cls, name):
        return cls(name, **json.loads((FAULTS / f"{name}.json").read_text()))

    @contextlib.contextmanager
    def _behind_proxy(self, clean, port=0):
        """A sound app stands behind the proxy too, so that the faults are all that differs."""
        with (
            real_app(self.name, {"APP_VERSION": self.version or ""}, _START_SECONDS) as url,
            sabotaged([] if clean else self.faults, int(url.rpartition(":")[2]), port) as proxy,
        ):
            yield f"http://127.0.0.1:{proxy.server_port}", proxy.upstream_port

    @contextlib.contextmanager
    def serve(self, clean=False, port=0):
        with self._behind_proxy(clean, port) as (url, _):
            yield url

    def write_config(self, path, **settings):
        accounts = [{"username": a, "password_env": p} for a, p in zip(self.accounts, _PASSWORDS, strict=False)]
        login = {"login": {"url": self.login, "accounts": accounts}} if self.login else {}
        path.write_text(json.dumps(login | settings))
        return path

    def start_swarm(self, url, out, seed, *options, seconds=SECONDS, cap=CAP, env=None, **settings):
        out.parent.mkdir(parents=True, exist_ok=True)
        config = self.write_config(out.with_name(f"{out.name}.yaml"), **settings)
        options = "--config", config, "--out", out, "--max-seconds", seconds, "--rps-cap", cap, "--seed", seed, *options
        return start_swarm("run", url + self.start, *options, env=self.environ | (env or {}))

    def run_swarm(self, url, out, seed, *options, seconds=SECONDS, **more):
        result = finish(self.start_swarm(url, out, seed, *options, seconds=seconds, **more), 2 * seconds)
        assert result.returncode == 0, result.stderr

    def audit(self, out, seed, clean=False, **limits):
        """A run folder that is there already is read, and not run again. That of a sound app gets two dumps."""
        if not (out / "summary.json").exists():
            with self._behind_proxy(clean) as (url, app_port):
                with Database.of(self.name).dumped_around(app_port, out) if clean else contextlib.nullcontext():
                    self.run_swarm(url, out, seed, "--no-store", **limits)
                (out / "provoked.json").write_text(httpx.get(f"{url}/__saboteur", trust_env=False).text)
        return RunFolder(out)


def as_text(finding):
    """One line for each part, so that a match can ask for its words in the right one."""
    evidence = finding["evidence"]
    parts = {"at": finding["locations"], "summary": [finding["summary"]], "step": evidence["repro_steps"]}
    parts |= {"expected": [evidence["expected"]], "observed": [evidence["observed"]]}
    return "\n".join(f"{name}: {' '.join(text.split())}" for name, texts in parts.items() for text in texts)


def speaks_of(fault, finding):
    """`match` is a regex, or several that must all be found."""
    patterns = [fault["match"]] if isinstance(fault["match"], str) else fault["match"]
    return finding["invariant_violated"] in fault.get("invariants", ABOUT_DATA) and all(
        re.search(pattern, as_text(finding), re.IGNORECASE | re.MULTILINE) for pattern in patterns
    )


def about_data(run):
    return [finding for finding in run.verified() if finding["invariant_violated"] in ABOUT_DATA]


def in_a_line(finding):
    return f"{finding['evidence']['expected'].partition(':')[0][:30]}: {finding['summary']} ({finding['location']})"


class Score:
    def __init__(self, app, run):
        counted = run.path / "provoked.json"
        counts = json.loads(counted.read_text()) if counted.exists() else None
        self.findings = {f["id"]: [found for found in run.verified() if speaks_of(f, found)] for f in app.faults}
        self.verified = [fault for fault, findings in self.findings.items() if findings]
        self.missed = [fault for fault in self.findings if fault not in self.verified]
        self.provoked = [fault for fault in self.missed if counts and counts.get(fault)]
        self.not_provoked = [fault for fault in self.missed if counts and not counts.get(fault)]
        self.unmatched = [f for f in about_data(run) if not any(speaks_of(fault, f) for fault in app.faults)]

    def outcome(self, fault):
        known = {"verified": self.verified, "provoked only": self.provoked, "not provoked": self.not_provoked}
        return next((name for name, faults in known.items() if fault in faults), "missed")


def chosen(names=()):
    return [RealApp.named(path.stem) for path in sorted(FAULTS.glob("*.json")) if not names or path.stem in names]


def faulty_run(folder, app, seed):
    return app.audit(folder / f"silent-{app.name}-{seed}", seed)


def sound_run(folder, app, seed):
    return app.audit(folder / f"sound-{app.name}-{seed}", seed, clean=True)


def silent(folder, names, seeds):
    row("App", "Seed", "Verified", "Provoked only", "Not provoked", "About data, and not planted")
    shares, unmatched = [], []
    for app in chosen(names):
        for seed in seeds:
            score = Score(app, faulty_run(folder, app, seed))
            shares.append(len(score.verified) / len(app.faults))
            unmatched += [f"{app.name}, seed {seed}: {in_a_line(finding)}" for finding in score.unmatched]
            misses = ", ".join(score.provoked), ", ".join(score.not_provoked)
            row(app.name, seed, f"{len(score.verified)} / {len(app.faults)}", *misses, len(score.unmatched))
    if shares:
        print(f"\nMean: {statistics.mean(shares):.0%} verified.", *unmatched, sep="\n")


def sound(folder, names, seeds):
    row("App with no fault", "Seed", "Verified", "About data")
    to_read = []
    for app in chosen(names):
        for seed in seeds:
            run = sound_run(folder, app, seed)
            to_read += [f"{app.name}, seed {seed}: {in_a_line(finding)}" for finding in about_data(run)]
            row(app.name, seed, len(run.verified()), len(about_data(run)))
    print("", *to_read, sep="\n")


def _serve(app, clean, port):
    # So that the app is stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with tempfile.TemporaryDirectory() as folder, app.serve(clean, port) as url:
        print(f"Start:    {url}{app.start}\nConfig:   {app.write_config(Path(folder, 'swarm.yaml'))}")
        print("Env:     ", *(f"{name}={value}" for name, value in app.environ.items()))
        print(f"Provoked: {url}/__saboteur (save it as provoked.json in a run folder, for `score`)", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            signal.pause()


def _print_score(app, run):
    score = Score(app, run)
    for fault in app.faults:
        print(f"{score.outcome(fault['id']):14} {fault['id']} ({fault['law']})")
        for finding in score.findings[fault["id"]]:
            print(f"{'':17}{in_a_line(finding)}")
    for finding in score.unmatched:
        print(f"{'not planted':14} {in_a_line(finding)}")
    print(f"{len(score.verified)} of {len(app.faults)} verified.")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.silent")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="start an app with its faults, until interrupted")
    score = commands.add_parser("score", help="say which of an app's faults a run verified")
    for command in (serve, score):
        command.add_argument("app", choices=[app.name for app in chosen()])
    serve.add_argument("--sound", action="store_true", help="plant no fault")
    serve.add_argument("--port", type=int, default=0)
    score.add_argument("run_folder", type=Path)
    given = parser.parse_args()
    if given.command == "serve":
        _serve(RealApp.named(given.app), given.sound, given.port)
    else:
        _print_score(RealApp.named(given.app), RunFolder(given.run_folder))


if __name__ == "__main__":
    main()
