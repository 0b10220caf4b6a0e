"""Fetches the export of a list, and tells by which words its rows can be found there."""

from collections import Counter

from swarm.appmodel import listings
from swarm.lab.app import App
from swarm.lab.downloads import fetch
from swarm.lab.notebook import Seen
from swarm.lab.stepper import NotChecked
from swarm.records.content import Listing
from swarm.records.text import is_our_doing


async def download(app: App) -> Seen:
    """Of the list at hand."""
    page = app.steps.page
    link = listings.export_of(page, app.lists.shown)
    if not link or app.steps.walker.guard.why_not_follow(page, link):
        raise NotChecked("no link to its export can be followed")
    export = await fetch(app, "download", "a[href*=csv i]", lambda each: each.href == link.href)
    if not export.texts:
        raise NotChecked("its export is no text in UTF-8 of up to 2 MB")
    return export


def words_of_each_row(listing: Listing) -> list[list[str]]:
    """Those of its name that no other row has. Our own rows come and go, and are left out."""
    names = [cell for at in listings.text_columns(listing)[:1] for cell in listings.column_of(listing, at)]
    rows = [listings.WORD.findall(name) for name in names if not (is_our_doing(name) or name.endswith(("…", "...")))]
    counts = Counter(word for words in rows for word in set(words))
    return [own for words in rows if (own := [word for word in words if counts[word] == 1])]
