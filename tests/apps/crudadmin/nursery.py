"""A plant nursery's growers, plants and orders, in CRUDAdmin. The accounts are in the same database."""

import enum
from contextlib import asynccontextmanager
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from pathlib import Path

from crudadmin import CRUDAdmin
from crudauth import get_password_hash
from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, EmailStr, Field
from sqlalchemy import ForeignKey, Numeric
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

DATABASE = f"sqlite+aiosqlite:///{Path('site.db').absolute()}"
engine = create_async_engine(DATABASE, connect_args={"timeout": 20})
Session = async_sessionmaker(engine, expire_on_commit=False)


class Base(DeclarativeBase):
    pass


class Grower(Base):
    __tablename__ = "grower"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str]
    town: Mapped[str]
    organic: Mapped[bool]


class Plant(Base):
    __tablename__ = "plant"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    care: Mapped[str]
    price: Mapped[Decimal] = mapped_column(Numeric(8, 2))
    stock: Mapped[int]
    hardy: Mapped[bool]
    grower_id: Mapped[int] = mapped_column(ForeignKey("grower.id"))
    grower: Mapped[Grower] = relationship()


class Order(Base):
    __tablename__ = "plant_order"
    id: Mapped[int] = mapped_column(primary_key=True)
    customer: Mapped[str]
    address: Mapped[str]
    quantity: Mapped[int]
    due: Mapped[date]
    status: Mapped[str]
    plant_id: Mapped[int] = mapped_column(ForeignKey("plant.id"))
    plant: Mapped[Plant] = relationship()


class Status(enum.StrEnum):
    placed = "placed"
    packed = "packed"
    delivered = "delivered"


class GrowerForm(BaseModel):
    name: str
    email: EmailStr
    town: str
    organic: bool = Field(None)


class PlantForm(BaseModel):
    name: str
    care: str
    price: Decimal = Field(ge=0, lt=10**6)
    stock: int = Field(ge=0, lt=10**9)
    hardy: bool = Field(None)
    grower_id: int = Field(title="Grower")


class OrderForm(BaseModel):
    customer: str
    address: str
    quantity: int = Field(gt=0, lt=10**9)
    due: date
    status: Status
    plant_id: int = Field(title="Plant")


def records():
    towns = "Ashby", "Corwick", "Eldham", "Marlow Cross", "Tarn End"
    growers = product(("Brook", "Fell", "Heath", "Moor", "Ridge", "Vale", "Weir"), ("Acres", "Beds", "Farm", "Glass"))
    for n, (place, kind) in enumerate(growers):
        email = f"{place}.{kind}@example.com".lower()
        yield Grower(name=f"{place} {kind}", email=email, town=towns[n % 5], organic=n % 3 == 0)
    cares = "Water weekly", "Keep in shade", "Cut back in autumn", "Feed in spring"
    kinds = "Sage", "Aster", "Thyme", "Fern", "Poppy", "Iris", "Mallow", "Clover", "Yarrow"
    for n, (look, kind) in enumerate(product(("Silver", "Dwarf", "Marsh", "Alpine", "Trailing"), kinds)):
        numbers = {"price": Decimal(195 + n * 137 % 2200) / 100, "stock": n * 7 % 45 * 5 // 2 + 2}
        yield Plant(name=f"{look} {kind}", care=cares[n % 4], hardy=n % 3 != 1, grower_id=n % 28 + 1, **numbers)
    people = product(("Nadia", "Tom", "Inès", "Ravi", "Greta", "Owen"), ("Pike", "Adair", "Sole", "Marr", "Kent", "Yu"))
    for n, (first, last) in enumerate(people):
        yield Order(
            customer=f"{first} {last}",
            address=f"{n + 3} Kiln Lane, {towns[n % 5]}",
            quantity=n * 5 % 23 + 1,
            due=date(2025, 3, 3) + timedelta(days=n * 11 % 90),
            status=list(Status)[n % 3],
            plant_id=n * 4 % 45 + 1,
        )


async def session():
    async with Session() as opened:
        yield opened


admin = CRUDAdmin(
    session=session,
    SECRET_KEY="for-tests-only-" * 3,
    admin_db_url=DATABASE,
    secure_cookies=False,
    max_sessions_per_user=1000,
    session_timeout_minutes=600,
)
for model, form, shown in ((Grower, GrowerForm, "name"), (Plant, PlantForm, "name"), (Order, OrderForm, "customer")):
    admin.add_view(model=model, create_schema=form, update_schema=form, display_field=shown)


@asynccontextmanager
async def lifespan(_):
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    await admin.initialize()
    async with Session.begin() as db:
        db.add_all(records())
        for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
            hashed = get_password_hash(password)
            db.add(admin.db_config.AdminUser(username=name, hashed_password=hashed, is_superuser=True))
    yield


app = FastAPI(lifespan=lifespan, openapi_url=None)
app.add_api_route("/", lambda: RedirectResponse("/admin/"))
app.mount("/admin", admin.app)
