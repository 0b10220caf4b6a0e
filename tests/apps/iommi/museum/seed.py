from datetime import date, timedelta
from decimal import Decimal
from itertools import product

from django.contrib.auth.models import Permission, User

from museum.models import Exhibit, Lender, Loan, Material

for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    user = User.objects.create_user(name, password=password, is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="museum"))

materials = [Material.objects.create(name=name) for name in ("Oak", "Brass", "Linen", "Glass", "Iron", "Clay", "Horn")]
FIRST = ["Runa", "Emil", "Odile", "Tariq", "Berit", "Colm", "Ines", "Jarek", "Wanda"]
LAST = ["Moberg", "Achterberg", "Quill", "Szabo", "Dunmore"]
lenders = [
    Lender.objects.create(
        name=f"{first} {last}",
        town=["Saltby", "Eastmere", "Wick End", "Norrow"][n % 4],
        email=f"{first}.{last}@example.com".lower(),
        phone=f"555 01{n * 17 % 100:02}",
        anonymous=n % 6 == 0,
    )
    for n, (first, last) in enumerate(product(FIRST, LAST))
]
THINGS = ["lantern", "churn", "compass", "slate", "loom", "kettle", "sextant", "cradle", "bell", "trunk"]
OWNERS = ["Pilot's", "Miller's", "Teacher's", "Weaver's", "Ferryman's"]
for n, (thing, owner) in enumerate(product(THINGS, OWNERS)):
    exhibit = Exhibit.objects.create(
        name=f"{owner} {thing}",
        room=["Harbour", "Farm", "School", "Store"][n % 4],
        weight=40 + n * 733 % 12000,
        fragile=n % 3 == 0,
        provenance=f"Found in an attic in {1950 + n}.",
    )
    exhibit.materials.set([materials[n % 7], materials[(n + 3) % 7]])
    if n < 46:
        Loan.objects.create(
            purpose=f"{['Spring show', 'School week', 'Jubilee', 'Repair study'][n % 4]} {n + 1}",
            exhibit=exhibit,
            lender=lenders[n * 7 % 45],
            due=date(2027, 2, 1) + timedelta(days=n * 53 % 400),
            insured_value=Decimal(2500 + n * 91375 % 1500000) / 100,
            returned=n % 5 == 0,
        )
