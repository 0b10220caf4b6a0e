"""Looks at one place, and tells the app model what is there."""

import contextlib
import json
from urllib.parse import unquote_plus

from swarm.appmodel.listings import lists_on
from swarm.appmodel.offers import edit_link_of
from swarm.appmodel.recognise import forms_on
from swarm.appmodel.views import sample_of
from swarm.explore.viewing import view_here
from swarm.lab.query_controls import resetter
from swarm.lab.stepper import ENTER, LoginLost, Stepper, css, typing
from swarm.lexicon import says
from swarm.records.actions import Action, goto
from swarm.records.experiments import Trip, View
from swarm.records.steps import Control, Page, Step
from swarm.records.text import one_line
from swarm.records.urls import record_in, short_url

_LOOKS, _LOOK_SECONDS = 4, 0.5
_LINES_OF_A_PAGE = 5
_MAX_KINDS = 8


async def scout(stepper: Stepper, trip: Trip) -> View | None:
    with contextlib.suppress(LoginLost):
        return await _look(stepper, trip)
    # No trip is handed out twice.
    return await _look(stepper, trip)


async def _look(stepper: Stepper, trip: Trip) -> View | None:
    # A single-page app need not be loaded anew for a look.
    stepper.is_stale = False
    if trip.is_the_apps:
        stepper.walker.guard.experience.neighbours.note_arrival(trip.way[0].value)
    is_the_start = trip.way == (goto(stepper.visit.lane.gate.run.url),)
    if not (await stepper.follow((goto(stepper.walker.home),)) if is_the_start else await _arrive(stepper, trip)):
        return None
    before = stepper.page
    if _was_a_switch(trip, before):
        await stepper.begin_afresh()
        return None
    if trip.search:
        return await _results_of(stepper, trip)
    if trip.press:
        # A button may come, or be enabled, only with the page's data.
        await stepper.until(lambda page: _button_of(trip, page), 2 * _LOOKS * stepper.visit.routes_itself)
        control = _button_of(trip, before := stepper.page)
        step = control and await stepper.press(control, "read" if trip.creates or control.role != "button" else "")
        if not step or step.failure:
            return None
        # An app may store a draft before it asks for anything.
        if (
            trip.creates
            and step.wrote
            and (_has_posted_back_a_form(step) or await stepper.until(lambda page: page.modal and page.inputs, 3))
        ):
            stepper.here = (*trip.way, step.action)
        elif step.wrote and step.page.url == before.url:
            return None
        has_changed = await stepper.until(lambda page: page.state != before.state and not page.spinners, 3)
        if not (has_changed or step.replies) and (stepper.page.url, stepper.page.lines) == (before.url, before.lines):
            return None
    # The fields of a form that was promised may each load a script of their own first.
    is_promised = trip.creates and (not trip.press or bool(stepper.page.modal))
    for _ in range(_LOOKS * (1 + is_promised)):
        # A page that a script draws may show its frame long before its data.
        page = stepper.page
        has_a_form = any(field.shown for form in forms_on(page) for field in form.values())
        has_a_form &= bool(page.modal or not lists_on(page))
        if (any(each.rows for each in lists_on(page)) and not page.modal) or has_a_form or _is_all_there(stepper):
            break
        await stepper.visit.wait(_LOOK_SECONDS)
        if stepper.page.lines == page.lines and not (stepper.page.spinners or is_promised):
            break
    await stepper.close_announcement()
    way = stepper.here = stepper.here if len(stepper.here) > 1 else (goto(stepper.page.url),)
    if any(not each.rows for each in lists_on(stepper.page)[:1]) and (reset := resetter(stepper.page)):
        # The app remembers what another session has asked of the list.
        await stepper.press(reset, "read")
        await stepper.follow(way)
    if trip.from_a_row and len(way) > 1 and trip.press:
        # Once it is edited, another record may stand in that row, and would be given this one's values back.
        return None
    if trip.creates and (choosing := await _first_choice(stepper)):
        way = stepper.here = (*way, choosing)
    if trip.creates and trip.press:
        trip = trip.model_copy(update={"kinds": _kinds_offered(before, stepper.page)})
    elif trip.creates and (naming := await _naming_of_a_blank_record(stepper, trip)):
        way = stepper.here = (*trip.way, naming)
    view = view_here(stepper.walker, trip, way)
    if view and view.lists and (await stepper.around(lists_on(stepper.page)[0])).has_next:
        view = view.model_copy(update={"lists": (view.lists[0].model_copy(update={"pager": True}), *view.lists[1:])})
    if view and len(way) > 1:
        # What was there before the press needs no press.
        had = {listing.selector for listing in (before.listings if trip.press else ())}
        # A way that is one address may have led on to another.
        back = way[:-1] if way[2:] else (goto(before.url),)
        lists = [each.model_copy(update={"way": back}) if each.selector in had else each for each in view.lists]
        if trip.press and trip.in_chrome and not trip.creates and lists and lists[0].way == way:
            # The address and the title are still those of the page behind it.
            named = {"name": one_line(trip.press[1], 40) or view.name}
            view, lists[0] = (
                view.model_copy(update=named),
                lists[0].model_copy(update=named | {"opener": way[-1].label}),
            )
        # A record's form does not become a create form by an "Insert" beside it.
        stood = _forms_left_as_they_were(before, stepper.page) if trip.press else []
        blank = (each for each in view.blank_forms if {field.key for field in each.fields} not in stood)
        return view.model_copy(update={"lists": tuple(lists), "blank_forms": tuple(blank)})
    return view


def _has_posted_back_a_form(step: Step) -> bool:
    """Some apps send the whole page to its own address at every press, and "New" is answered with blank fields."""
    known = {field.key for field in step.before.inputs}
    new = [field for form in forms_on(step.page) for field in form.values() if field.shown and field.key not in known]
    return bool(step.loaded) and step.page.url == step.url_before and any(not field.value for field in new)


async def _first_choice(stepper: Stepper) -> Action | None:
    """A form may ask for a kind or a template alone, and bring up its other fields once that is chosen."""
    page = stepper.page
    asked = [field for form in forms_on(page) for field in form.values() if field.shown]
    if len(asked) != 1 or lists_on(page) or not (asked[0].options and asked[0].required) or asked[0].value:
        return None
    guard = stepper.walker.guard
    if guard.why_not_fill(page, asked[0]) or guard.why_not_choose(asked[0].options[0]):
        return None
    step = await stepper.set_field(asked[0], asked[0].options[:1], "read")
    return step.action if await stepper.until(lambda now: len(now.inputs) > len(page.inputs), _LOOKS) else None


def _kinds_offered(before: Page, page: Page) -> tuple[tuple[str, str], ...]:
    """A button such as "New" may only open a menu of what can be made."""
    known = {control.ref for control in before.controls}
    items = [control for control in page.controls if control.ref not in known and control.name]
    is_a_menu = page.url == before.url and len(items) <= _MAX_KINDS and not any(item.is_field for item in items)
    others = ("cancel", "dismiss", "in_bulk", "confirm", "store")
    kinds = (item for item in items if is_a_menu and not any(says(concept, item.name) for concept in others))
    return tuple((item.component, item.name) for item in kinds)


async def _naming_of_a_blank_record(stepper: Stepper, trip: Trip) -> Action | None:
    """A link may make the record at once. Its edit form is then the form that makes one."""
    page, address = stepper.page, trip.way[0].value
    is_made = len(trip.way) == 1 and record_in(page.url).isdecimal() and not record_in(address)
    if not (is_made and not any(forms_on(page)) and (link := edit_link_of(page))):
        return None
    before, _, after = short_url(link.href).partition(record_in(page.url))
    target = css(f"a[href*={json.dumps(before.lstrip('/'))}][href$={json.dumps(after)}]", 0)
    step = await stepper.do(Action(kind="follow", target=target, label=f'"{link.name}"', ours="read"))
    has_a_form = not step.failure and await stepper.until(forms_on, _LOOKS)
    if has_a_form and not any(f.value for f in stepper.page.inputs if f.widget in ("text", "editor") and f.shown):
        return step.action
    # "New" may also lead to the newest record, which is someone's.
    stepper.is_stale = True
    await stepper.follow((goto(page.url),))
    return None


def _button_of(trip: Trip, page: Page) -> Control | None:
    alike = [c for c in page.controls if (c.component, c.name) == trip.press and not c.covered]
    return next(iter(alike[trip.is_the_namesake :]), None)


def _forms_left_as_they_were(before: Page, page: Page) -> list[set[str]]:
    """The keys of each."""
    fields = {(field.ref, field.value, field.shown) for field in before.inputs}
    return [set(form) for form in forms_on(page) if all((f.ref, f.value, f.shown) in fields for f in form.values())]


async def _arrive(stepper: Stepper, trip: Trip) -> bool:
    if not trip.opens_in_place:
        had_a_title = bool(stepper.page.title)
        has_loaded = await stepper.follow(trip.way)
        is_a_piece = had_a_title and not stepper.page.title and bool(stepper.page.inputs)
        # Its link's script may ask another address for the form.
        is_a_piece |= trip.creates and not has_loaded
        if not (is_a_piece and trip.origin and len(trip.way) == 1 and not trip.press):
            return has_loaded
    address = json.dumps(short_url(trip.way[0].value).lstrip("/"), ensure_ascii=False)
    link = Action(kind="follow", target=css(f"a[href$={address}]", 0), label=f'"{trip.label}"', ours="read")
    is_at_hand = stepper.here == (goto(trip.origin),) and not stepper.page.modal
    if not (is_at_hand or await stepper.follow((goto(trip.origin),))):
        return False
    if not any(each.href == trip.way[0].value for each in stepper.page.links):
        return False
    return not (await stepper.do(link)).failure


async def _results_of(stepper: Stepper, trip: Trip) -> View | None:
    asking = Action(kind="fill_form", parts=(typing(trip.search, "the search", trip.word),), ours="read")
    await stepper.do(asking.model_copy(update={"parts": (*asking.parts, ENTER)}))
    has_results = trip.word in unquote_plus(stepper.page.url) and await stepper.until(lists_on, _LOOKS)
    if not (has_results and (view := view_here(stepper.walker, trip, (goto(stepper.page.url),)))):
        return None
    asked = {"asked_by": (*trip.way, asking), "asks": True}
    return view.model_copy(update={"lists": tuple(each.model_copy(update=asked) for each in view.lists), "word": ""})


def _was_a_switch(trip: Trip, page: Page) -> bool:
    """Its link has led back to its own page, which now lists something else, and will for the rest of the session."""
    has_led_back = not trip.press and page.url == trip.origin != trip.way[0].value
    return has_led_back and trip.origin_sample not in ("", *map(sample_of, lists_on(page)))


def _is_all_there(stepper: Stepper) -> bool:
    step, page = stepper.latest, stepper.page
    by_script = stepper.visit.routes_itself or any(reply.by_script for reply in step.replies)
    return bool(step.loaded) and len(page.lines) > _LINES_OF_A_PAGE and not (by_script or page.spinners)
