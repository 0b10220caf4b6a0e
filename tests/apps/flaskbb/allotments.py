"""The forum of an allotment society: `allotments.py seed` or `allotments.py PORT`, in the folder of its data."""

import sys
import uuid
from datetime import date
from pathlib import Path

import requests
import waitress
from conversations.models import Conversation, Message
from flaskbb import create_app
from flaskbb.extensions import db
from flaskbb.forum.models import Category, Forum, Post, Report, Topic
from flaskbb.management.models import Setting
from flaskbb.plugins.models import PluginRegistry
from flaskbb.utils.populate import create_default_groups, create_default_settings, create_user

CROPS = ["leeks", "beans", "rhubarb", "garlic", "squash", "plums", "kale", "onions"]
QUESTIONS = ["When to sow {}", "Watering {}", "Storing {} over winter"]
NAMES = ["ada", "bruno", "carys", "dev", "elin", "farid", "greta", "hugo", "ines", "jonas", "kemi"]


class Config:
    SECRET_KEY = "for-tests-only"
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{Path('site.db').absolute()}?timeout=20"
    WHOOSHEE_DIR = str(Path("index").absolute())
    USE_DEFAULT_LOGGING = False
    MAIL_SUPPRESS_SEND = True
    ALLOWED_HOSTS = ("127.0.0.1", "localhost")
    CELERY_CONFIG = {"broker_url": "memory://", "task_always_eager": True}  # noqa: RUF012


def write_to(sender, receiver, subject):
    shared = uuid.uuid4()
    for owner in (sender, receiver):
        copy = Conversation(
            subject=subject, shared_id=shared, from_user_id=sender.id, to_user_id=receiver.id, user_id=owner.id
        )
        copy.save(message=Message(message=f"{subject}: could we talk on Saturday?", user_id=sender.id))


def seed():
    db.create_all()
    create_default_groups()
    create_default_settings()
    Setting.update({"project_title": "Mill Lane Allotments", "project_subtitle": "The society's forum"})
    for name in ("conversations", "portal"):
        plugin = PluginRegistry(name=name)
        plugin.enabled = name == "conversations"
        plugin.save()
    swarm = create_user("swarm", "swarm-pass-1", "swarm@example.com", "admin")
    other = create_user("other", "swarm-pass-2", "other@example.com", "admin")
    members = [
        create_user(name + end, uuid.uuid4().hex, f"{name}{end}@example.com", "member")
        for end in ("", "_plot")
        for name in NAMES
    ]
    for n, user in enumerate([swarm, other, *members]):
        user.location, user.birthday, user.signature = (
            f"Plot {n + 1}",
            date(1960 + n, 1 + n % 12, 3 + n),
            "Keep digging",
        )
        user.save()
    forums = []
    for place, (heading, titles) in enumerate({"Growing": ["Crops", "Pests"], "Society": ["Notices", "Swaps"]}.items()):
        category = Category(title=heading, description=f"All about {heading.lower()}", position=place + 1).save()
        for position, title in enumerate(titles, 1):
            forum = Forum(title=title, description=f"Talk of {title.lower()}", position=position, category=category)
            forums.append(forum.save())
    titles = [(forums[0], question.format(crop)) for question in QUESTIONS for crop in CROPS]
    titles += zip(forums[1:], ["Slugs again", "The gate's new code", "Spare seed trays"], strict=True)
    for n, (forum, title) in enumerate(titles):
        author = [swarm, other, *members][n % 9]
        topic = Topic(title=title)
        topic.save(user=author, forum=forum, post=Post(content=f"{title}: what works for you?"))
        for reply in range(13 if n == 23 else n % 3):
            post = Post(content=f"It went well on plot {reply + 1} last year.")
            post.save(user=members[(n + reply) % len(members)], topic=topic)
        if n % 8 == 1:
            Report(reason=f"This belongs in another forum ({title}).").save(post=post, user=members[0])
    for n, crop in enumerate(CROPS):
        write_to(members[n], (swarm, other)[n % 2], f"Your {crop}")


def refuse(*_, **__):
    raise requests.ConnectionError("This site fetches nothing.")


# FlaskBB would fetch the address that is given for an avatar.
requests.Session.send = refuse
app = create_app(Config, instance_path=str(Path().absolute()))
if sys.argv[1] == "seed":
    with app.test_request_context():
        seed()
else:
    waitress.serve(app, listen=f"127.0.0.1:{sys.argv[1]}")
