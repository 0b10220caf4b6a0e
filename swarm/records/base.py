"""The base of every record, and the errors that users see."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # Each actor uses few of the records, so schemas are built on first use.
    model_config = ConfigDict(frozen=True, defer_build=True)


class InputError(Exception):
    """Bad input or a refusal. Nothing was sent to the target; the message gives the remedy."""


class CouldNotAudit(Exception):
    """The audit cannot go on. The message gives the cause and, where there is one, the remedy."""
