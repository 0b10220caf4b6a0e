"""Checks on what a request carries."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date


class Refusal(Exception):
    """An error status, with a message fit to show."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def text(data: dict, name: str, limit: int = 120, optional: bool = False) -> str:
    value = data.get(name, "")
    if not isinstance(value, str) or not (optional or value.strip()):
        raise Refusal(422, f"Please fill in the {name}.")
    if len(value) > limit:
        raise Refusal(422, f"The {name} can have at most {limit} characters.")
    return value.strip()


def number(data: dict, name: str, low: float, high: float) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if low <= (value := float(data.get(name))) <= high:
            return round(value, 2)
    raise Refusal(422, f"The {name} must be a number from {low} to {high}.")


def day(data: dict, name: str) -> str:
    with suppress(TypeError, ValueError):
        return date.fromisoformat(data.get(name)).isoformat()
    raise Refusal(422, "Please enter a valid date.")


def choice(data: dict, name: str, options: Collection[str]) -> str:
    value = data.get(name)
    if not isinstance(value, str) or value not in options:
        raise Refusal(422, f"Please choose a {name} from the list.")
    return value
