"""Python's expressions in TypeScript. Where the two differ in meaning, they call `py`, which is in `python.ts`."""

import ast
import json
import re
from collections.abc import Sequence

from pydantic.alias_generators import to_camel


class Untranslatable(Exception):
    pass


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BUILTINS = _words(
    "abs all any bool enumerate float int len list map max min next pairwise range round set str sum zip"
)
_MODULES = _words("base64 html random re unicodedata str")
_METHODS = _words(
    "add append casefold clear count decode discard encode endswith get isascii join lower partition replace split "
    "splitlines start startswith strip translate update zfill"
)
# Playwright's properties in Python that are methods in TypeScript.
_GETTERS = _words(
    "content_frame context default_value error first headers last method ok page post_data post_data_buffer request "
    "resource_type status text type url viewport_size"
)
_AT_ONCE = _words("and_ as_element filter locator nth on once or_")
_RESERVED = _words("arguments case const default delete function let new py switch test this var")
_SPELLINGS = {"toHaveUrl": "toHaveURL", "newCdpSession": "newCDPSession"}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
_OVERLOADED = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.BitAnd: "both", ast.BitOr: "either"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_PATTERN_LITERAL = re.compile(r"(?![*])(?:\\.|\[[^\]\\]*\]|[^\\/\[])+")


def string(text: str) -> str:
    """Escapes what is not printable, and so cannot end a line or reorder what a reviewer reads."""
    escapes = {"'": "\\'", "\\": "\\\\"}
    return "'" + "".join(escapes.get(c, c) if c.isprintable() else json.dumps(c)[1:-1] for c in text) + "'"


def name_of(name: str) -> str:
    spelled = name if name.isupper() or "_" not in name.strip("_") else to_camel(name)
    return spelled + "_" * (spelled in _RESERVED)


def translated(node: ast.expr) -> str:
    """One step or assertion whose names all stand for text, with no `await` before it. It needs no `py`."""
    return Expressions(adds_texts=True).value(node).removeprefix("await ")


class Expressions:
    def __init__(self, adds_texts: bool = False) -> None:
        self._adds_texts = adds_texts
        # The functions whose calls must be awaited.
        self.waiting = {"settle"}
        self.awaits = 0

    def value(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value):
                return _constant(value)
            case ast.Name(name):
                return f"py.{name}" if name in _BUILTINS else name if self._adds_texts else name_of(name)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Call():
                return self._call(node)
            case ast.Subscript():
                return self._item(node)
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.UnaryOp(ast.USub(), operand):
                return f"-{self._operand(operand)}"
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return self.truth(node)
            case ast.BoolOp(operator, [first, *others]):
                rest = self.value(others[0] if len(others) == 1 else ast.BoolOp(operator, others))
                outcomes = f"$ : {rest}" if isinstance(operator, ast.Or) else f"{rest} : $"
                return f"(py.bool($ = {self.value(first)}) ? {outcomes})"
            case ast.IfExp(condition, chosen, otherwise):
                return f"({self.truth(condition)} ? {self.value(chosen)} : {self.value(otherwise)})"
            case ast.NamedExpr(name, assigned):
                return f"({self.value(name)} = {self.value(assigned)})"
            case ast.Lambda(arguments, body):
                before, result = self.awaits, self.value(body)
                is_async, self.awaits = self.awaits > before, before
                return f"{'async ' * is_async}({self.parameters(arguments)}) => {result}"
        return self._collection(node)

    def truth(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                inner = self.truth(operand)
                return f"!({inner})" if isinstance(operand, ast.Compare) else f"!{inner}"
            case ast.BoolOp(operator, operands):
                return f"({(' || ' if isinstance(operator, ast.Or) else ' && ').join(map(self.truth, operands))})"
            case ast.Compare(left, operators, rights):
                return " && ".join(map(self._comparison, [left, *rights], operators, rights))
        return f"py.bool({self.value(node)})"

    def parameters(self, arguments: ast.arguments) -> str:
        defaults = [f" = {self.value(each)}" for each in arguments.defaults]
        defaults[:0] = [""] * (len(arguments.args) - len(defaults))
        listed = [f"{name_of(each.arg)}: any{default}" for each, default in zip(arguments.args, defaults, strict=True)]
        return ", ".join(listed + ([f"...{name_of(arguments.vararg.arg)}: any[]"] if arguments.vararg else []))

    def awaited(self, call: str) -> str:
        self.awaits += 1
        return f"await {call}"

    def _operand(self, node: ast.expr) -> str:
        code = self.value(node)
        is_loose = code.startswith("await ") or isinstance(node, ast.BinOp | ast.Compare | ast.UnaryOp | ast.Lambda)
        return f"({code})" if is_loose else code

    def _attribute(self, node: ast.Attribute) -> str:
        match node:
            case ast.Attribute(ast.Name(module), name) if module in _MODULES:
                return f"py.{name}" if module == "str" else f"py.{module}.{name}"
            case ast.Attribute(ast.Name("popup"), "value"):
                return self.awaited("popup")
            case ast.Attribute(ast.Name("page"), "request"):
                return "page.request"
            case ast.Attribute(
                ast.Call(ast.Attribute(ast.Call(ast.Name("Axe")), "run"), [page], [options]), "response"
            ):
                return self.awaited(f"py.axe({self.value(page)}, {self.value(options.value)})")
        return f"{self._operand(node.value)}.{name_of(node.attr)}{'()' * (node.attr in _GETTERS)}"

    def _call(self, node: ast.Call) -> str:
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), "compile"), [pattern, *flags]):
                text, flag = str(pattern.value) if isinstance(pattern, ast.Constant) else "", "i" * bool(flags)
                is_literal = text.isprintable() and _PATTERN_LITERAL.fullmatch(text)
                return f"/{text}/{flag}" if is_literal else f"new RegExp({self.value(pattern)}, '{flag}')"
            case ast.Call(ast.Name("isinstance"), [subject, ast.Name("str")]):
                return f"(typeof {self._operand(subject)} === 'string')"
            case ast.Call(ast.Attribute(ast.Name(module))) if module in _MODULES:
                return f"{self.value(node.func)}({self.arguments(node)})"
            case ast.Call(ast.Attribute(owner, name)):
                return self._method(owner, name, node)
        call = f"{self.value(node.func)}({self.arguments(node)})"
        return self.awaited(call) if isinstance(node.func, ast.Name) and node.func.id in self.waiting else call

    def _method(self, owner: ast.expr, name: str, node: ast.Call) -> str:
        arguments = self.arguments(node)
        is_playwrights = (name == "count" and not node.args) or ast.unparse(owner) == "page.request"
        if name in _METHODS and not is_playwrights:
            return f"py.{name}({', '.join(filter(None, (self.value(owner), arguments)))})"
        if name.startswith("evaluate"):
            # A script in a string is not called in TypeScript, as it is in Python.
            script, *others = map(self.value, node.args)
            arguments = ", ".join([f"py.script({script})", *others])
        elif name == "select_option" and isinstance(labels := node.keywords[0].value, ast.List):
            options = ", ".join(f"{{ label: {self.value(label)} }}" for label in labels.elts)
            arguments = f"[{options}], {self._options(node.keywords[1:])}"
        elif name == "select_option" and node.keywords[0].arg == "value":
            arguments = f"{self.value(node.keywords[0].value)}, {self._options(node.keywords[1:])}"
        spelled = to_camel(name.removeprefix("not_").rstrip("_"))
        call = (
            f"{self._operand(owner)}.{'not.' * name.startswith('not_')}{_SPELLINGS.get(spelled, spelled)}({arguments})"
        )
        return call if name in _AT_ONCE or name.startswith("get_by_") else self.awaited(call)

    def arguments(self, node: ast.Call) -> str:
        return ", ".join([*map(self.value, node.args), *[self._options(node.keywords)] * bool(node.keywords)])

    def _options(self, keywords: Sequence[ast.keyword]) -> str:
        return "{ " + ", ".join(f"{to_camel(each.arg or '')}: {self.value(each.value)}" for each in keywords) + " }"

    def _item(self, node: ast.Subscript) -> str:
        match node:
            case ast.Subscript(ast.Attribute(ast.Name("os"), "environ"), name):
                return f"py.environ({self.value(name)})"
            case ast.Subscript(ast.Subscript(ast.Attribute(ast.Name("playwright"), "devices"), name)):
                return f"devices[{self.value(name)}].userAgent"
            case ast.Subscript(owner, ast.Slice(lower, upper, step)):
                bounds = (self.value(each) if each else "null" for each in (lower, upper, step))
                return f"py.slice({self.value(owner)}, {', '.join(bounds)})"
        if isinstance(node.slice, ast.Constant) or isinstance(node.ctx, ast.Store):
            return f"{self._operand(node.value)}[{self.value(node.slice)}]"
        return f"py.at({self.value(node.value)}, {self.value(node.slice)})"

    def _arithmetic(self, node: ast.BinOp) -> str:
        kind, sides = type(node.op), (node.left, node.right)
        if kind is ast.Add and (self._adds_texts or _is_text(node)):
            return " + ".join(
                self.value(each) if _is_text(each) or self._adds_texts else self._operand(each) for each in sides
            )
        if kind is ast.FloorDiv:
            return f"Math.floor({self._operand(node.left)} / {self._operand(node.right)})"
        if kind in _OVERLOADED and (kind is ast.Mult or not any(isinstance(each, ast.Constant) for each in sides)):
            return f"py.{_OVERLOADED[kind]}({', '.join(map(self.value, sides))})"
        if kind not in _OPERATORS:
            raise Untranslatable(ast.unparse(node))
        return f" {_OPERATORS[kind]} ".join(map(self._operand, sides))

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> str:
        negation = "!" * isinstance(operator, ast.NotIn | ast.NotEq | ast.IsNot)
        literals = [each.value for each in (left, right) if isinstance(each, ast.Constant)]
        if isinstance(operator, ast.In | ast.NotIn):
            return f"{negation}py.has({self.value(right)}, {self.value(left)})"
        if sign := _ORDERS.get(type(operator)):
            if literals:
                return f"{self._operand(left)} {sign} {self._operand(right)}"
            return f"py.compare({self.value(left)}, {self.value(right)}) {sign} 0"
        if literals or isinstance(operator, ast.Is | ast.IsNot):
            # What Python has as None may be null or undefined.
            sign = (negation or "=") + ("=" if None in literals else "==")
            return f"{self._operand(left)} {sign} {self._operand(right)}"
        return f"{negation}py.equal({self.value(left)}, {self.value(right)})"

    def _collection(self, node: ast.expr) -> str:
        match node:
            case ast.List(items) | ast.Tuple(items):
                return f"[{', '.join(map(self.value, items))}]"
            case ast.Starred(items):
                return f"...{self._operand(items)}"
            case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
                pairs = (
                    f"{self.value(key)}: {self.value(value)}" for key, value in zip(keys, values, strict=True) if key
                )
                return f"{{ {', '.join(pairs)} }}"
            case ast.JoinedStr(parts):
                return f"({' + '.join(map(self.value, parts))})"
            case ast.FormattedValue(inner, -1, None):
                return f"py.str({self.value(inner)})"
            case ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops)
            case ast.ListComp(item, loops):
                return f"[...{self._comprehension(item, loops)}]"
            case ast.SetComp(item, loops):
                return f"py.set({self._comprehension(item, loops)})"
            case ast.DictComp(key, value, loops):
                return f"Object.fromEntries({self._comprehension(ast.Tuple([key, value]), loops)})"
        raise Untranslatable(ast.unparse(node))

    def _comprehension(self, item: ast.expr, loops: Sequence[ast.comprehension]) -> str:
        before, heads = self.awaits, []
        for loop in loops:
            heads.append(f"for (const {self.value(loop.target)} of py.list({self.value(loop.iter)}))")
            heads += [f"if ({self.truth(condition)})" for condition in loop.ifs]
        generator = f"function* () {{ {' '.join(heads)} yield {self.value(item)} }}"
        return f"(await py.gathered(async {generator}))" if self.awaits > before else f"({generator})()"


def _is_text(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, str)
        case ast.BinOp(left, ast.Add(), right):
            return _is_text(left) or _is_text(right)
    return False


def _constant(value: object) -> str:
    if isinstance(value, bytes):
        return f"Buffer.from('{value.hex()}', 'hex')"
    return string(value) if isinstance(value, str) else json.dumps(value)
