"""Fields that rename what the app's addresses are made of, as a table, a folder or a slug.

Every link to it would break, and the form that could put the name back moves with it.
"""

import re
from urllib.parse import unquote_plus

from swarm.lexicon import says
from swarm.records.steps import Page
from swarm.records.text import MARK
from swarm.records.urls import record_in, short_url
from swarm.safety.account import Field

RENAMES = "would rename something that the app's addresses name"
_FIELDS_OF_A_RENAME = 2


def renames_a_place(page: Page, field: Field, form_ref: str) -> bool:
    form = page.form(form_ref)
    if not (form and form.method == "POST" and field.is_text) or MARK.search(field.value):
        return False
    address = short_url(page.url)
    named = {unquote_plus(part) for part in re.split(r"[/#]|[?&][^=&]*=", address)}
    if field.value in named and re.search(r"[^\W\d]", field.value):
        return not any(says(concept, *field.purpose) for concept in ("search", "filter"))
    buttons = [control for control in page.controls if control.form == form_ref and control.submits]
    is_a_rename = says("rename", address, *(button.name for button in buttons))
    # A row, or a record with a number, keeps its address whatever it is called.
    in_rows = {ref for each in page.listings if each.rows[1:] for ref in each.controls}
    is_numbered = record_in(page.url).isdecimal() or any(each.in_dialog or each.ref in in_rows for each in buttons)
    is_ours = not field.value and MARK.search(f"{address} {page.subject}")
    lines = sum(each.is_text for each in page.fields(form_ref))
    return is_a_rename and lines <= _FIELDS_OF_A_RENAME and not (is_numbered or is_ours)
