"""Which device a described person would use."""

import re
from typing import Literal

from swarm.records.base import InputError
from swarm.records.persona import DEVICES
from swarm.records.userfiles import nearest, spelled

# The first row that matches wins.
_KEYWORDS = {
    "mobile-small": ("mobile small", "older phone", "cheap android", "low end phone"),
    "mobile": (
        "mobile first",
        "iphone",
        "android phone",
        "smartphone",
        "phone user",
        "on X phone",
        "small screen",
        "mobile",
    ),
    "tablet": ("tablet", "ipad"),
    "desktop-large": ("large desktop", "big screen", "wide monitor", "4k", "ultra wide"),
    "desktop": ("desktop first", "on X desktop", "on X laptop", "laptop user"),
}


def resolve_device(
    description: str, explicit: str | None
) -> tuple[str, Literal["explicit", "description", "fallback"]]:
    if explicit:
        if (name := spelled(explicit).replace("_", "-")) not in DEVICES:
            raise InputError(f"--device: there is no {explicit!r}. {nearest(name, list(DEVICES))}")
        return name, "explicit"
    for name, keywords in _KEYWORDS.items():
        pattern = "|".join(keywords).replace("X", "(?:my|a|the|their|his|her|your)").replace(" ", r"[-\s]*")
        if re.search(rf"\b(?:{pattern})\b", description, re.IGNORECASE):
            return name, "description"
    return "desktop", "fallback"
