"""Writes the pages of a small theatre's site: seed.py CONTENT_FOLDER."""

import sys
from datetime import date, timedelta
from itertools import product
from pathlib import Path

FIRST_NAMES = ["Alma", "Boris", "Cleo", "Dara", "Emil", "Farah", "Gus"]
LAST_NAMES = ["Ashby", "Brandt", "Coyle", "Dimas", "Eze"]
JOBS = ["Actor", "Director", "Designer", "Technician"]
GENRES = ["comedy", "drama", "musical", "family"]
TOPICS = ["Auditions", "Rehearsal notes", "Tickets on sale", "Costume call", "Volunteers wanted", "Workshop"]
MONTHS = ["January", "March", "May", "July", "September", "November"]


def page(path, **fields):
    folder = Path(sys.argv[1], path.lower().replace(" ", "-"))
    folder.mkdir(parents=True, exist_ok=True)
    parts = [f"{name}:\n\n{value}" if "\n" in str(value) else f"{name}: {value}" for name, value in fields.items()]
    (folder / "contents.lr").write_text("\n---\n".join(parts) + "\n")
    return folder


page("", _model="page", title="Lantern Theatre", body="A playhouse of ninety seats, run by its members.")
for title in ("Visit", "Hire the hall"):
    folder = page(title, _model="page", title=title, body="The box office opens at six.\n\nAsk there for details.")
    (folder / "prices.txt").write_text("Stalls 14\nGallery 9\n")

page("people", _model="people", title="People")
names = [f"{FIRST_NAMES[n % 7]} {LAST_NAMES[n % 5]}" for n in range(22)]
for n, name in enumerate(names):
    page(
        f"people/{name}",
        name=name,
        job=JOBS[n % 4].lower(),
        email=f"{name.lower().replace(' ', '.')}@example.com",
        phone=f"01632 960{100 + n * 7}",
        joined=date(2012, 2, 3) + timedelta(days=n * 171),
        biography=f"{name} came to us from the youth group.",
    )

page("productions", _model="productions", title="Productions")
titles = product(["Winter", "Borrowed", "Silent", "Paper", "Last"], ["Orchard", "Ferry", "Wedding", "Clock"])
for n, words in enumerate(titles):
    title = "The " + " ".join(words)
    folder = page(
        f"productions/{title}",
        title=title,
        playwright=names[n * 3 % 22],
        opens=date(2024, 1, 12) + timedelta(days=n * 7 % 20 * 23),
        minutes=80 + n * 5,
        price=9.5 + n % 6,
        genres=", ".join(GENRES[n % 3 : n % 3 + 2]),
        sold_out="no" if n % 4 else "yes",
        synopsis=f"{title} is a play in two acts.\n\nThere is one interval.",
        cast="\n".join(
            f"#### part ####\ncharacter: {character}\n----\nactor: {names[(n + 5 * k) % 22]}"
            for k, character in enumerate(["The Mayor", "The Stranger"])
        ),
    )
    (folder / "programme.txt").write_text(f"{title}\nDoors open at seven.\n")

page("news", _model="news", title="News")
for n, (month, topic) in enumerate(product(MONTHS, TOPICS)):
    page(
        f"news/{topic} in {month}",
        title=f"{topic} in {month}",
        author=names[n % 22],
        published=date(2024, 1, 2) + timedelta(days=n // 6 * 61 + n % 6 * 4),
        summary=f"What members should know for {month}.",
        body=f"{topic} in {month}: see the board in the foyer.\n\nEveryone is welcome.",
    )
