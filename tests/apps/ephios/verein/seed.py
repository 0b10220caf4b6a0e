from datetime import date, timedelta
from itertools import product

from django.contrib.auth.models import Group
from django.utils import timezone
from dynamic_preferences.registries import global_preferences_registry
from ephios.core import models
from ephios.plugins.pages.models import Page
from ephios.plugins.simpleresource.models import Resource, ResourceCategory
from guardian.shortcuts import assign_perm

PLUGINS = "baseshiftstructures", "basesignupflows", "pages", "qualification_management", "simpleresource"
global_preferences_registry.manager()["general__enabled_plugins"] = [f"ephios.plugins.{name}" for name in PLUGINS]
everyone, planners, *teams = (Group.objects.create(name=n) for n in ("Helfende", "Planung", "Jugend", "Wasserwacht"))
assign_perm("core.add_event", planners)
assign_perm("publish_event_for_group", planners, everyone)

category = models.QualificationCategory.objects.create(title="Ausbildung")
qualifications = [
    models.Qualification.objects.create(title=title, abbreviation=short, category=category, is_imported=False)
    for short, title in {"EH": "Ersthelfer", "SAN": "Sanitäter", "GF": "Gruppenführer", "FU": "Sprechfunker"}.items()
]


def member(email, name, number, password=None, **more):
    user = models.UserProfile(email=email, display_name=name, phone=f"030 555 {1000 + number}", **more)
    user.date_of_birth = date(1965 + number, number % 12 + 1, number % 27 + 1)
    user.set_password(password)
    user.save()
    user.groups.add(everyone, teams[number % 2])
    models.QualificationGrant.objects.create(user=user, qualification=qualifications[number % 4])
    if number % 3 == 0:
        models.WorkingHours.objects.create(user=user, hours=2 + number, reason="Fahrzeugpflege", date=date.today())
    return user


member("swarm@example.com", "Sabine Schwarm", 0, "swarm-pass-1", is_staff=True, is_superuser=True).groups.add(planners)
member("other@example.com", "Otto Anders", 1, "swarm-pass-2")
NAMES = product(
    ("Anna", "Bernd", "Clara", "Dirk", "Elke", "Finn"), ("Albers", "Brandt", "Kunz", "Lorenz", "Voigt", "Zeller")
)
for number, (first, last) in enumerate(NAMES, 2):
    member(f"{first}.{last}@example.com".lower(), f"{first} {last}", number)

types = [models.EventType.objects.create(title=title) for title in ("Sanitätsdienst", "Fortbildung", "Bereitschaft")]
OCCASIONS = "Stadtlauf", "Funkübung", "Hafenfest", "Reitturnier", "Blutspende", "Flohmarkt", "Konzert", "Zeltlager"
morning = timezone.localtime().replace(hour=9, minute=0, second=0, microsecond=0)
for number, (town, occasion) in enumerate(product(("Altdorf", "Bergheim", "Lindau", "Neustadt", "Seefeld"), OCCASIONS)):
    event = models.Event.objects.create(
        title=f"{occasion} {town}",
        description=f"Treffpunkt ist Tor {number + 1}. Bitte Einsatzkleidung mitbringen.",
        location=f"Marktplatz {number + 1}, {town}",
        type=types[number % 3],
        active=True,
    )
    for group, permission in ((everyone, "view"), (planners, "view"), (planners, "change")):
        assign_perm(f"core.{permission}_event", group, event)
    start = morning + timedelta(days=7 + 9 * number)
    models.Shift.objects.create(
        event=event,
        meeting_time=start - timedelta(minutes=30),
        start_time=start,
        end_time=start + timedelta(hours=6),
        signup_flow_slug="instant_confirmation",
        structure_slug="uniform",
        structure_configuration={"minimum_age": 16},
    )

for name, titles in {"Fahrzeuge": ("Rettungswagen", "Kleinbus"), "Material": ("Funkgerät", "Zelt")}.items():
    kind = ResourceCategory.objects.create(name=name)
    for title, number in product(titles, (1, 2, 3)):
        Resource.objects.create(title=f"{title} {number}", category=kind)
for title in ("Satzung", "Anfahrt", "Dienstkleidung", "Kontakt"):
    Page.objects.create(title=title, slug=title.lower(), content=f"Fragen zum Thema {title} beantwortet der Vorstand.")

# Reading a preference stores its default, which would otherwise look like a visitor's write.
global_preferences_registry.manager().all()
for kind in types:
    kind.preferences.all()
