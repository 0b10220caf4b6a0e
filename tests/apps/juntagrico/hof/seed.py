from datetime import date, timedelta
from itertools import product

from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils import timezone
from juntagrico.entity.depot import Depot
from juntagrico.entity.jobs import ActivityArea, Assignment, JobType, RecuringJob
from juntagrico.entity.location import Location
from juntagrico.entity.member import Member
from juntagrico.entity.share import Share
from juntagrico.entity.subtypes import SubscriptionType
from juntagrico.management.commands.generate_testdata import Command

FIRST = ["Anna", "Beat", "Céline", "Dario", "Elsa", "Fritz", "Greta", "Hans", "Ida", "Jürg"]
LAST = ["Amstutz", "Bühler", "Caduff", "Egli", "Frei", "Gerber", "Huber", "Imhof", "Keller", "Lüthi", "Meier", "Roth"]
TOWNS = [("8004", "Zürich"), ("8400", "Winterthur"), ("8610", "Uster"), ("5400", "Baden")]
SINCE = date(2024, 1, 1)


def new_member(n, first, last, email):
    zipcode, town = TOWNS[n % 4]
    return Member.objects.create(
        first_name=first,
        last_name=last,
        email=email,
        addr_street=f"Feldweg {n + 1}",
        addr_zipcode=zipcode,
        addr_location=town,
        phone=f"044 555 {1000 + n}",
        mobile_phone=f"079 555 {1000 + n}",
    )


call_command("generate_testdata")
Location.objects.update(latitude=None, longitude=None)
Depot.objects.update(access_information="Der Schlüssel liegt im Briefkasten")
depots, kind = list(Depot.objects.all()), SubscriptionType.objects.get()

members = []
for n, (username, password) in enumerate([("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")]):
    members.append(new_member(n, username.title(), "Vogel", f"{username}@example.com"))
    user = members[-1].user
    user.username, user.is_staff = username, True
    user.set_password(password)
    user.save()
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="juntagrico"))
for n, (last, first) in enumerate(product(LAST, FIRST)):
    members.append(new_member(n, first, last, f"mitglied{n}@example.com"))
Member.objects.update(confirmed=True)
for n, member in enumerate(members[:36]):
    for _ in range(2):
        Share.objects.create(member=member, paid_date=SINCE if n < 30 else None)
    if n < 30:
        Command.create_subscription(depots[n % 2], member, kind, SINCE)

for n, name in enumerate(["Abpacken", "Ausfahren", "Giessen", "Kompost", "Säen"]):
    area = ActivityArea.objects.create(name=name, description=f"{name} auf dem Hof")
    area.members.set(members[n:40:5])
    job_type = JobType.objects.create(
        name=name, description="Handschuhe mitbringen", activityarea=area, default_duration=2 + n % 3, location_id=1
    )
    for week in range(8):
        when = timezone.now().replace(hour=8, minute=0, second=0, microsecond=0) + timedelta(2 + n + 7 * week)
        job = RecuringJob.objects.create(type=job_type, slots=4 + week, time=when)
        for member in members[2 + week : 3 + week + n % 3]:
            Assignment.objects.create(job=job, member=member, amount=1)
