"""The forms that the app never accepted, each with the hint that would help."""

import re
from typing import NamedTuple

import yaml

from swarm.findings.ledger import Ledger
from swarm.records.appmodel import FormModel

_MOST_FIELDS = 5


class RefusedForm(NamedTuple):
    name: str
    message: str
    # For swarm.yaml, with the values left to fill in.
    hint: str


def refused_forms(ledger: Ledger) -> list[RefusedForm]:
    return [
        RefusedForm(f"{collection.name}, {kind} form", form.refusal, _hint_for(form))
        for collection in (ledger.app.collections if ledger.app else ())
        for kind, form in (("create", collection.create), ("edit", collection.edit))
        if form and form.refusal and not form.accepted
    ]


def _hint_for(form: FormModel) -> str:
    """It names the fields that the app's message names, or else those that are required."""
    named = [field for field in form.fields if field.label and field.label.casefold() in form.refusal.casefold()]
    suspects = named or [field for field in form.fields if field.required] or list(form.fields)
    hint = {
        "page": "[^/]+".join(map(re.escape, form.route.split(":id"))),
        "fields": {field.label or field.key: "a value that it accepts" for field in suspects[:_MOST_FIELDS]},
    }
    return yaml.safe_dump({"hints": [hint]}, sort_keys=False, allow_unicode=True)
