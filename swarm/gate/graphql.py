"""Telling a GraphQL query from a mutation."""

import functools
import re
from typing import Any, Literal, NamedTuple

_OPENS_A_DOCUMENT = re.compile(r"(?:\s|#[^\n]*\n)*+(\{|(query|mutation|subscription|fragment)\b)")


class Operation(NamedTuple):
    # A persisted operation comes without its text, so only the server knows which kind it is.
    kind: Literal["query", "mutation", "persisted"]
    name: str
    # What it asks of the schema's root, whatever the aliases.
    fields: tuple[str, ...] = ()


def operations_in(sent: Any) -> list[Operation]:
    """Of a request's parameters, or a batch of them. Empty unless all of it is GraphQL."""
    batch = [_operation(each) for each in (sent if isinstance(sent, list) else [sent])]
    return [] if None in batch else [operation for operation in batch if operation]


def _operation(sent: Any) -> Operation | None:
    if not isinstance(sent, dict):
        return None
    text, name = sent.get("query"), sent.get("operationName")
    name = name if isinstance(name, str) else ""
    if isinstance(text, str) and _OPENS_A_DOCUMENT.match(text):
        # A record may well have a field called `query`, as a saved search does.
        is_envelope = set(sent) <= {"query", "operationName", "variables", "extensions", "id", "name"}
        return _parsed(text, name) if is_envelope else None
    persisted = "persistedQuery" in str(sent.get("extensions")) or {"documentId", "doc_id"} & set(sent)
    return Operation("persisted", name) if persisted and not text and (name or "variables" in sent) else None


@functools.lru_cache(maxsize=256)
def _parsed(text: str, name: str) -> Operation | None:
    # Slow to import, and most apps never need it.
    import graphql

    try:
        definitions = graphql.parse(text, no_location=True).definitions
    except (graphql.GraphQLError, RecursionError):
        return None
    every = [each for each in definitions if isinstance(each, graphql.OperationDefinitionNode)]
    chosen = [each for each in every if each.name and each.name.value == name] or every
    if not chosen:
        return None
    fragments = {each.name.value: each for each in definitions if isinstance(each, graphql.FragmentDefinitionNode)}
    fields, waiting = [], [selection for each in chosen for selection in each.selection_set.selections]
    while waiting:
        selection = waiting.pop(0)
        if isinstance(selection, graphql.FieldNode):
            fields.append(selection.name.value)
        elif isinstance(selection, graphql.InlineFragmentNode):
            waiting += selection.selection_set.selections
        elif isinstance(selection, graphql.FragmentSpreadNode) and selection.name.value in fragments:
            waiting += fragments.pop(selection.name.value).selection_set.selections
    mutates = any(each.operation == graphql.OperationType.MUTATION for each in chosen)
    name = name or (chosen[0].name.value if chosen[0].name else fields[0] if fields else "")
    return Operation("mutation" if mutates else "query", name, tuple(fields))
