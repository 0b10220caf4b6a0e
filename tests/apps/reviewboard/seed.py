"""The team behind a ferry company's software reviews its plans."""

from datetime import UTC, datetime, timedelta

import django
import reviewboard

django.setup()

from django.contrib.auth.models import Permission, User  # noqa: E402
from django.db import transaction  # noqa: E402
from django_evolution.evolve import Evolver  # noqa: E402
from django_evolution.utils.apps import import_management_modules  # noqa: E402
from djblets.siteconfig.models import SiteConfiguration  # noqa: E402
from reviewboard.accounts.models import Profile  # noqa: E402
from reviewboard.reviews.models import DefaultReviewer, Group, Review, ReviewRequest, ReviewRequestDraft  # noqa: E402

FIRST = ["Ada", "Bruno", "Chloé", "Dev", "Elin", "Farid", "Greta", "Hugo", "Ines", "Jon", "Kira", "Leo"]
LAST = ["Alder", "Birch", "Cedar", "Hazel", "Larch"]
AREAS = ["booking", "timetable", "payments", "freight", "crew", "harbour", "weather", "tickets", "cabins", "reports"]
ROLES = ["design", "backend", "testing", "docs", "release", "support"]
CHANGES = [
    "Speed up",
    "Translate",
    "Simplify",
    "Document",
    "Test",
    "Redesign",
    "Cache",
    "Rename",
    "Split",
    "Log",
    "Tidy",
]
SETTINGS = {
    "send_support_usage_stats": False,
    "avatars_enabled": False,
    "integration_gravatars": False,
    "auth_enable_registration": False,
    "auth_require_sitewide_login": True,
}


def person(name, first, last, password=None, **more):
    user = User.objects.create_user(name, f"{name}@example.com", password, first_name=first, last_name=last, **more)
    Profile.objects.update_or_create(user=user, defaults={"first_time_setup_done": True})
    return user


def fill():
    swarm = person("swarm", "Sam", "Warm", "swarm-pass-1", is_staff=True)
    other = person("other", "Olive", "Thorn", "swarm-pass-2")
    managed = Permission.objects.filter(content_type__app_label="reviews")
    swarm.user_permissions.set(managed.filter(content_type__model__in=["group", "defaultreviewer"]))
    people = [person(f"{first[:3]}.{last}".lower(), first, last) for first in FIRST for last in LAST]

    groups = []
    for index, (area, role) in enumerate((area, role) for area in AREAS for role in ROLES):
        name = f"{area}-{role}"
        group = Group.objects.create(
            name=name, display_name=f"{area.title()} {role}", mailing_list=f"{name}@example.com"
        )
        group.users.set(people[index % 20 :: 20] + [swarm, other] * (index % 20 == 0))
        groups.append(group)
    for index, area in enumerate(AREAS):
        default = DefaultReviewer.objects.create(name=f"{area.title()} files", file_regex=f"^/{area}/.*")
        default.groups.set(groups[6 * index : 6 * index + 2])
        default.people.set(people[index : index + 2])

    for index in range(130):
        area, change = AREAS[index % 10], CHANGES[index % 11]
        owner = [swarm, other, swarm, people[index % 60]][index % 4]
        request = ReviewRequest.objects.create(owner, None)
        draft = ReviewRequestDraft.create(request)
        draft.summary = f"{change} the {area} {'pages' if index < 110 else 'exports'}"
        draft.description = f"The {area} team asked for this after the summer season."
        draft.testing_done = f"Tried it with {index + 3} sailings."
        draft.branch = f"release-{index % 4 + 1}.x"
        draft.bugs_closed = str(400 + index)
        draft.save()
        reader = other if owner == swarm else swarm
        draft.target_groups.set([groups[index * 7 % 60]])
        draft.target_people.set([reader])
        if index in (4, 5):  # each account keeps a draft
            continue
        request.publish(owner)
        if index % 3 == 0:
            review = Review.objects.create(
                review_request=request, user=reader, body_top="Reads well.", ship_it=index % 2 == 0
            )
            review.general_comments.create(text=f"Does the {area} manual need a change too?", issue_opened=False)
            review.publish()
        if index % 13 == 7:
            request.close(ReviewRequest.SUBMITTED, user=owner, description="Released.")
        added = datetime(2025, 1, 6, 9, tzinfo=UTC) + timedelta(days=2 * index)
        ReviewRequest.objects.filter(pk=request.pk).update(
            time_added=added, last_updated=added + timedelta(days=index % 5)
        )


import_management_modules()
evolver = Evolver()
evolver.queue_evolve_all_apps()
evolver.evolve()
reviewboard.finalize_setup()
config = SiteConfiguration.objects.get_current()
for key, value in SETTINGS.items():
    config.set(key, value)
config.save()
reviewboard.initialize(load_extensions=False)
with transaction.atomic():
    fill()
