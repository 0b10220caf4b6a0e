"""`swarm schema`."""

import json
from typing import Annotated

from swarm.cli.options import argument
from swarm.records.base import InputError


def schema(kind: Annotated[str, argument("[KIND]", "settings or persona. Default: settings")] = "settings") -> None:
    """Print the JSON Schema of swarm.yaml or of a persona file, for your editor."""
    from swarm.records.schema import persona_schema, settings_schema
    from swarm.records.userfiles import nearest, spelled

    schemas = {"settings": settings_schema, "persona": persona_schema}
    if spelled(kind) not in schemas:
        raise InputError(f"There is no schema of {kind!r}. {nearest(spelled(kind), list(schemas))}")
    print(json.dumps(schemas[spelled(kind)](), indent=2))
