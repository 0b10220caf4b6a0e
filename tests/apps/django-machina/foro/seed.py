from django.contrib.auth.models import Group, Permission, User
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.models import Post, Topic
from machina.apps.forum_member.models import ForumProfile
from machina.apps.forum_permission.models import ForumPermission
from machina.apps.forum_permission.shortcuts import assign_perm

THINGS = ["los tomates", "la albahaca", "el limonero", "las fresas", "el romero", "los pimientos", "la higuera"]
BOARD = {
    "Huerto y cocina": {
        "Huerto urbano": ["Cómo regar {}", "Cuándo podar {}", "Plagas en {}", "Abono para {}", "Dónde plantar {}"],
        "Recetas": ["Qué cocinar con {}", "Cómo conservar {}", "Una salsa con {}", "Un postre con {}"],
    },
    "Vecindario": {"Trueque": ["Cambio semillas por {}"], "Quedadas": ["Taller sobre {}"], "Sugerencias": []},
}
REPLIES = ["A mí me funcionó el año pasado.", "Pregunta en el vivero de la plaza.", "Mañana subo unas fotos."]

swarm = User.objects.create_user("swarm", "swarm@example.com", "swarm-pass-1", is_staff=True)
other = User.objects.create_user("other", "other@example.com", "swarm-pass-2", is_staff=True)
people = [swarm, other, *(User.objects.create_user(name) for name in ("lucia", "mateo", "begona"))]
moderators = Group.objects.create(name="Moderación")
moderators.user_set.add(swarm, other)
moderators.permissions.set(Permission.objects.filter(content_type__model="forum"))
for permission in ForumPermission.objects.all():
    assign_perm(permission.codename, moderators)
for person in people:
    ForumProfile.objects.create(user=person, signature=f"Saludos de {person.username}")


def add_topic(forum, subject, number, replies):
    first = people[number % len(people)]
    topic = Topic.objects.create(
        forum=forum, poster=first, subject=subject, type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED
    )
    Post.objects.create(topic=topic, poster=first, subject=subject, content=f"{subject}: ¿algún consejo?")
    for reply in range(1, replies + 1):
        poster, content = people[(number + reply) % len(people)], f"{REPLIES[reply % 3]} Llevo {reply + 1} intentos."
        Post.objects.create(topic=topic, poster=poster, subject=f"Re: {subject}", content=content)
    if number % 9 == 0:
        topic.subscribers.add(swarm, other)


for heading, forums in BOARD.items():
    category = Forum.objects.create(name=heading, type=Forum.FORUM_CAT)
    for name, patterns in forums.items():
        category.refresh_from_db()
        forum = Forum.objects.create(
            name=name, parent=category, type=Forum.FORUM_POST, description=f"Todo sobre {name.lower()} en el barrio."
        )
        subjects = [pattern.format(thing) for pattern in patterns for thing in THINGS]
        for number, subject in enumerate(subjects, 1):
            add_topic(forum, subject, number, 19 if number == len(subjects) else number % 3)
