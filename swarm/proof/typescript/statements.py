"""Python's statements and functions in TypeScript."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from swarm.proof.typescript.expressions import Expressions, Untranslatable, name_of


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


class Statements(Expressions):
    def definitions(self, nodes: Sequence[ast.stmt]) -> list[str]:
        """Each function or constant, exported. They may call each other in any order."""
        known = 0
        while known < len(self.waiting):
            known = len(self.waiting)
            written = ["export " + "\n".join(self._definition(node)) for node in nodes]
        return written

    def body(self, function: ast.FunctionDef) -> list[str]:
        given = {each.arg for each in function.args.args}
        names = dict.fromkeys(name for name in _assigned_in(function) if name not in given)
        declared = [f"let {', '.join(f'{name_of(name)}: any' for name in names)};"] * bool(names)
        return indented(declared) + self._block(function.body)

    def _definition(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Assign([name], value) | ast.AnnAssign(name, _, ast.expr() as value):
                return [f"const {self.value(name)} = {self.value(value)};"]
        return self._lines(node)

    def _block(self, nodes: Iterable[ast.stmt]) -> list[str]:
        return indented(line for node in nodes for line in self._lines(node))

    def _lines(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Expr(ast.Constant(str(docstring))):
                return [f"// {line.strip()}" for line in docstring.splitlines()]
            case ast.FunctionDef():
                return self._function(node)
            case ast.If(condition, body, otherwise):
                rest = ["} else {", *self._block(otherwise)] if otherwise else []
                return [f"if ({self.truth(condition)}) {{", *self._block(body), *rest, "}"]
            case ast.For(target, items, body, []):
                return [f"for ({self.value(target)} of py.list({self.value(items)})) {{", *self._block(body), "}"]
            case ast.While(condition, body, []):
                return [f"while ({self.truth(condition)}) {{", *self._block(body), "}"]
            case ast.With([ast.withitem(ast.Call(ast.Attribute(page, "expect_popup")), ast.Name(name))], body):
                steps = [line for each in body for line in self._lines(each)]
                return [f"{name} = {self.value(page)}.waitForEvent('popup');", *steps]
            case ast.With([ast.withitem(ast.Call(ast.Name(manager)) as call, ast.Name(name))], body):
                opening = self.awaited(f"{name_of(manager)}({self.arguments(call)}, async (given: any) => {{")
                return [opening, f"  {name_of(name)} = given;", *self._block(body), "});"]
        return [f"{self._line(node)};"]

    def _line(self, node: ast.stmt) -> str:
        match node:
            case ast.Expr(ast.Yield(ast.expr() as given)):
                return self.awaited(f"inside({self.value(given)})")
            case ast.Expr(value):
                return self.value(value)
            case ast.Assign([target], value):
                code = self.value(value)
                if code.startswith("async ") and isinstance(target, ast.Name):
                    self.waiting.add(target.id)
                return f"{self.value(target)} = {code}"
            case ast.AugAssign(ast.Name() as target, operator, value):
                return f"{self.value(target)} = {self.value(ast.BinOp(target, operator, value))}"
            case ast.Assert(condition, message):
                said = [self.truth(condition), *([self.value(message)] if message else [])]
                return f"expect({', '.join(said)}).toBe(true)"
            case ast.Delete([ast.Subscript(owner, place)]):
                return f"{self.value(owner)}.splice({self.value(place)}, 1)"
            case ast.Return(value):
                return f"return {self.value(value)}" if value else "return"
            case ast.Break():
                return "break"
        raise Untranslatable(ast.unparse(node))

    def _function(self, node: ast.FunctionDef) -> list[str]:
        before, body = self.awaits, self.body(node)
        is_async, self.awaits = self.awaits > before, before
        if is_async:
            self.waiting.add(node.name)
        # What a `with` holds becomes its last argument.
        is_a_manager = any("contextmanager" in ast.unparse(each) for each in node.decorator_list)
        parameters = self.parameters(node.args) + ", inside: any" * is_a_manager
        return [f"{'async ' * is_async}function {name_of(node.name)}({parameters}) {{", *body, "}"]


def _assigned_in(node: ast.AST) -> Iterator[str]:
    """A comprehension's own names, and an inner function's, stay with those."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef) or (isinstance(node, ast.comprehension) and child is node.target):
            continue
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        yield from _assigned_in(child)
