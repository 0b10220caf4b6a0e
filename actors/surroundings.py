"""The command's folder and variables, for the actors on its node that act for the user: `reset`, a model, a tracker."""

import os
from typing import NamedTuple


class Surroundings(NamedTuple):
    folder: str
    variables: dict[str, str]

    def enter(self) -> None:
        """Ray ends an actor's process with it, so nobody else gets them."""
        os.chdir(self.folder)
        os.environ.update(self.variables)


def our_surroundings() -> Surroundings:
    # Sent as an argument, since Ray's dashboard shows a runtime environment to whoever looks.
    return Surroundings(os.getcwd(), {name: value for name, value in os.environ.items() if not name.startswith("RAY_")})
