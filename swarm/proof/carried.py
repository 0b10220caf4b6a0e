"""The source that an exported test carries, so that it judges by the very code that the experiment did."""

import ast
import functools
import inspect
from collections.abc import Iterable
from importlib.resources import files

from swarm.appmodel import relations
from swarm.records import totp


@functools.cache
def _definitions(source: str) -> dict[str, tuple[str, set[str]]]:
    """The source of each name in a module, and the names that it uses."""
    found = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            # A test has no use for @check.
            node.decorator_list = []
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                found[name] = (ast.get_source_segment(source, node) or "", used)
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                bound = (each.asname or each.name.partition(".")[0] for each in names)
                found |= dict.fromkeys(bound, (ast.get_source_segment(source, node) or "", used))
    return found


def relations_source(names: Iterable[str], module: str = "") -> tuple[list[str], str]:
    """The imports and the definitions that these functions need. `module` is their source, if they are not ours."""
    known = _definitions(module or inspect.getsource(relations))
    needed = set(names) & known.keys()
    while more := {used for name in needed for used in known[name][1] if used in known} - needed:
        needed |= more
    pieces = list(dict.fromkeys(source for name, (source, _) in known.items() if name in needed))
    imports = [piece for piece in pieces if piece.startswith(("import ", "from "))]
    return imports, "\n\n\n".join(piece for piece in pieces if piece not in imports)


def reading_script() -> str:
    return (files("swarm.browser") / "reading.js").read_text("utf-8").partition("\n")[2]


def repeating_script() -> str:
    return (files("swarm.browser") / "repeating.js").read_text("utf-8").partition("\n")[2]


def totp_source() -> str:
    return inspect.getsource(totp).partition("\n")[2]
