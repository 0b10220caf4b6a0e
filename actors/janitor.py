"""A temporary folder that goes away, with the processes that use it, even when its owner is killed."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import psutil

# Left to itself in the background, since Ray kills an actor's children with it.
_WATCH = 'exec 3<&0; (read -r _ <&3; [ ! -d "$2" ] || exec "$0" "$1" "$2") &'


@contextlib.contextmanager
def scratch_folder(root: str | None = None) -> Iterator[str]:
    folder = tempfile.mkdtemp(prefix="swarm-", dir=root)
    # The pipe closes when this process ends, in whatever way.
    watched, held = os.pipe()
    quiet = subprocess.DEVNULL
    command = ["sh", "-c", _WATCH, sys.executable, __file__, folder]
    subprocess.run(command, stdin=watched, stdout=quiet, stderr=quiet, cwd="/", start_new_session=True, check=False)
    os.close(watched)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os.close(held)


def _clear(folder: str) -> None:
    ours = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            # Nothing else knows the folder's name. Ray's agents overwrite their arguments, and keep a log open there.
            arguments = " ".join(process.cmdline())
            files = [file.path for file in process.open_files()] if arguments.startswith("ray::") else []
            if f"{folder}/" in " ".join([arguments, *files]):
                process.kill()
                ours.append(process)
    psutil.wait_procs(ours, timeout=2)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _clear(sys.argv[1])
