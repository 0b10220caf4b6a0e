"""Ten accounts, and 30 pages with enough revisions for three pages of the changelog."""

from datetime import datetime

from otterwiki.server import User, app, db, storage
from werkzeug.security import generate_password_hash

CROPS = {
    "vegetables": ["beans", "beetroot", "cabbage", "carrots", "garlic", "kale", "leeks", "onions", "peas", "squash"],
    "fruit": ["apples", "cherries", "currants", "figs", "grapes", "melons", "pears", "plums", "quinces", "rhubarb"],
    "herbs": ["basil", "borage", "chives", "dill", "fennel", "mint", "parsley", "sage", "sorrel", "thyme"],
}
TOPICS = ["Soil", "Sowing", "Watering", "Feeding", "Pests", "Harvest", "Storing"]
ADVICE = ["Mulch with straw", "Ask the warden", "Wait for the last frost", "Use rainwater", "Keep under netting"]
MEMBERS = ["Ada Finch", "Ben Marsh", "Cleo Hart", "Dev Rao", "Edda Lund", "Finn Cole", "Gus Pike", "Hana Mori"]
AUTHORS = [(name, f"{name.split()[0].lower()}@example.com") for name in MEMBERS]


def add_user(name, email, password=None, **more):
    hashed = password and generate_password_hash(password, method="pbkdf2:sha256:1000")
    seen = dict.fromkeys(["first_seen", "last_seen"], datetime(2026, 3, 1))
    rights = dict.fromkeys(["is_approved", "email_confirmed", "allow_read", "allow_write"], True)
    db.session.add(User(name=name, email=email, password_hash=hashed, **seen, **rights, **more))


with app.app_context():
    db.create_all()
    add_user("Sam Warm", "swarm@example.com", "swarm-pass-1", is_admin=True)
    add_user("Olive Ther", "other@example.com", "swarm-pass-2")
    for author in AUTHORS:
        add_user(*author)
    db.session.commit()

pages = [(group, crop) for group, crops in CROPS.items() for crop in crops]
for step, topic in enumerate(TOPICS, 1):
    for n, (group, crop) in enumerate(pages):
        parts = [f"## {title}\n\n{ADVICE[(n + i) % 5]} on plot {n + 1}.\n" for i, title in enumerate(TOPICS[:step])]
        text = "\n".join([f"# {crop.title()}\n", *parts])
        storage.store(f"{group}/{crop}.md", text, f"{topic} of {crop}", AUTHORS[(n + step) % 8])
links = "".join(f"- [{crop.title()}](/{group}/{crop})\n" for group, crop in pages[::5])
storage.store("home.md", f"# Home\n\nWhat grows on our plots this year:\n\n{links}", "List the crops", AUTHORS[0])
