"""A neighbourhood's watched pages, each with two snapshots, in the current folder."""

import os
import time

from changedetectionio import __version__
from changedetectionio.store import ChangeDetectionStore
from loguru import logger

PLACES = ["Harbour", "Mill", "Orchard", "Castle", "Meadow", "Bridge", "Quarry", "Abbey"]
PAGES = {"Bakery": "prices", "Library": "hours", "Theatre": "programme", "Pool": "hours", "Garage": "jobs"}
PAGES |= {"School": "news", "Market": "prices"}

logger.remove()
store = ChangeDetectionStore(os.getcwd(), include_default_watches=False, version_tag=__version__)
settings = store.data["settings"]
settings["application"] |= {"pager_size": 20, "schema_version": max(store.get_updates_available())}
settings["requests"]["time_between_check"] = {"weeks": 4, "days": None, "hours": None, "minutes": None, "seconds": None}
now = int(time.time())
for n in range(56):
    place, (kind, topic) = PLACES[n % 8], list(PAGES.items())[n % 7]
    extras = {"title": f"{place} {kind}: {topic}", "ignore_text": ["Visitors today"], "paused": n % 9 == 4}
    url = f"https://{place}-{kind}.example/{topic}".lower()
    watch = store.data["watching"][store.add_watch(url, topic.title(), extras, write_to_disk_now=False)]
    changed = now - 3600 * (30 + n * 37 % 56 * 5)
    for when, text in ((changed - 86400, "Closed on Mondays"), (changed, "Open every day")):
        watch.save_history_text(f"{place} {kind}\n{text}\n", when, f"{n}-{when}")
    watch |= {"last_checked": now - 900 * (1 + n * 11 % 56), "date_created": now - 86400 * (90 - n)}
    watch["last_viewed"] = now if n % 3 else 0
store.sync_to_json()
# Its thread that saves would keep the process alive.
os._exit(0)
