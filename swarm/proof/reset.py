"""The user's own command that puts the app's data back, for replays that need it fresh."""

import asyncio
import shlex
import subprocess

_PATIENCE_SECONDS = 120


async def reset_app(command: str) -> str:
    """Returns why it failed, or nothing. Its output may hold secrets, so none is kept."""
    quiet = subprocess.DEVNULL
    try:
        await asyncio.to_thread(
            subprocess.run,
            shlex.split(command),
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        return f"the reset command ended with exit code {error.returncode}"
    except subprocess.TimeoutExpired:
        return f"the reset command took over {_PATIENCE_SECONDS} s"
    except OSError as error:
        return f"the reset command did not start: {error.strerror}"
    return ""
