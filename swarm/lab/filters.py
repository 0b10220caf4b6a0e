"""Finds a list's filters, and applies them."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from urllib.parse import unquote_plus

from swarm.appmodel import listings, relations
from swarm.appmodel.listings import BLANK
from swarm.appmodel.opposites import rules_out
from swarm.appmodel.routes import is_a_view_of, query_of
from swarm.appmodel.tracers import shapes_for
from swarm.lab.app import App
from swarm.lab.lists import has_asked_the_server
from swarm.lab.notebook import quoted
from swarm.lab.query_controls import is_half_of_a_pair, query_fields
from swarm.lab.stepper import css
from swarm.lexicon import says
from swarm.records.actions import Action
from swarm.records.content import Input, Link, Listing
from swarm.records.text import is_our_doing
from swarm.records.urls import record_in, route_of, short_url


@dataclass
class Filter:
    """One choice of one filter, whose words a column shows."""

    app: App
    name: str
    column: int
    option: str
    source: Input | Link
    second: "Filter | None" = None
    has_namesakes: bool = False

    @property
    def is_field(self) -> bool:
        return isinstance(self.source, Input)

    @property
    def may_span_two_fields(self) -> bool:
        """Its words were typed and found nothing. A cell may join two fields, as a first and a last name."""
        is_typed = isinstance(self.source, Input) and self.source.widget == "text"
        return is_typed and " " in self.option and not self.app.lists.shown.rows

    async def apply(self) -> bool:
        if isinstance(self.source, Input):
            before, record = await self.app.lists.rows(), record_in(self.app.steps.page.url)
            reacted = await self.app.lists.choose(self.source, self.option)
            # A line that takes a record's code may open that record.
            reacted &= bool(self.app.lists.shown.rows) or record_in(self.app.steps.page.url) == record
            # A line may only suggest choices, and then what is typed is never sent.
            is_heard = self._was_sent() or (await self.app.lists.rows()).texts != before.texts
            return reacted and (self.source.widget != "text" or is_heard)
        ending = short_url(self.source.href).rpartition("?")[2].rpartition("&")[2]
        target = css(f"a[href$={json.dumps(ending)}]:has-text({json.dumps(self.source.name, ensure_ascii=False)})", 0)
        lists, headers = self.app.lists, self.app.lists.shown.headers
        has_changed = await lists.changed_by(
            Action(kind="follow", target=target, label=f'"{self.source.name}"', ours="read")
        )
        # Under a query router, it may have led to another page.
        is_the_list = lists.shown.headers == headers and bool(lists.shown.rows or not (await lists.rows()).texts)
        return bool(has_changed) and is_the_list

    async def apply_and_see_it_sent(self) -> bool:
        """A choice beside the list may only say how to match another field, or what a button would do."""
        url = self.app.steps.page.url
        has_applied, page = await self.apply(), self.app.steps.page
        is_for_another = isinstance(self.source, Input) and is_half_of_a_pair(page, self.source)
        has_asked = page.url != url or has_asked_the_server(self.app.steps.latest)
        return has_applied and has_asked and page.status < 400 and not is_for_another

    def _was_sent(self) -> bool:
        step = self.app.steps.latest
        # What a button sends by POST is not seen.
        is_posted = step.action.kind == "click" and any(r.by_script and r.method == "POST" for r in step.replies)
        is_posted &= isinstance(self.source, Input) and shapes_for(self.source)[0] != "choice"
        is_posted |= isinstance(self.source, Input) and "[name=" in self.source.css and step.wrote and bool(step.loaded)
        return is_posted or any(self.option in unquote_plus(url) for url in self.app.steps.addresses_asked())

    def is_chosen(self) -> bool:
        return any(
            isinstance(self.source, Input) and f.key == self.source.key and self.option in f.value
            for f in self.app.steps.page.inputs
        )

    async def lift(self) -> None:
        """An app may remember it."""
        is_as_it_came = isinstance(self.source, Input) and self.option in self.source.value
        if (
            isinstance(self.source, Input)
            and self.is_chosen()
            and not is_as_it_came
            and not self.app.steps.latest.loaded
        ):
            await self.app.lists.choose(self.source, "".join(self.source.value[:1]))


def _values_in(cell: str) -> set[str]:
    """A row may have several, as of tags."""
    return set() if is_our_doing(cell) else {cell.casefold(), *cell.casefold().split(", ")}


def sort_fields(app: App) -> list[Input]:
    headers = app.lists.shown.headers

    def sorts(field: Input) -> bool:
        named = sum(listings.column_named(headers, option) is not None for option in field.options)
        return says("sort", field.key, field.label, field.hints) or (
            named > 2 and not says("filter", field.key, field.label, field.hints) and not says("search", field.key)
        )

    return [field for field in query_fields(app.steps.page) if field.widget == "select" and sorts(field)]


def _offers(app: App) -> dict[str, list[tuple[str, Input | Link]]]:
    """For each field or parameter that may filter the list, its choices."""
    listing, page = app.lists.last_shown, app.steps.page
    offers: dict[str, list[tuple[str, Input | Link]]] = {
        field.name: [(option, field) for option in field.options if option not in field.value]
        for field in query_fields(app.steps.page)
        if field.widget in ("select", "radio") and field not in sort_fields(app)
    }
    for field in (each for each in query_fields(app.steps.page) if each.widget == "combobox"):
        # Its options show only once it is open, so the column of its name says what to ask for.
        if (at := listings.column_named(listing.headers, field.label)) is not None:
            offers[field.name] = [
                (cell, field) for cell in set(listings.column_of(listing, at)) if cell not in field.value
            ]
    for at, field in app.lists.column_boxes().items():
        # What is typed may be matched as a part, at the start or as a whole.
        cells = (
            cell for cell in listings.column_of(listing, at) if 0 < len(cell) < 40 and not cell.endswith(("…", "..."))
        )
        offers[listing.headers[at]] = [(cell, field) for cell in dict.fromkeys(cells) if not BLANK.fullmatch(cell)]
    for link in page.links:
        added = set(query_of(link.href)) - set(query_of(page.url))
        if (
            listings.stands_beside(page, listing, link)
            and len(added) == 1
            and route_of(link.href) == route_of(page.url)
            and is_a_view_of(link.href, page.url)
            and not (link.name.isdecimal() or BLANK.fullmatch(link.name))
        ):
            offers.setdefault(added.pop()[0], []).append((re.sub(r"\s*\(?\d+\)?$", "", link.name), link))
    return {name: _without_counts(options) for name, options in offers.items()}


def _without_counts(options: list[tuple[str, Input | Link]]) -> list[tuple[str, Input | Link]]:
    """Tabs such as "3 Open" and "0 Closed" begin with a count, where "4 stars" and "5 stars" begin with a value."""
    bare = [(re.sub(r"^\d+\s+", "", text) if isinstance(by, Link) else text, by) for text, by in options]
    return bare if len({text for text, _ in bare}) == len({text for text, _ in options}) else options


async def opposite_choices(app: App) -> list[tuple[Filter, Filter]]:
    """Of each filter that is named after a column which does not show its words, as one of icons does not."""
    listing, pairs = app.lists.shown, []
    spelled_out = {each.column for each in await filters_of(app, unfold=True)}
    for name, options in _offers(app).items():
        codes = [name, name.partition("__")[0], *(source.key for _, source in options if isinstance(source, Input))]
        column = listings.column_named(listing.headers, *codes)
        # Ranges, such as "the last 7 days", may take each other in.
        plain = [(text, source) for text, source in options if not (re.search(r"\d", text) or says("all", text))]
        if (
            column is None
            or column in (*spelled_out, *app.lists.column_boxes(any_column=True))
            or not 2 <= len(plain) <= 3
            or len(plain) < len(options) - 1
        ):
            continue
        # Beside a column of many values, the choices say how to match a text.
        cells = set(listings.column_of(listing, column))
        if len(cells) <= min(len(plain) + 1, len(listing.rows) // 2) and not any(map(relations.days, cells)):
            one, other = (Filter(app, listing.headers[column], column, *choice) for choice in plain[-2:])
            pairs.append((one, other))
    return pairs


async def exclusive_choices(app: App) -> list[tuple[Filter, Filter]]:
    """Those that no row can have both of, by their words: "Paid" and "Unpaid", "Yes" and "No"."""
    await filters_of(app, unfold=True)
    pairs = []
    for name, options in _offers(app).items():
        fields = {source.key: source for _, source in options if isinstance(source, Input) and source.options}
        # The list may open with one of them chosen.
        choices = [*options, *((field.text, field) for field in fields.values() if field.value)]
        chosen = (each for each in choices if isinstance(each[1], Link) or each[1].options)
        pair = next((each for each in permutations(chosen, 2) if rules_out(each[0][0], each[1][0])), None)
        if pair:
            pairs.append((Filter(app, name, 0, *pair[0]), Filter(app, name, 0, *pair[1])))
    return pairs


async def filters_of(app: App, unfold: bool = False) -> list[Filter]:
    listing, page = app.lists.last_shown, app.steps.page
    width = max((len(row.cells) for row in listing.rows), default=0)
    columns = [
        Counter(value for cell in listings.column_of(listing, at) for value in _values_in(cell)) for at in range(width)
    ]
    found, offers, model = [], _offers(app), app.lists.model
    names = tuple(dict.fromkeys((*model.filters, *offers)))[:8]
    app.notebook.learn(listing=model.but(filters=names, offers_orders=model.offers_orders or bool(sort_fields(app))))
    for name, options in offers.items():
        shown = [sum(counts[option.casefold()] for option, _ in options if option) for counts in columns]
        column = max(
            range(width), key=lambda at: shown[at] + (listings.column_named(listing.headers, name) == at), default=None
        )
        # Any column may hold small numbers, and so may a choice of how to lay the rows out.
        is_telling = listings.column_named(listing.headers, name) == column or not all(
            o.isdecimal() for o, _ in options
        )
        if column is None or not is_telling or 2 * shown[column] <= len(listing.rows) * 0.6:
            continue
        # What every row says, beside a link of that name, is the row's own button.
        if len(columns[column]) > 1 or isinstance(options[0][1], Input):
            # A value that some rows have and some have not, and the most of them.
            option, source = max(
                options,
                key=lambda each: (
                    columns[column][each[0].casefold()] % max(len(listing.rows), 2)
                    or 0.5 * bool(columns[column][each[0].casefold()])
                ),
            )
            label = listing.headers[column] if isinstance(source, Link) and column < len(listing.headers) else name
            others = [each for each in options if each[0] != option and columns[column][each[0].casefold()]]
            # Of two values, the app may get either wrong.
            second = Filter(app, label, column, *others[0]) if len(others) == 1 == len(columns[column]) - 1 else None
            has_namesakes = sum(each == option for each, _ in options) > 1
            found.append(Filter(app, label, column, option, source, second, has_namesakes))
    if found or not unfold:
        return found
    if not await app.lists.unfold("filter"):
        # A search that is not in view may have a line for each column.
        return await filters_of(app) if not app.lists.search_box() and await app.lists.unfold("search") else []
    # The button may open a menu of the columns that can be filtered.
    known = {control.ref for control in page.controls}
    repeated = [at for at, counts in enumerate(columns) if 1 < len(counts) <= len(listing.rows) / 2]
    item = next(
        (
            c
            for c in app.steps.page.controls
            if c.ref not in known
            and c.role.startswith("menuitem")
            and listings.column_named(listing.headers, c.name) in repeated
        ),
        None,
    )
    if item:
        await app.steps.press(item, "read")
    return await filters_of(app)


def how_it_would_be_wrong(shown: tuple[str, ...], choice: str, is_ignored: bool) -> str:
    """Empty where the rows cannot tell whether the filter works."""
    if is_ignored:
        # Where every row has the value, a filter that does nothing looks like one that works.
        return "is ignored" * (not relations.all_show(shown, [choice]))
    # "Open" may take in "In progress", so some strays prove nothing.
    return "shows the wrong rows" * (relations.all_show(shown, [choice]) or relations.lacks(shown, [choice]))


async def expect_its_rows(app: App, chosen: Filter, wrong: str) -> bool:
    cells = await app.lists.column(chosen.column)
    return await app.expect(
        "Search and filter",
        relations.all_show,
        cells,
        [chosen.option],
        about=f"filter {chosen.name}",
        subject=chosen.name,
        focus=chosen.name,
        otherwise=f'the filter "{chosen.option}" {wrong}',
        observed=f'It says "{chosen.option}", and the rows show: {", ".join(dict.fromkeys(cells.texts)) or "nothing"}.',
        expected="A filter shows the rows that it names, and no others.",
        aliases=[("filter", app.things.route, chosen.name)],
    )


async def expect_none_missing(app: App, chosen: Filter, unfiltered: Listing) -> bool:
    around = await app.lists.around()
    named = [at for at in listings.text_columns(unfiltered) if at != chosen.column][:1]
    if not named or around.has_next or around.virtual or app.lists.model.is_endless or app.lists.shown.cut:
        return True
    rows = await app.lists.rows()
    cells = zip(*(listings.column_of(unfiltered, at) for at in (named[0], chosen.column)), strict=True)
    names = [name for name, value in cells if name and value == chosen.option and not is_our_doing(name)]
    missing = [name for name in names if not relations.still_lists([name], rows.texts)]
    # Each product may have a version "1.0" of its own, and the filter then offers several.
    if missing and (chosen.has_namesakes or 2 * len(missing) > len(names)):
        return True
    return await app.expect(
        "Search and filter",
        relations.still_lists,
        names,
        rows,
        about=f"missing {chosen.name}",
        subject=chosen.name,
        focus=chosen.name,
        otherwise=f'the filter "{chosen.option}" leaves out {quoted(missing[:1])}, which has that value',
        expected="A filter shows all the rows that it names.",
    )
