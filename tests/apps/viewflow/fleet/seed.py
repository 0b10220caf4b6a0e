"""A courier firm with 40 vehicles, 56 drivers and 70 trips."""

from datetime import date, timedelta
from decimal import Decimal

from django.contrib.auth.models import Permission, User

from fleet.models import Driver, Trip, Vehicle

FIRST = ["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Gus"]
LAST = ["Kerr", "Bell", "Moss", "Dunn", "Ito", "Frost", "Lund", "Hart"]
COLOURS = ["Red", "Blue", "White", "Green", "Grey", "Amber", "Black", "Teal"]
LOADS = ["Parcels", "Flowers", "Timber", "Books", "Linen", "Spares", "Bread"]
PLACES = ["harbour", "airport", "market", "station", "school", "clinic", "mill", "depot", "stadium", "library"]

for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    user = User.objects.create_user(name, f"{name}@example.com", password)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="fleet"))
vehicles = [
    Vehicle.objects.create(
        name=f"{COLOURS[n % 8]} {['van', 'lorry', 'pickup', 'estate', 'minibus'][n % 5]}",
        plate=f"HC-{100 + n * 37 % 800}",
        fuel=["Diesel", "Petrol", "Electric"][n % 3],
        mileage=800 + n * 7919 % 140000,
        insured=n % 7 != 0,
        notes=f"Parked in bay {n + 1}",
    )
    for n in range(40)
]
drivers = [
    Driver.objects.create(
        name=f"{FIRST[n % 7]} {LAST[n % 8]}",
        email=f"{LAST[n % 8].lower()}{n}@example.com",
        phone=f"555 01{n:02}",
        hired=date(2021, 3, 1) + timedelta(days=n * 211 % 1700),
    )
    for n in range(56)
]
for n in range(70):
    Trip.objects.create(
        purpose=f"{LOADS[n % 7]} to the {PLACES[n % 10]}",
        vehicle=vehicles[n * 3 % 40],
        driver=drivers[n * 5 % 14],
        day=date(2026, 1, 5) + timedelta(days=n * 41 % 300),
        cost=Decimal("6.25") + n * 53 % 240,
        remarks=f"Loaded at gate {n % 4 + 1}",
    )
