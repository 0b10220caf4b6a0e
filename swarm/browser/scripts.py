"""The script that every frame gets. It arrives through the driver, so the app's CSP stays in force."""

import json
from importlib.resources import files

from swarm import lexicon

# A symbol keeps the helpers out of the app's sight.
HELPERS = "window[Symbol.for('swarm')]"
_EXPORTS = (
    "tidy, parentOf, closest, within, elements, isShown, elementAt, component, cssPath, quiet, "
    "animationsDone, roleOf, nameOf, isOperable, scan, locators, position, refFor, "
    "shortPath, spot, onlyClicksOn, looksOf, tabStops, read, pagerControl, pathInRow, sorterOf, aroundList, "
    "noteShut, offerOf, optionAmong, buttonsOfDialog, clickableOf, hasCalendar, dayAmong, headingOfDialog, isWall, "
    "boxOf, backdrop, isUnderADialog, rowsHolding, served, isSurelyShown, selectLine, isInReach, cssOfRef, "
    "setFields, linksAmong"
)
_FILES = (
    "dom.js",
    "reaction.js",
    "reading.js",
    "folds.js",
    "inputs.js",
    "popups.js",
    "setting.js",
    "lists.js",
    "content.js",
    "controls.js",
    "gestures.js",
    "served.js",
)
_SOURCES = "\n".join((files(__package__) / name).read_text("utf-8") for name in _FILES)
INIT_SCRIPT = f"""(() => {{
// In a sandbox, as for a raw file, no timer ever fires, and no script of the app's runs that one could wait for.
if (matchMedia("(scripting: none)").matches) window.setTimeout = (run) => void window.Promise.resolve().then(run);
// Apps replace these, as fake timers and old libraries do.
const {{ setTimeout, clearTimeout, scheduler, Promise, Map, Set, WeakMap, URL, MutationObserver }} = window;
const now = performance.now.bind(performance);
const LOADING = {json.dumps(lexicon.phrases("loading"))};
{_SOURCES}
{HELPERS} = {{ {_EXPORTS} }};
}})()"""

# For experiments, which judge data and not looks. Without a GPU, drawing transitions can cost as much as all the rest.
SKIP_TRANSITIONS = """for (const type of ["transitionrun", "animationstart"]) addEventListener(type, ({ target }) => {
  for (const each of target.getAnimations?.({ subtree: true }) ?? []) {
    if (each.effect?.getComputedTiming().endTime <= 1000) each.finish();
  }
}, true)"""

# Playwright's own state leaves sessionStorage out. A tab that has some of its own keeps that.
SEED_SESSION_STORAGE = """origins => { try {
  const saved = sessionStorage.length ? [] : origins.find(each => each.origin === location.origin)?.sessionStorage;
  for (const {name, value} of saved ?? []) sessionStorage.setItem(name, value);
} catch {} }"""
