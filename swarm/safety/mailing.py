"""Buttons that send a mail which a form has composed. It would reach real people, and cannot be taken back."""

from swarm.lexicon import says
from swarm.records.steps import Control, Page

MAILS = "would send a mail"


def sends_a_mail(page: Page, control: Control) -> bool:
    """Its form has a line for copies or for replies. A button that only saves leaves a draft."""
    if control.is_field or control.href or not control.form:
        return False
    if not any(field.form == control.form and says("mail_header", field.key, field.label) for field in page.inputs):
        return False
    return says("send", control.name) or (control.submits and not says("store", control.name))
