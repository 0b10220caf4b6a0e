from datetime import date, timedelta

from creme.creme_core.auth import EntityCredentials as Can
from creme.creme_core.models import CremeUser, Currency, Relation, SetCredentials, UserRole
from creme.opportunities.models import Opportunity, SalesPhase
from creme.persons.constants import REL_SUB_EMPLOYED_BY
from creme.persons.models import Contact, Organisation, Sector
from creme.tickets.models import Criticity, Priority, Status, Ticket
from django.contrib.contenttypes.models import ContentType

FIRST = ["Adèle", "Bruno", "Céline", "Denis", "Emma", "Farid", "Gaëlle", "Hugo", "Inès", "Jules", "Karine"]
LAST = [
    "Arnaud",
    "Benoit",
    "Carré",
    "Dumas",
    "Fabre",
    "Girard",
    "Hamel",
    "Lenoir",
    "Moreau",
    "Noël",
    "Perrin",
    "Roux",
    "Vidal",
]
TRADES = ["Ateliers", "Boulangerie", "Cabinet", "Imprimerie", "Librairie", "Menuiserie", "Transports"]
NEEDS = ["Site marchand", "Catalogue", "Formation", "Maintenance", "Audit"]
APPS = ["documents", "persons", "activities", "assistants", "products", "opportunities", "tickets"]

role = UserRole.objects.create(name="Commercial", allowed_apps=["creme_core", *APPS])
kinds = ContentType.objects.filter(app_label__in=APPS)
kinds = [kind for kind in kinds if hasattr(kind.model_class(), "cremeentity_ptr")]
role.creatable_ctypes.set(kinds)
role.exportable_ctypes.set(kinds)
if hasattr(role, "listable_ctypes"):
    role.listable_ctypes.set(kinds)
SetCredentials.objects.create(
    role=role, set_type=SetCredentials.ESET_ALL, value=Can.VIEW | Can.CHANGE | Can.DELETE | Can.LINK | Can.UNLINK
)
users = []
for number, (name, first, last) in enumerate([("swarm", "Simon", "Weber"), ("other", "Odile", "Thery")], 1):
    user = CremeUser(username=name, first_name=first, last_name=last, email=f"{name}@example.com", role=role)
    user.set_password(f"swarm-pass-{number}")
    user.save()
    users.append(user)
root = CremeUser.objects.get(username="root")
root.set_unusable_password()
root.save()


def one_of(model, n):
    rows = model.objects.order_by("pk")
    return rows[n % len(rows)]


agency = Organisation.objects.filter(is_managed=True).first()
for n in range(1, 65):
    user = users[n % 5 == 0]
    firm = Organisation.objects.create(
        user=user,
        name=f"{TRADES[n % 7]} {LAST[n % 13]}",
        phone=f"01 99 00 10 {n:02}",
        email=f"accueil{n}@example.com",
        sector=one_of(Sector, n),
        capital=1000 * (1 + n * 7 % 90),
        description=f"Client depuis {2000 + n % 24}.",
    )
    contact = Contact.objects.create(
        user=user,
        first_name=FIRST[n % 11],
        last_name=LAST[n * 3 % 13],
        phone=f"01 99 00 20 {n:02}",
        mobile=f"06 39 98 30 {n:02}",
        email=f"contact{n}@example.com",
    )
    Relation.objects.create(user=user, subject_entity=contact, type_id=REL_SUB_EMPLOYED_BY, object_entity=firm)
    Opportunity.objects.create(
        user=user,
        name=f"{NEEDS[n % 5]} pour {firm.name}",
        reference=f"OP-{n:03}",
        emitter=agency,
        target=firm,
        sales_phase=one_of(SalesPhase, n),
        currency=one_of(Currency, 0),
        estimated_sales=500 * (1 + n * 11 % 60),
        expected_closing_date=date.today() + timedelta(days=3 * n),
    )
    Ticket.objects.create(
        user=user,
        title=f"{NEEDS[n * 2 % 5]} : demande {n}",
        description=f"Signalé par {contact.first_name} {contact.last_name}.",
        status=one_of(Status, 0),
        priority=one_of(Priority, n),
        criticity=one_of(Criticity, n),
    )
