"""A furniture shop with 56 persons, 40 organizations and 48 products."""

from decimal import Decimal

from lino.api import rt

FIRST = ["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Gus"]
LAST = ["Kerr", "Bell", "Moss", "Dunn", "Ito", "Frost", "Lund", "Hart"]
STREETS = ["Quay Road", "Mill Lane", "Dune Way", "Station Road", "Market Street"]
PIECES = ["Table", "Chair", "Shelf", "Bench", "Stool", "Desk", "Cabinet", "Lamp"]
WOODS = ["oak", "ash", "pine", "birch", "walnut", "beech"]
models = rt.models


def store(record):
    record.full_clean()
    record.save()
    return record


def address(n):
    return {"street": STREETS[n % 5], "street_no": str(n * 7 % 90 + 1), "phone": f"555 01{n:02}"}


for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    user = models.users.User(username=name, first_name=name.title(), user_type=models.users.UserTypes.admin)
    user.set_password(password)
    store(user)
for n in range(56):
    names = {"first_name": FIRST[n % 7], "last_name": LAST[n % 8]}
    store(models.contacts.Person(**names, email=f"person{n}@example.com", **address(n))).propagate_contact_details()
for n in range(40):
    name = f"{LAST[n % 8]} {['Timber', 'Hotels', 'Studio', 'Freight', 'Bakery'][n % 5]}"
    store(
        models.contacts.Company(name=name, email=f"office{n}@example.com", **address(n + 56))
    ).propagate_contact_details()
categories = [store(models.products.Category(name=name)) for name in ("Kitchen", "Office", "Garden")]
for n in range(48):
    store(
        models.products.Product(
            name=f"{PIECES[n * 3 % 8]} in {WOODS[n // 8]}",
            ref=f"P{100 + n * 37 % 400}",
            category=categories[n % 3],
            sales_price=Decimal("8.50") + n * 53 % 340,
        )
    )
