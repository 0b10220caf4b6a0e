"""An OpenAPI description and the documents that it refers to, joined so that nothing is left to fetch."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urldefrag, urljoin

import yaml

MAX_DESCRIPTION_BYTES = 16 * 1024 * 1024
MAX_DOCUMENTS = 500
_MAX_DEPTH = 150
_MAX_VALUES = 2_000_000
_JOINED = "x-swarm-documents"
# Each of these makes a library fetch a URL, or read references against another one.
_FETCHING = frozenset({"$id", "$schema", "$dynamicRef", "externalValue", "operationRef", "jsonSchemaDialect"})


class Unreadable(ValueError):
    """The message completes a sentence that begins with the document's name."""


class _Loader(yaml.CSafeLoader):
    """OpenAPI is YAML 1.2, in which `no`, `2030-01-01`, `007` and `10:30` are not what YAML 1.1 makes of them."""


_Loader.yaml_implicit_resolvers = {}
for _tag, _pattern in {
    "bool": "true|True|TRUE|false|False|FALSE",
    "null": "~|null|Null|NULL|",
    "int": "[-+]?(0|[1-9][0-9]*)",
    "float": r"[-+]?([0-9]*\.[0-9]+([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"({_pattern})$"), None)


def parsed(content: bytes) -> Any:
    if len(content) > MAX_DESCRIPTION_BYTES:
        raise Unreadable(f"is larger than the limit of {MAX_DESCRIPTION_BYTES >> 20} MiB")
    try:
        return json.loads(content)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    except ValueError:
        pass
    try:
        depth = 0
        # The C loader would overflow its stack.
        for event in yaml.parse(content, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise Unreadable("is nested too deeply")
        return yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Unreadable(f"is neither JSON nor YAML{line} ({error.problem})") from None
    except yaml.YAMLError:
        raise Unreadable("is not UTF-8 text") from None


class Description:
    """Whoever holds it adds what is `wanted`, as far as that is theirs to read."""

    def __init__(self, address: str, content: bytes) -> None:
        root = parsed(content)
        if not (isinstance(root, dict) and root.keys() & {"openapi", "swagger"}):
            raise Unreadable("is not an OpenAPI description: it has no `openapi` or `swagger` key")
        if not (isinstance(root.get("paths"), dict) and root["paths"]):
            raise Unreadable("describes no paths")
        self.address = address
        self._numbers = {address: 0}
        self._values = 0
        self._documents = {address: self._localised(root, address, 0)}

    @property
    def wanted(self) -> list[str]:
        return [address for address in self._numbers if address not in self._documents]

    def add(self, address: str, content: bytes | None) -> None:
        """With None it stays out, and so do the operations that need it."""
        self._documents[address] = {} if content is None else self._localised(parsed(content), address, 0)

    def whole(self) -> dict[str, Any]:
        root, *_ = self._documents.values()
        others = {str(number): self._documents.get(address, {}) for address, number in self._numbers.items() if number}
        # Unquoted, `swagger: 2.0` is a number, and `openapi: 3.0` lacks its last part.
        version = {key: str(root[key]) for key in ("openapi", "swagger") if key in root}
        if re.fullmatch(r"3\.\d", version.get("openapi", "")):
            version["openapi"] += ".0"
        return {**root, **version, _JOINED: others}

    def _localised(self, node: Any, base: str, depth: int) -> Any:
        self._values += 1
        if depth > _MAX_DEPTH or self._values > _MAX_VALUES:
            raise Unreadable("is nested too deeply" if depth > _MAX_DEPTH else f"has over {_MAX_VALUES:,} values")
        if isinstance(node, list):
            return [self._localised(item, base, depth + 1) for item in node]
        if not isinstance(node, dict):
            return node if isinstance(node, int | float | None) else str(node)
        kept = {
            str(key): self._localised(value, base, depth + 1)
            for key, value in node.items()
            if not (key in _FETCHING and isinstance(value, str))
        }
        if isinstance(kept.get("$ref"), str):
            kept["$ref"] = self._local(kept["$ref"], base)
        if "propertyName" in kept and isinstance(mapping := kept.get("mapping"), Mapping):
            kept["mapping"] = {
                name: self._local(to, base) if re.search(r"[/#:]|\.(ya?ml|json)$", str(to)) else to
                for name, to in mapping.items()
            }
        return kept

    def _local(self, reference: str, base: str) -> str:
        try:
            address, fragment = urldefrag(urljoin(base, reference))
        except ValueError:
            raise Unreadable("has a $ref that is no URL") from None
        number = self._numbers.setdefault(address, len(self._numbers))
        if number > MAX_DOCUMENTS:
            raise Unreadable(f"refers to more than {MAX_DOCUMENTS} documents. Bundle it into one file first")
        return f"#/{_JOINED}/{number}{fragment}" if number else f"#{fragment}"
