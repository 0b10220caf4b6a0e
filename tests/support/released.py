"""A store and two run folders that the release c3ddb63 made, by auditing the shop and the planner.

The targets are named `shop` and `planner`. Each folder keeps its journals, its summary, its findings and one picture.
"""

import contextlib
import gzip
import shutil
import sqlite3
from pathlib import Path
from typing import NamedTuple

FIXTURES = Path(__file__).parents[1] / "fixtures" / "c3ddb63"
# The shop's 'The "Total" does not add up'.
MUTED = "6e2bebdeef8a2185"


class Released(NamedTuple):
    database_url: str
    shop: Path
    planner: Path


def released_copy(into):
    """A copy that the test may change. The store has not been migrated."""
    shutil.copytree(FIXTURES, into, dirs_exist_ok=True)
    for packed in into.glob("*/*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    with contextlib.closing(sqlite3.connect(into / "swarm.db")) as store:
        store.executescript((into / "store.sql").read_text())
    return Released(f"sqlite:///{into / 'swarm.db'}", into / "shop", into / "planner")
