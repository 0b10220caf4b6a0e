"""Marks a page with what the user's `hints` say of its fields and buttons."""

import re
from collections.abc import Sequence

from swarm.records.content import Input
from swarm.records.settings import Hint
from swarm.records.steps import Control, Page
from swarm.records.text import words


def with_hints(page: Page, hints: Sequence[Hint]) -> Page:
    for hint in hints:
        if not hint.page or re.search(hint.page, page.url, re.IGNORECASE):
            inputs = tuple(_with_value(field, hint) for field in page.inputs)
            controls = tuple(_as_button(page, control, hint) for control in page.controls)
            page = page.model_copy(update={"inputs": inputs, "controls": controls})
    return page


def _with_value(field: Input, hint: Hint) -> Input:
    names = {words(name) for name in (field.label, field.key, field.placeholder) if name}
    value = next((value for name, value in hint.fields.items() if words(name) in names), None)
    if value is None or field.widget == "file":
        return field
    if field.widget == "tick":
        value = () if "".join(value).lower() in ("", "false", "no", "off") else ("on",)
    options = {option.casefold(): option for option in field.options}
    return field.model_copy(update={"given": tuple(options.get(text.casefold(), text) for text in value if text)})


def _as_button(page: Page, control: Control, hint: Hint) -> Control:
    if not hint.button or control.is_field or control.name.casefold() != hint.button.casefold():
        return control
    # It may stand outside its form, as in a toolbar.
    forms = [
        each.form for each in page.controls if each.is_field and each.form and not (each.in_chrome or each.covered)
    ]
    form = control.form or max(forms, key=forms.count, default="")
    return control.model_copy(update={"hinted": True, "form": form, "submits": bool(form)})
