"""Values to try in those of a list's fields that no column is named after."""

import re
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote_plus

from swarm.appmodel import listings, relations
from swarm.appmodel.tracers import shapes_for
from swarm.lab.app import App
from swarm.lab.filters import filters_of, sort_fields
from swarm.lab.notebook import Seen
from swarm.lab.query_controls import is_half_of_a_pair, query_fields
from swarm.lexicon import says
from swarm.records.content import Input
from swarm.records.text import MARK, NO_MATCH, words

_FEWEST_CHOICES = 3
# Such a line may rightly ignore what is no number.
_A_BOUND = re.compile(r"\b(size|length|limit|min|max)")


class Probe(NamedTuple):
    key: str
    value: str
    label: str


async def probes_of(app: App) -> dict[str, list[Probe]]:
    """By the name of the field. Only a field that ignores all of its values is ignored."""
    listing, judged = app.lists.shown, {each.name for each in await filters_of(app, unfold=True)}
    rows, word = [row.text for row in listing.rows], listings.commonest_word(listing)
    await _to_the_form(app)
    known = [app.lists.search_box(), *app.lists.column_boxes(any_column=True).values(), *sort_fields(app)]
    probes, choices = dict[str, list[Probe]](), defaultdict[str, list[Probe]](list)
    for field in (f for f in query_fields(app.steps.page) if f not in known and f.name not in judged and _is_unset(f)):
        if is_half_of_a_pair(app.steps.page, field):
            continue
        takes_words = shapes_for(field)[0] in ("text", "word") and not _A_BOUND.search(words(field.key, field.label))
        if field.type == field.widget == "text" and takes_words and word:
            probes[field.name] = [Probe(field.key, text, text) for text in (NO_MATCH, word)]
        elif field.widget == "tick" and "=" in field.key:
            choices[words(field.key.partition("=")[0]).capitalize()].append(Probe(field.key, "on", field.name))
        elif field.widget == "select":
            choices[field.name] += [Probe(field.key, each, each) for each in field.options if each not in field.value]
    for name, offered in choices.items():
        # Other choices say how to search or to show the rows, and ranges may take in all of them.
        plain = [each for each in offered if not (re.search(r"\d", each.label) or MARK.search(each.label))]
        shown = [each for each in plain if relations.shows(rows, [each.label.strip("-– ")])]
        names_columns = sum(listings.column_named(listing.headers, each.label) is not None for each in plain) > 1
        is_a_filter = shown or says("filter", name, *(each.key for each in plain[:1]))
        if is_a_filter and len(plain) >= _FEWEST_CHOICES and not names_columns:
            probes[name] = list(dict.fromkeys([*shown[:2], *plain]))[:_FEWEST_CHOICES]
    return probes


async def rows_with(app: App, probe: Probe) -> Seen | None:
    """None unless the value was sent, and the app had nothing to say against it."""
    await filters_of(app, unfold=True)
    await _to_the_form(app)
    before = app.steps.page
    field = next((each for each in query_fields(app.steps.page) if each.key == probe.key), None)
    if not (field and await app.lists.choose(field, probe.value)):
        return None
    page = app.steps.page
    carrier = probe.value if field.widget == "text" else f"{field.key.partition('=')[0]}="
    was_sent = any(carrier in unquote_plus(url) for url in (page.url, *app.steps.addresses_asked()))
    objects = any(each.invalid for each in page.inputs) or set(page.messages) - set(before.messages)
    rows = await app.lists.rows()
    # An app may remember it.
    if any(each.key == field.key and each.value for each in page.inputs):
        await app.lists.choose(field, "".join(field.value[:1]))
    return rows if was_sent and not objects and page.status < 400 else None


async def _to_the_form(app: App) -> None:
    if app.lists.model.asked_by and len(query_fields(app.steps.page)) < 2:
        await app.steps.follow(app.lists.model.asked_by)


def _is_unset(field: Input) -> bool:
    return not field.value or (field.widget == "select" and says("all", field.text))
