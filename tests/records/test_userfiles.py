from pathlib import Path

import pytest

from swarm.api import InputError
from swarm.records.userfiles import read_yaml
from swarm.rounds.prepare import prepare_run

DOUBLING = ", ".join(f"&a{n + 1} [*a{n}, *a{n}]" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"rps_cap: [&a0 [x, x], {DOUBLING}]", "too large through its aliases"),
        (f"name: [&long {'x' * 100_000}{', *long' * 100}]", "too large through its aliases"),
        ("rps_cap: &itself [*itself]", "too large through its aliases"),
        ("exclude_paths: ['a{99999999999999999999}']", "exclude_paths.1.*repeats or nests too much"),
        (f"exclude_paths: ['{'(' * 2000}{')' * 2000}']", "exclude_paths.1.*repeats or nests too much"),
    ],
    ids=lambda value: value[:30],
)
def test_what_would_grow_without_bound_is_bad_input(text, message):
    Path("swarm.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        prepare_run("localhost:3000", None, {}, {})


def test_an_ordinary_alias_is_read():
    Path("fleet.yaml").write_text("a: &paths [/x]\nb: *paths")
    assert read_yaml(Path("fleet.yaml")) == {"a": ["/x"], "b": ["/x"]}
