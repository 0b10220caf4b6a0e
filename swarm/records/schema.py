"""JSON Schemas of the files that users write, for their editors."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from swarm.records.model import Endpoint
from swarm.records.persona import Persona
from swarm.records.settings import Settings
from swarm.records.triage import rule_names
from swarm.records.userfiles import AnyCase, CommaSeparated, OneOrMany

_TEXT = {"type": "string"}


class _AsWritten(GenerateJsonSchema):
    """Also takes the short forms that swarm reads: one item for a list, and a name or a value for a mapping."""

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        full, function = super().function_before_schema(schema), schema["function"]["function"]
        if function is OneOrMany.func:
            return {"anyOf": [full, full.get("items", _TEXT)]}
        if function is CommaSeparated.func:
            return {"anyOf": [full, _TEXT]}
        is_a_records_own = isinstance(getattr(function, "__self__", None), type) and "properties" in full
        return full if function is AnyCase.func or is_a_records_own else {"anyOf": [full, _TEXT]}

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        """swarm reads `build: 7` and `Express: true` as text."""
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        full = super().model_schema(schema)
        return {"anyOf": [full, _TEXT]} if issubclass(schema["cls"], Endpoint) else full

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def settings_schema() -> dict[str, Any]:
    schema = Settings.model_json_schema(schema_generator=_AsWritten)
    checks = schema["properties"]["checks"]
    # Editors read `off` as a word, and YAML 1.1 as false.
    checks["additionalProperties"]["anyOf"].append({"const": False})
    checks["propertyNames"] = {"enum": list(rule_names())}
    return {"$schema": _AsWritten.schema_dialect, **schema, "title": "swarm.yaml"}


def persona_schema() -> dict[str, Any]:
    persona = Persona.model_json_schema(schema_generator=_AsWritten)
    one = {"$ref": "#/$defs/Persona"}
    several = {"type": "array", "items": one}
    named = {"type": "object", "properties": {"personas": several}, "required": ["personas"]}
    definitions = persona.pop("$defs") | {"Persona": persona}
    return {
        "$schema": _AsWritten.schema_dialect,
        "title": "A persona file",
        "$defs": definitions,
        "anyOf": [one, several, named],
    }
