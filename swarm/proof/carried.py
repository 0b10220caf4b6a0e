"""The source that an exported test carries, so that it judges by the very code that the experiment did."""

import ast
import functools
import inspect
from collections.abc import Iterable
from importlib.resources import files

from swarm.appmodel import relations


@functools.cache
def _definitions() -> dict[str, tuple[str, set[str]]]:
    """The source of each name in `relations`, and the names that it uses."""
    source, found = inspect.getsource(relations), {}
    for node in ast.parse(source).body:
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                found[name] = (ast.get_source_segment(source, node) or "", used)
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                found |= {each.name: (ast.get_source_segment(source, node) or "", used) for each in names}
    return found


def relations_source(names: Iterable[str]) -> tuple[list[str], str]:
    """The imports and the definitions that these functions need."""
    needed, known = set(names), _definitions()
    while more := {used for name in needed for used in known[name][1] if used in known} - needed:
        needed |= more
    pieces = list(dict.fromkeys(source for name, (source, _) in known.items() if name in needed))
    imports = [piece for piece in pieces if piece.startswith(("import ", "from "))]
    return imports, "\n\n\n".join(piece for piece in pieces if piece not in imports)


def reading_script() -> str:
    return (files("swarm.browser") / "reading.js").read_text("utf-8").partition("\n")[2]
