"""The TypeScript that is made from our Python means what the Python does."""

import ast
import inspect
import json
import random
import subprocess
from importlib.resources import files

from swarm.appmodel import relations
from swarm.proof.typescript.expressions import name_of
from swarm.proof.typescript.statements import Statements
from tests.support.apps import npm_installed

TEXTS = [
    "", "0", "1", "3", "12", "9", "100", "1,234", "1.234,50 €", "−4.5", "0.125", "True", "False", "None", "Lamp",
    "lamp ☑", "The Zoë", "ZOË", "Straße", "東京", "2024-03-05", "05.03.2024", "5 Mar 2024", "March 5, 2024, 3:15 p.m.",
    "3 days ago", "swmabcdefgh one", "swmabcdefgh-one-two", "swmabcdefgh &amp; two", "<p>a &lt; b</p>", "a < b",
    "1–10 of 21", "21 books", "books", "Lamp: 12", "“quoted”", '"quoted"', "item 10", "item 9",
]  # fmt: skip


def test_every_relation_judges_alike(tmp_path):
    rng, cases = random.Random(1), []
    for name, function in inspect.getmembers(relations, inspect.isfunction):
        kinds = [each.annotation for each in inspect.signature(function).parameters.values()]
        for _ in range(300 * (function.__module__ == relations.__name__)):
            few = rng.sample(TEXTS, 3)
            given = {relations.Texts: lambda: rng.choices(few, k=rng.randrange(4)), str: lambda: rng.choice(few)}  # noqa: B023
            arguments = [given[kind]() if kind in given else rng.random() < 0.5 for kind in kinds]
            try:
                cases.append([name_of(name), arguments, json.loads(json.dumps(function(*arguments)))])
            except (IndexError, ValueError, TypeError):
                continue
    cases += [
        ["movedIds", ["//a/n/7?x=1", "//a/n/9?x=1"], {"/n/7": "/n/9"}],
        ["withIds", ["/n/7/e", {"/n/7": "/n/9"}], "/n/9/e"],
    ]
    nodes = [
        n
        for n in ast.parse(inspect.getsource(relations)).body
        if isinstance(n, ast.FunctionDef | ast.Assign | ast.AnnAssign)
    ]
    written = Statements().definitions([node for node in nodes if not ast.unparse(node).startswith("Texts")])
    (tmp_path / "relations.ts").write_text("import * as py from './python';\nlet $;\n" + "\n".join(written))
    (tmp_path / "python.ts").write_text((files("swarm.proof.typescript") / "python.ts").read_text())
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    (tmp_path / "all.spec.ts").write_text(
        "import { test } from '@playwright/test'; import * as fs from 'fs'; import * as all from './relations';"
        "test('all', () => fs.writeFileSync('got.json', JSON.stringify(JSON.parse(fs.readFileSync('cases.json'))"
        ".map(([name, given]) => { try { return all[name](...given) } catch (error) { return String(error) } }))));"
    )
    (tmp_path / "node_modules").symlink_to(npm_installed("@playwright/test@1.66"))
    ran = subprocess.run(["npx", "--no", "playwright", "test"], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    got = json.loads((tmp_path / "got.json").read_text())
    assert len(cases) > 5000
    assert {case[0]: (case, result) for case, result in zip(cases, got, strict=True) if case[2] != result} == {}
