"""python nursery.py seed | PORT"""

import enum
import sys
from datetime import date, timedelta
from decimal import Decimal

import uvicorn
from piccolo import columns
from piccolo.apps.user.tables import BaseUser
from piccolo.columns.readable import Readable
from piccolo.engine.sqlite import SQLiteEngine
from piccolo.table import Table
from piccolo_admin.endpoints import TableConfig, create_admin
from piccolo_api.media.local import LocalMediaStorage
from piccolo_api.rate_limiting.middleware import InMemoryLimitProvider
from piccolo_api.session_auth.tables import SessionsBase

DB = SQLiteEngine("site.db")


class Account(BaseUser, db=DB):
    _pbkdf2_iteration_count = 1000


class Session(SessionsBase, db=DB):
    pass


class Grower(Table, db=DB):
    name = columns.Varchar(length=100, required=True, unique=True)
    town = columns.Varchar(length=100)
    email = columns.Email(null=True, default=None)
    organic = columns.Boolean()

    @classmethod
    def get_readable(cls):
        return Readable(template="%s", columns=[cls.name])


class Plant(Table, db=DB):
    class Light(enum.StrEnum):
        sun = "sun"
        half_shade = "half shade"
        shade = "shade"

    name = columns.Varchar(length=100, required=True)
    grower = columns.ForeignKey(Grower, on_delete=columns.OnDelete.set_null)
    light = columns.Varchar(length=20, choices=Light, default=Light.sun)
    price = columns.Numeric(digits=(7, 2))
    stock = columns.Integer()
    colours = columns.Array(columns.Varchar())
    care = columns.Text()


class Delivery(Table, db=DB):
    reference = columns.Varchar(length=60, required=True)
    address = columns.Varchar()
    day = columns.Date()
    crates = columns.Integer()
    paid = columns.Boolean()


class Leaflet(Table, db=DB):
    title = columns.Varchar(length=100, required=True)
    document = columns.Varchar()
    summary = columns.Text()


def seed():
    for table in (Account, Session, Grower, Plant, Delivery, Leaflet):
        table.create_table().run_sync()
    for name, secret in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
        Account.create_user_sync(name, secret, email=f"{name}@example.com", admin=True, active=True)
    towns = ["Ludlow", "Hexham", "Totnes", "Malton", "Alnwick", "Frome", "Rye"]
    trades = ["Gardens", "Seedlings", "Glasshouses"]
    kinds = ["Aster", "Fern", "Hosta", "Iris", "Lavender", "Peony", "Salvia", "Thyme"]
    sorts = ["Dwarf", "Giant", "Alpine", "Silver", "Early"]
    for i in range(21):
        name = f"{towns[i % 7]} {trades[i % 3]}"
        Grower(name=name, town=towns[i % 7], email=f"grower{i}@example.com", organic=i % 2 == 0).save().run_sync()
    for i in range(40):
        Plant(
            name=f"{sorts[i % 5]} {kinds[i % 8]}",
            grower=i % 21 + 1,
            light=list(Plant.Light)[i % 3],
            price=Decimal(i * 373 % 2400 + 150) / 100,
            stock=i * 37 % 140,
            colours=["white", "blue", "pink"][: i % 3 + 1],
            care="Water weekly.",
        ).save().run_sync()
    for i in range(38):
        Delivery(
            reference=f"D-{1000 + i * 17 % 101}",
            address=f"{i + 2} Mill Lane, {towns[i % 7]}",
            day=date(2025, 3, 1) + timedelta(days=i * 11 % 90),
            crates=i * 5 % 24 + 1,
            paid=i % 3 == 0,
        ).save().run_sync()
    for kind in kinds:
        Leaflet(title=f"Growing {kind}", summary="Soil, light and pruning.").save().run_sync()


def serve(port):
    documents = LocalMediaStorage(column=Leaflet.document, media_path="media")
    tables = [Grower, Plant, Delivery, TableConfig(Leaflet, media_storage=[documents])]
    # Every persona signs in from the same address.
    logins = InMemoryLimitProvider(limit=100_000, timespan=300)
    app = create_admin(tables, auth_table=Account, session_table=Session, rate_limit_provider=logins)
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")


if sys.argv[1] == "seed":
    seed()
else:
    serve(int(sys.argv[1]))
