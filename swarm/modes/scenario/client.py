"""How a command reaches its session: a socket for each working folder, in a folder that only its user can enter."""

import contextlib
import hashlib
import os
import socket
import stat
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from swarm.modes.scenario.envelope import Call, Envelope
from swarm.records.base import InputError

NO_SESSION = "No session is open in this folder. Open one with --url, or with --attach."


def socket_path() -> Path:
    # A socket's path has room for about 100 characters, so it cannot be in the working folder.
    folder = Path(os.environ.get("XDG_RUNTIME_DIR") or tempfile.gettempdir(), f"swarm-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise InputError(f"{folder} is not a folder of yours alone. Remove it, or set XDG_RUNTIME_DIR to one that is.")
    return folder / hashlib.sha256(bytes(Path.cwd())).hexdigest()[:16]


def ask(call: Call, host_command: Sequence[str]) -> Envelope:
    """Starts `host_command`, with the listening socket as its standard input, if the call opens a session."""
    try:
        path = socket_path()
        with socket.socket(socket.AF_UNIX) as line:
            with FileLock(path.with_name("lock")):
                if line.connect_ex(str(path)):
                    if not (call.url or call.attach):
                        raise InputError(NO_SESSION)
                    _start(host_command, path)
                    line.connect(str(path))
            answer = b""
            with contextlib.suppress(ConnectionError), line.makefile("rb") as incoming:
                line.sendall(call.model_dump_json().encode() + b"\n")
                answer = incoming.readline()
    except OSError as error:
        raise InputError(f"Cannot reach the session: {error}. Set XDG_RUNTIME_DIR to a short path of yours.") from None
    if not answer.endswith(b"\n"):
        log = path.with_suffix(".log")
        raise InputError(f"The session ended before it answered; {log} may say why. Open a new one with --url.")
    return Envelope.model_validate_json(answer)


def _start(host_command: Sequence[str], path: Path) -> None:
    # It listens before the process exists, so calls need not wait for that, and two cannot start one each.
    path.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listener, path.with_suffix(".log").open("wb") as log:
        listener.bind(str(path))
        listener.listen()
        subprocess.Popen(host_command, stdin=listener.fileno(), stdout=log, stderr=log, start_new_session=True)
