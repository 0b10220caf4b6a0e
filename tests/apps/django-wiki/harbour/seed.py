from datetime import timedelta
from io import BytesIO
from itertools import product

from django.contrib.auth.models import Group, Permission, User
from django.core.files.base import ContentFile
from django.utils import timezone
from django.utils.text import slugify
from PIL import Image as Picture
from wiki.models import Article, ArticleRevision, URLPath
from wiki.plugins.attachments.models import Attachment, AttachmentRevision
from wiki.plugins.images.models import Image, ImageRevision

PEOPLE = {"swarm": "swarm-pass-1", "other": "swarm-pass-2", "ines": None, "tormod": None}
GROUPS = {"Members": list(PEOPLE), "Boatyard": ["swarm", "ines"], "Race office": ["other", "tormod"]}
COLOURS = ["Amber", "Blue", "Copper", "Grey", "Ivory", "Red", "Silver", "White"]
BIRDS = ["Curlew", "Dunlin", "Fulmar", "Gannet", "Heron", "Petrel", "Puffin", "Tern", "Wigeon"]
RIGS = ["sloop", "ketch", "yawl", "cutter", "dinghy"]
SHORES = ["Alder", "Bracken", "Cockle", "Drover", "Fennel", "Limpet", "Otter"]
PLACES = ["Bay", "Cove", "Creek", "Pool", "Sound"]
BOTTOMS = ["mud", "sand", "shingle"]
JOBS = ["Launching from the slipway", "Using the crane", "Laying up for winter", "Borrowing a tender", "Taking on fuel"]
HOME = """Notes kept by the members of the harbour association.

* [Boats](/boats/_dir/)
* [Anchorages](/anchorages/_dir/)
* [Procedures](/procedures/_dir/)
* [Notice board](/notice-board/)
"""

users = {name: User.objects.create_user(name, f"{name}@example.com", password) for name, password in PEOPLE.items()}
authors = list(users.values())
groups = {name: Group.objects.create(name=name) for name in GROUPS}
for name, members in GROUPS.items():
    groups[name].user_set.set(users[member] for member in members)
# Nobody is a moderator, since a moderator reads everything.
groups["Members"].permissions.add(Permission.objects.get(content_type__app_label="wiki", codename="assign"))


def write(parent, title, content, owner, group="Members", shared=True):
    parent.refresh_from_db()
    rights = {"owner": owner, "group": groups[group], "other_read": shared, "other_write": shared}
    return URLPath.create_urlpath(
        parent, slugify(title), title=title, article_kwargs=rights, content=content, user=owner, user_message="Started"
    )


def append(article, line, author, summary):
    revision = ArticleRevision()
    revision.inherit_predecessor(article)
    revision.content += f"\n\n{line}"
    revision.user, revision.user_message = author, summary
    article.add_revision(revision)


def attach(article, name, description):
    attachment = Attachment.objects.create(article=article, original_filename=name)
    attachment.articles.add(article)
    revision = AttachmentRevision(attachment=attachment, description=description, user=article.owner)
    revision.file.save(name, ContentFile(f"{description}\n".encode()))
    attachment.current_revision = revision
    attachment.save()


def add_flag(article, colour):
    data = BytesIO()
    Picture.new("RGB", (120, 80), colour).save(data, "PNG")
    file = ContentFile(data.getvalue(), f"{colour}-flag.png")
    image = Image.objects.create(article=article)
    image.add_revision(ImageRevision(image=file, width=120, height=80, user=article.owner))


root = URLPath.create_root(title="Harbour handbook", content=HOME, user=users["swarm"])
Article.objects.update(owner=users["swarm"], group=groups["Members"])

boats = write(root, "Boats", "One article for each boat on our moorings. [See them all](/boats/_dir/).", users["swarm"])
for n, (bird, colour) in enumerate(product(BIRDS, COLOURS)):
    about = f"A {RIGS[n % 5]} of {16 + n * 7 % 25} feet, built in {1958 + n * 11 % 60}. She lies on mooring {n + 1}."
    write(boats, f"{colour} {bird}", about, authors[n % 4])

anchorages = write(root, "Anchorages", "Places within a day's sail. [See them all](/anchorages/_dir/).", users["other"])
for n, (shore, place) in enumerate(product(SHORES, PLACES)):
    write(anchorages, f"{shore} {place}", f"Anchor in {3 + n % 8} metres over {BOTTOMS[n % 3]}.", authors[n % 4])

procedures = write(root, "Procedures", "How things are done here.\n\n[article_list depth:1]", users["ines"])
for n, job in enumerate(JOBS):
    steps = "## Before\n\nAsk at the harbour office a day ahead.\n\n## After\n\nSign the book by the door."
    article = write(procedures, job, steps, authors[n % 4]).article
    attach(article, f"{slugify(job)}.txt", f"Checklist: {job.lower()}")

board = write(root, "Notice board", "Newest at the bottom.", users["swarm"]).article
for week in range(1, 24):
    line = f"Week {week}: the club sails to {SHORES[week % 7]} {PLACES[week % 5]}."
    append(board, line, authors[week % 4], f"Outing for week {week}")
for article in (Article.objects.get(pk=root.article_id), board):
    for name in ("Fees", "Opening hours", "Duty rota"):
        attach(article, f"{slugify(name)}-{article.pk}.txt", f"{name} for this season")
for colour in ("navy", "gold", "green"):
    add_flag(board, colour)

for owner, group, titles in (
    ("swarm", "Boatyard", ["Boatyard accounts", "Unpaid storage", "Quotes for a new winch"]),
    ("other", "Race office", ["Race office papers", "Protests to hear", "Draft handicaps"]),
):
    parent = write(root, titles[0], f"For the {group.lower()} only.", users[owner], group, shared=False)
    for title in titles[1:]:
        article = write(parent, title, "Not settled yet.", users[owner], group, shared=False).article
        append(article, "To be decided in March.", users[owner], "Date agreed")

revisions = list(ArticleRevision.objects.order_by("-pk").values_list("pk", flat=True))
for n, pk in enumerate(revisions, 1):
    then = timezone.now() - timedelta(hours=31 * n)
    ArticleRevision.objects.filter(pk=pk).update(created=then, modified=then)
