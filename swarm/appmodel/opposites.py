"""Tells two choices that rule each other out, by their words."""

import re

from swarm.lexicon import is_word_for
from swarm.records.text import words

_SHORTEST_STEM = 4


def rules_out(choice: str, other: str) -> bool:
    """`other` is "No" to its "Yes", or the same words with a negation."""
    if is_word_for("yes", choice) and is_word_for("no", other):
        return True
    plain, negated = words(choice), words(other)
    if len(plain) < _SHORTEST_STEM and plain.isascii():
        return False
    extra = len(negated) - len(plain)
    starts = (0, *(found.end() for found in re.finditer(" ", plain)))
    return extra > 0 and any(
        negated[:at] + negated[at + extra :] == plain and _negates(negated[at : at + extra]) for at in starts
    )


def _negates(addition: str) -> bool:
    """As a word of its own, "in" is a preposition."""
    return is_word_for("negation" if addition.endswith(" ") else "negating_prefix", addition)
