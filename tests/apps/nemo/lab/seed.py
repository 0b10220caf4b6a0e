"""A clean room with 62 users, 32 accounts, 40 projects, 6 tools, 30 recurring charges, news and safety issues."""

from datetime import date, timedelta

from django.utils import timezone
from NEMO import models

FIRST = ["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivo", "June", "Kofi"]
LAST = ["Abbot", "Bell", "Cruz", "Dunn", "Ek", "Frost", "Gill", "Hart", "Ito", "Joshi", "Kerr", "Lund", "Moss"]
FIELDS = ["Photonics", "Battery", "Sensor", "Quantum", "Membrane", "Graphene", "Optics", "Catalyst"]
now = timezone.now()
# The migrations publish release notes.
models.News.objects.all().delete()

roles = ("is_staff", "is_facility_manager", "is_user_office", "is_accounting_officer")
swarm, other = (
    models.User.objects.create(
        username=name,
        first_name=name.title(),
        last_name="Manager",
        email=f"{name}@example.com",
        training_required=False,
        **dict.fromkeys(roles, True),
    )
    for name in ("swarm", "other")
)
accounts = [
    models.Account.objects.create(
        name=f"{FIELDS[n * 3 % 8]} {['Group', 'Centre', 'Works', 'Institute'][n // 8]}",
        note=f"Billed in month {n % 12 + 1}",
        start_date=date(2024, 1, 8) + timedelta(days=n * 67 % 500),
    )
    for n in range(32)
]
projects = [
    models.Project.objects.create(
        name=f"{FIELDS[n * 5 % 8]} {['pilot', 'survey', 'scale-up', 'trial', 'prototype'][n % 5]}",
        application_identifier=f"APP-{100 + n * 37 % 200}",
        account=accounts[n % 32],
        start_date=date(2025, 6, 2) + timedelta(days=n * 11),
    )
    for n in range(40)
]
tools = [
    models.Tool.objects.create(
        name=name,
        _category=["Deposition", "Imaging"][n % 2],
        _operational=True,
        _primary_owner=swarm,
        _location=f"Bay {n + 1}",
        _phone_number=f"555-010{n}",
    )
    for n, name in enumerate(["Sputter", "Microscope", "Evaporator", "Profilometer", "Spin coater", "Ellipsometer"])
]
for manager in (swarm, other):
    manager.projects.add(projects[0])
users = []
for n in range(60):
    first, last = FIRST[n * 4 % 11], LAST[n * 5 % 13]
    user = models.User.objects.create(
        username=f"{first[0]}{last}".lower(),
        first_name=first,
        last_name=last,
        email=f"{first}.{last}@example.com".lower(),
        badge_number=str(4000 + n * 17),
        notes=f"Joined in {2018 + n % 8}",
        access_expiration=now.date() + timedelta(days=200 + n * 7),
        training_required=False,
    )
    user.projects.add(projects[n % 40], projects[(n + 13) % 40])
    user.qualifications.add(tools[n % 6])
    users.append(user)

shelf = models.ConsumableCategory.objects.create(name="Stock room")
supplies = [
    models.Consumable.objects.create(name=name, category=shelf, quantity=500)
    for name in ("Wafer box", "Locker", "Gown", "Tweezers", "Notebook")
]
for n in range(30):
    models.RecurringConsumableCharge.objects.create(
        name=f"{supplies[n % 5].name} {10 + n * 7 % 30}",
        consumable=supplies[n % 5],
        quantity=1 + n % 4,
        customer=users[n],
        project=projects[n],
        rec_start=now.date() + timedelta(days=30 + n),
        rec_frequency=4,
        last_updated=now,
        last_updated_by=swarm,
    )
for n in range(30):
    text = f"The {tools[n % 6].name.lower()} is serviced in week {n + 1}."
    models.News.objects.create(
        title=f"Service in week {n + 1}",
        archived=n < 24,
        update_count=0,
        **dict.fromkeys(("created", "last_updated"), now - timedelta(weeks=30 - n)),
        **dict.fromkeys(("original_content", "all_content", "last_update_content"), text),
    )
for n, concern in enumerate(["Wet floor", "Loose cable", "Blocked exit", "Unlabelled bottle", "Dim lamp"]):
    models.SafetyIssue.objects.create(reporter=users[n], location=f"Bay {n + 1}", concern=concern)
