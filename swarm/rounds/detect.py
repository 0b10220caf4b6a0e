"""Which surface a run audits, as far as the settings and the user's folder can tell."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from swarm.gate.scope import Scope
from swarm.records.base import InputError
from swarm.records.description import MAX_DESCRIPTION_BYTES, Description, Unreadable
from swarm.records.run import Run
from swarm.records.surfaces import SurfaceOrAll, Survey
from swarm.records.urls import host_of, is_web_url, moved_url
from swarm.records.userfiles import read_bounded

_DESCRIPTIONS = ("openapi.yaml", "openapi.json", "swagger.yaml")
_DEPTH = 3
_NOT_THE_PROJECTS = ("node_modules", "site-packages", "vendor", "venv")
_WEB_MARKERS = ("app/", "pages/", "next.config.js", "wrangler.toml")
_MAX_MANIFEST_BYTES = 1024 * 1024
# A toolkit, a file that its projects have, and a word in that file.
_OTHER_TOOLKITS = (
    ("Tauri", "Cargo.toml", "tauri"),
    ("Tauri", "src-tauri/Cargo.toml", "tauri"),
    ("Flutter", "pubspec.yaml", "flutter"),
    ("React Native", "package.json", '"react-native"'),
    ("Qt", "CMakeLists.txt", "find_package(qt"),
    ("GTK", "meson.build", "gtk"),
    ("Wails", "wails.json", "{"),
    ("Swift", "Package.swift", "swift"),
)
READ_ONLY_NATIVE = (
    "A desktop app cannot be audited read-only: what it writes to its own disk never passes the gate. "
    "Run it on a throwaway profile, without --read-only."
)


def with_surface(run: Run, folder: Path) -> Run:
    """Raises InputError. With `all`, the first session finds out what is really there."""
    settings = run.settings
    if urlsplit(run.url).path == "/" and (urlsplit(run.url).hostname or "").endswith((".yaml", ".yml", ".json")):
        raise InputError("Give the API's address as the URL, and its description as `openapi: FILE` in swarm.yaml.")
    # One folder says nothing of a fleet's many targets.
    is_project = not run.fleet
    surface, marker = settings.target, ""
    if surface == "auto":
        surface, marker = _detected(folder) if is_project and not settings.openapi else ("all", "")
    if surface == "native":
        _check_native(run, folder, is_project)
    address, documents = "", dict[str, bytes]()
    if surface in ("api", "all") and settings.openapi and is_web_url(settings.openapi):
        address = settings.openapi
        if not Scope(run.url, settings).allows(address):
            raise InputError(f"openapi is on {host_of(address)}, which is not the target. Add that to allowed_hosts.")
    elif surface in ("api", "all") and not urlsplit(run.url).path.endswith((".yaml", ".yml", ".json")):
        named = Path(settings.openapi).expanduser() if settings.openapi else None
        if file := named or (next(_descriptions(folder), None) if is_project else None):
            address = file.absolute().as_uri()
            documents = _documents(address)
    if surface in ("api", "native"):
        # No persona needs a browser of its own.
        settings = settings.model_copy(update={"seats": settings.seats or len(run.personas)})
    found = {"surface": surface, "marker": marker, "description": address, "documents": documents}
    return run.model_copy(update=found | {"settings": settings})


def as_surveyed(run: Run, survey: Survey, old_url: str) -> Run:
    """For replaying what an earlier run found, wherever the command is run from."""
    known = survey.description
    known = moved_url(known, old_url, run.url) if is_web_url(known) else url2pathname(urlsplit(known).path)
    earlier = {"target": survey.surface, "openapi": run.settings.openapi or known or None}
    return with_surface(run.model_copy(update={"settings": run.settings.model_copy(update=earlier)}), Path())


def _detected(folder: Path) -> tuple[SurfaceOrAll, str]:
    if _holds(folder / "package.json", '"playwright"'):
        return "web", "package.json"
    if description := next(_descriptions(folder), None):
        return "api", str(description.relative_to(folder))
    if (folder / "electron-builder.json").is_file():
        return "native", "electron-builder.json"
    if _holds(folder / "Cargo.toml", "tauri"):
        return "native", "Cargo.toml"
    web = (
        name for name in _WEB_MARKERS if ((folder / name).is_dir if name.endswith("/") else (folder / name).is_file)()
    )
    return next((("web", name) for name in web), ("all", ""))


def _descriptions(folder: Path) -> Iterator[Path]:
    """The nearest first."""
    level = [folder]
    for _ in range(_DEPTH):
        entries = [entry for each in level for entry in _entries(each)]
        yield from (e for name in _DESCRIPTIONS for e in entries if e.name.lower() == name)
        level = [e for e in entries if not e.name.startswith(".") and e.name not in _NOT_THE_PROJECTS]


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _holds(file: Path, word: str) -> bool:
    try:
        return file.is_file() and word.encode() in read_bounded(file, _MAX_MANIFEST_BYTES).lower()
    except InputError:
        return False


def _check_native(run: Run, folder: Path, is_project: bool) -> None:
    if run.settings.read_only:
        raise InputError(READ_ONLY_NATIVE)
    is_electron = (folder / "electron-builder.json").is_file() or _holds(folder / "package.json", '"electron"')
    for toolkit, name, word in _OTHER_TOOLKITS if is_project and not is_electron else ():
        if _holds(folder / name, word):
            raise InputError(
                f"{name} shows a {toolkit} app, and swarm audits only desktop apps that are built on Chromium, as "
                "Electron's are. If it also runs in a browser, give that address with --target web."
            )


def _documents(address: str) -> dict[str, bytes]:
    """They are read here because the actors may be on other machines."""

    def read(uri: str) -> bytes:
        return documents.setdefault(uri, read_bounded(Path(url2pathname(urlsplit(uri).path)), MAX_DESCRIPTION_BYTES))

    documents: dict[str, bytes] = {}
    current = address
    try:
        description = Description(address, read(address))
        while wanted := description.wanted:
            current = wanted[0]
            description.add(current, read(current) if current.startswith("file:") else None)
    except Unreadable as error:
        remedy = "Correct it, name another as `openapi` in swarm.yaml, or audit the pages with --target web."
        raise InputError(f"{url2pathname(urlsplit(current).path)} {error}. {remedy}") from None
    return documents
