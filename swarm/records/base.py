"""The base of every record, and the errors that users see."""

import traceback
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # Each actor uses few of the records, so schemas are built on first use.
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class InputError(Exception):
    """Bad input or a refusal. Nothing was sent to the target; the message gives the remedy."""


class CouldNotAudit(Exception):
    """The audit cannot go on. The message gives the cause and, where there is one, the remedy."""


def our_failure(error: BaseException) -> str:
    """Names the error and its place. Its own message is left out, since that may quote a secret."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if {"swarm", "actors"} & set(Path(frame.filename).parts[-4:-1])] or frames
    place = f" at {'/'.join(Path(ours[-1].filename).parts[-2:])}:{ours[-1].lineno}" if ours else ""
    detail = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    return f"swarm itself failed: {type(error).__name__}{detail}{place}. This says nothing about the app; run again."
