"""Fills the new site in the current folder with a town hall's people, repositories and gists."""

import os
from datetime import datetime, timedelta

from paste.deploy import loadapp
from tg.util.webtest import test_context
from webtest import TestApp

app = loadapp(f"config:{os.path.abspath('site.ini')}")

from kallithea.model import db, meta  # noqa: E402
from kallithea.model.gist import GistModel  # noqa: E402
from kallithea.model.repo import RepoModel  # noqa: E402
from kallithea.model.repo_group import RepoGroupModel  # noqa: E402
from kallithea.model.user import UserModel  # noqa: E402
from kallithea.model.user_group import UserGroupModel  # noqa: E402

FIRST = ["Anke", "Bernd", "Clara", "Dirk", "Elif", "Frank", "Gesa", "Hanno"]
LAST = ["Albers", "Brandt", "Claussen", "Dreyer", "Ebert", "Fuchs", "Gerlach"]
OFFICES = ["Archiv", "Bauamt", "Bibliothek", "Kasse", "Museum", "Schulamt", "Umwelt"]
TOPICS = ["Formulare", "Karten", "Berichte", "Termine", "Vorlagen"]


def pick(choices, n):
    return choices[n % len(choices)]


def add_people(swarm):
    UserModel().create_or_update("other", "swarm-pass-2", "other@example.com", "Olga", "Other", extern_type="internal")
    people = []
    for n in range(32):
        first, last = pick(FIRST, n), pick(LAST, n)
        name = f"{first}.{last}".lower()
        people.append(
            UserModel().create_or_update(name, "", f"{name}@example.com", first, last, extern_type="internal")
        )
    meta.Session().commit()
    for n in range(28):
        office, topic = pick(OFFICES, n), pick(TOPICS, n)
        team = UserGroupModel().create(f"Team-{office}-{topic}", f"Pflegt {topic} ({office})", swarm)
        for step in range(2 + n % 3):
            UserGroupModel().add_user_to_group(team, pick(people, n + 5 * step))
    meta.Session().commit()


def add_repositories(swarm):
    groups = [RepoGroupModel().create(office, f"Ablage: {office}", swarm) for office in OFFICES]
    meta.Session().commit()
    for n in range(35):
        office, topic = pick(OFFICES, n), pick(TOPICS, n)
        group = pick(groups, n) if n >= 28 else None
        name = f"{office}-{topic}".lower()
        path = f"{office}/{name}" if group else name
        state = db.Repository.STATE_CREATED
        RepoModel()._create_repo(path, "hg", f"{topic} ({office})", swarm, n % 6 == 0, repo_group=group, state=state)
        RepoModel()._create_filesystem_repo(name, "hg", group)
        meta.Session().commit()


def add_gists(swarm):
    other = db.User.get_by_username("other")
    for n in range(44):
        title = f"Notiz {n + 1}: {pick(TOPICS, n)} ({pick(OFFICES, n)})"
        files = {f"notiz-{n + 1}.txt": {"content": f"{title}\nBitte bis Freitag lesen.\n"}}
        kind = db.Gist.GIST_PRIVATE if n % 5 == 0 else db.Gist.GIST_PUBLIC
        gist = GistModel().create(title, other if n % 3 == 0 else swarm, "127.0.0.1", files, kind)
        gist.created_on = datetime(2026, 1, 5, 9) + timedelta(days=3 * n)
        meta.Session().commit()


with test_context(TestApp(app)):
    db.Setting.create_or_update("use_gravatar", False, "bool")
    db.Setting.create_or_update("dashboard_items", 25, "int")
    for add in (add_people, add_repositories, add_gists):
        add(db.User.get_by_username("swarm"))
