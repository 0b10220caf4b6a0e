"""A harbour museum's site in Kotti: `museum.py seed` or `museum.py PORT`, with site.db in the current folder."""

import sys
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

import kotti
import transaction
import waitress
from fanstatic import Fanstatic
from kotti.resources import DBSession, Document, File, get_root
from kotti.security import get_principals
from kotti.views.util import TemplateAPI
from kotti.workflow import get_workflow
from pyramid.scripting import prepare

SETTINGS = {
    "sqlalchemy.url": f"sqlite:///{Path('site.db').absolute()}?timeout=20",
    "kotti.site_title": "Harbour Museum",
    "kotti.secret": "for-tests-only",
    "kotti.configurators": "kotti_tinymce.kotti_configure",
    "kotti.templates.api": "__main__.WithoutGravatar",
    "pyramid.default_locale_name": "en",
    "pyramid.includes": "pyramid_tm pyramid_mailer.testing",
    "session.type": "file",
    "session.data_dir": "sessions",
}
SUBJECTS = ["Lighthouse lamps", "Herring barrels", "Ship models", "Sea charts", "Lifeboat medals", "Sailors' letters"]
STAFF = ["Inés Moreno", "Tom Okafor", "Maja Lindqvist", "Ravi Menon", "Zoë Clarke", "Piotr Wójcik"]
SECTIONS = {
    "Exhibitions": ["{}: a first look", "{} of the northern coast"],
    "News": ["{} return from loan", "{} are restored", "{} given by a local family", "{} go on tour"],
    "Learning": ["{} for schools"],
}


class WithoutGravatar(TemplateAPI):
    def avatar_url(self, *_, **__):
        return "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='14' height='14'/%3E"


def add(parent, node, days_old, public=True):
    name = "-".join("".join(c for c in node.title.lower() if c.isalnum() or c in " .").split())
    parent[name] = node
    node.owner = "admin"
    node.creation_date = node.modification_date = datetime(2025, 9, 1, 10) - timedelta(days=days_old)
    DBSession.flush()
    if public and (workflow := get_workflow(node)):
        workflow.transition_to_state(node, None, "public")
    return node


def page(title, description, tags=()):
    body = f"<p>{description}</p><p>Ask at the front desk to learn more.</p>"
    return Document(title=title, description=description, body=body, tags=list(tags))


def seed_people():
    people = get_principals()
    for name in ("curators", "guides", "volunteers"):
        people[f"group:{name}"] = {"name": f"group:{name}", "title": name.title(), "groups": ["role:viewer"]}
    for name, password in ("swarm", "swarm-pass-1"), ("other", "swarm-pass-2"):
        account = {"name": name, "title": name.title(), "email": f"{name}@example.com", "password": password}
        people[name] = account | {"groups": ["role:admin"]}
    for n, title in enumerate(STAFF):
        name = f"staff{n + 1}"
        groups = ["role:editor", "group:curators"] if n % 2 else ["group:guides"]
        people[name] = {"name": name, "title": title, "email": f"{name}@example.com", "groups": groups}


def seed_content():
    root = get_root()
    del root["about"]
    root.title, root.description = "Harbour Museum", "Three centuries of life by the sea."
    root.body = "<p>Open from Tuesday to Sunday, 10:00 to 17:00.</p>"
    for heading, titles in SECTIONS.items():
        section = add(root, page(heading, f"{heading} at the museum."), 400)
        for n, (title, subject) in enumerate(product(titles, SUBJECTS)):
            tags = [subject.split()[-1], ("families", "research", "events")[n % 3]]
            description = f"{STAFF[n % 5]} presents the {subject.lower()} in gallery {n % 4 + 1}."
            add(section, page(title.format(subject), description, tags), 11 * n, public=n % 5 != 4)
    downloads = add(root, page("Downloads", "Notes to print before a visit."), 400)
    for n, subject in enumerate(SUBJECTS):
        notes = f"{subject}\nGallery {n % 4 + 1}\nAllow twenty minutes.\n".encode()
        file = File(notes, f"notes-{n + 1}.txt", "text/plain", title=f"Notes on {subject.lower()}")
        add(downloads, file, 30 * n)


if __name__ == "__main__":
    app = kotti.main({}, **SETTINGS)
    if sys.argv[1] == "seed":
        with prepare(), transaction.manager:
            seed_people()
            seed_content()
    else:
        waitress.serve(Fanstatic(app), listen=f"127.0.0.1:{sys.argv[1]}")
