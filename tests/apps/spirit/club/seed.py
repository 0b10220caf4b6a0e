import random
from datetime import timedelta
from itertools import product

from django.contrib.auth.models import User
from django.utils import timezone
from spirit.category.models import Category
from spirit.comment.models import Comment
from spirit.topic.models import Topic
from spirit.topic.private.models import TopicPrivate

HILLS = "Blencathra Cadair Cheviot Helvellyn Ingleborough Kinder Lochnagar Pendle Schiehallion Suilven Tryfan Whernside"
SUBJECTS = {
    "Routes": "The quiet way up {}",
    "Meets": "Sunday meet at {}",
    "Lifts": "Two seats free to {}",
    "Conditions": "Snow and mud on {}",
    "Kit": "Which boots for {}",
}
REPLIES = [
    "The car park was full by nine.",
    "Allow five hours, with a stop for lunch.",
    "The footbridge has been mended.",
    "Count me in, if the wind drops.",
    "The last bus leaves at ten past six.",
]
chance = random.Random(7)


def member(name, password=None, **profile):
    user = User.objects.create_user(name, f"{name}@example.com", password)
    profile |= {"is_verified": True, "location": chance.choice(["Kendal", "Bangor", "Perth", "Buxton"])}
    for key, value in profile.items():
        setattr(user.st, key, value)
    user.st.save()
    return user


def topic(title, category, authors):
    start = timezone.now() - timedelta(hours=chance.randint(48, 2000))
    made = Topic.objects.create(
        user=authors[0], category=category, title=title, date=start, last_active=start, comment_count=len(authors)
    )
    for minutes, author in enumerate(authors):
        text, date = chance.choice(REPLIES), start + timedelta(minutes=minutes)
        Comment.objects.create(user=author, topic=made, comment=text, comment_html=f"<p>{text}</p>", date=date)
    return made


swarm, other = member("swarm", "swarm-pass-1", is_administrator=True), member("other", "swarm-pass-2")
walkers = [member(f"{a}_{b}") for a, b in product(["ada", "bram", "cleo", "dev", "eira", "finn"], "hkmrt")]

Category.objects.filter(is_private=False).delete()
for place, (name, title) in enumerate(SUBJECTS.items(), start=2):
    category = Category.objects.create(title=name, description=f"{name} for club walks", color="#3a7d44", sort=place)
    for hill in HILLS.split():
        replies = 26 if hill == "Tryfan" else chance.randint(1, 4)
        topic(title.format(hill), category, [chance.choice([swarm, other, *walkers[:4]]), *walkers[:replies]])

private = Category.objects.get(is_private=True)
for (owner, title), walker in product([(swarm, "Hut key for {}"), (other, "Map lent to {}")], walkers[:3]):
    made = topic(title.format(walker.username), private, [owner, walker])
    for user in (owner, walker):
        TopicPrivate.objects.create(user=user, topic=made)
