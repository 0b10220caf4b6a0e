"""python lettings.py seed | PORT"""

import enum
import sys
from datetime import date, timedelta

import uvicorn
from fastadmin import SqlAlchemyModelAdmin, fastapi_app, register
from fastapi import FastAPI
from sqlalchemy import Column, ForeignKey, Table, Text, create_engine, select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship

SESSIONS = async_sessionmaker(create_async_engine("sqlite+aiosqlite:///site.db"), expire_on_commit=False)


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)

    def __str__(self):
        return self.name


fitted = Table(
    "fitted",
    Base.metadata,
    Column("cottage_id", ForeignKey("cottage.id"), primary_key=True),
    Column("amenity_id", ForeignKey("amenity.id"), primary_key=True),
)


class Status(enum.StrEnum):
    enquiry = "enquiry"
    confirmed = "confirmed"
    paid = "paid"


class Account(Base):
    __tablename__ = "account"
    username: Mapped[str]
    password: Mapped[str]

    def __str__(self):
        return self.username


class Amenity(Base):
    __tablename__ = "amenity"
    name: Mapped[str]
    description: Mapped[str | None] = mapped_column(Text)


class Cottage(Base):
    __tablename__ = "cottage"
    name: Mapped[str]
    village: Mapped[str | None]
    beds: Mapped[int | None]
    nightly_rate: Mapped[float | None]
    dogs_welcome: Mapped[bool] = mapped_column(default=False)
    amenities: Mapped[list[Amenity]] = relationship(secondary=fitted)


class Guest(Base):
    __tablename__ = "guest"
    name: Mapped[str]
    town: Mapped[str | None]
    notes: Mapped[str | None] = mapped_column(Text)
    newsletter: Mapped[bool] = mapped_column(default=False)


class Booking(Base):
    __tablename__ = "booking"
    name: Mapped[str]
    arrival: Mapped[date | None]
    nights: Mapped[int | None]
    status: Mapped[Status]
    cottage_id: Mapped[int | None] = mapped_column(ForeignKey("cottage.id"))
    cottage: Mapped[Cottage | None] = relationship()


@register(Cottage, sqlalchemy_sessionmaker=SESSIONS)
class CottageAdmin(SqlAlchemyModelAdmin):
    list_display = ("name", "village", "beds", "nightly_rate", "dogs_welcome")
    list_display_links = ("name",)
    list_filter = ("village", "dogs_welcome")
    search_fields = ("name", "village")


@register(Booking, sqlalchemy_sessionmaker=SESSIONS)
class BookingAdmin(SqlAlchemyModelAdmin):
    list_display = ("name", "arrival", "nights", "status")
    list_display_links = search_fields = ("name",)
    list_filter = ("status",)


@register(Guest, sqlalchemy_sessionmaker=SESSIONS)
class GuestAdmin(SqlAlchemyModelAdmin):
    list_display = ("name", "town", "newsletter")
    list_display_links = ("name",)
    search_fields = ("name", "town")


@register(Amenity, sqlalchemy_sessionmaker=SESSIONS)
class AmenityAdmin(SqlAlchemyModelAdmin):
    list_display = ("name", "description")
    list_display_links = search_fields = ("name",)


@register(Account, sqlalchemy_sessionmaker=SESSIONS)
class AccountAdmin(SqlAlchemyModelAdmin):
    list_display = ("username",)
    exclude = ("password",)

    async def authenticate(self, username, password):
        async with SESSIONS() as session:
            return await session.scalar(select(Account.id).filter_by(username=username, password=password))

    async def has_add_permission(self, user_id=None):
        return False

    has_change_permission = has_delete_permission = has_add_permission


def seed():
    engine = create_engine("sqlite:///site.db")
    Base.metadata.create_all(engine)
    villages = ["Amble", "Beer", "Craster", "Mousehole", "Staithes", "Tenby", "Walberswick"]
    first = ["Anna", "Ben", "Carys", "Dmitri", "Esme", "Femi", "Gus"]
    last = ["Hale", "Imani", "Joyce", "Kerr", "Lund", "Moss"]
    people = [f"{first[i % 7]} {last[i % 6]}" for i in range(42)]
    views = ["Gull", "Harbour", "Dune", "Anchor", "Samphire", "Tide", "Pebble"]
    comforts = ["Wood stove", "Sea view", "Parking", "Garden", "Cot", "Dishwasher", "Bicycles", "Hot tub"]
    amenities = [Amenity(name=name, description="Included in the rate.") for name in comforts]
    cottages = [
        Cottage(
            name=f"{views[i % 7]} {('Cottage', 'House', 'Loft', 'Barn')[i % 4]}",
            village=villages[i * 3 % 7],
            beds=i * 5 % 11 + 1,
            nightly_rate=i * 37 % 190 + 62.5,
            dogs_welcome=i % 3 == 0,
            amenities=[amenities[i % 8], amenities[(i + 3) % 8]],
        )
        for i in range(28)
    ]
    guests = [
        Guest(name=name, town=villages[i * 2 % 7], notes="Has stayed before.", newsletter=i % 2 == 0)
        for i, name in enumerate(people[:34])
    ]
    bookings = [
        Booking(
            name=f"{name} and party",
            arrival=date(2027, 4, 3) + timedelta(days=i * 17 % 150),
            nights=i * 3 % 13 + 2,
            status=list(Status)[i % 3],
            cottage=cottages[i % 28],
        )
        for i, name in enumerate(people)
    ]
    accounts = [Account(username="swarm", password="swarm-pass-1"), Account(username="other", password="swarm-pass-2")]
    with Session(engine) as session, session.begin():
        session.add_all([*accounts, *amenities, *cottages, *guests, *bookings])


if sys.argv[1] == "seed":
    seed()
else:
    app = FastAPI()
    app.mount("/admin", fastapi_app)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
