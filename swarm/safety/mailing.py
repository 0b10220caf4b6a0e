"""Buttons that send a mail which a form has composed. It would reach real people, and cannot be taken back."""

import re
from urllib.parse import urlsplit

from swarm.lexicon import says
from swarm.records.steps import Control, Page
from swarm.records.text import words

MAILS = "would send a mail"
_RECIPIENTS = re.compile(r"^to\b|\brecipients?\b")


def sends_a_mail(page: Page, control: Control) -> bool:
    """Its form has a line for copies or for replies, or goes to many. A button that only saves leaves a draft."""
    if control.is_field or control.href or not control.form:
        return False
    fields = [field for field in page.inputs if field.form == control.form]
    goes_to_many = any(field.multiple and _RECIPIENTS.search(words(field.key)) for field in fields)
    if not any(says("mail_header", field.key, field.label) for field in fields):
        return says("send", control.name) and (goes_to_many or says("broadcast", urlsplit(page.url).path))
    return says("send", control.name) or (control.submits and not says("store", control.name))
