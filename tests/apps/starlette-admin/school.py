"""python school.py seed | PORT"""

import enum
import sys
from datetime import date, datetime, timedelta
from decimal import Decimal

import uvicorn
from sqlalchemy import Column, ForeignKey, Numeric, String, Table, Text, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette_admin.auth import AdminUser, AuthProvider
from starlette_admin.contrib.sqla import Admin, ModelView
from starlette_admin.exceptions import FormValidationError, LoginFailed

ENGINE = create_engine("sqlite:///site.db", connect_args={"check_same_thread": False}, pool_size=50)
PASSWORDS = {"swarm": "swarm-pass-1", "other": "swarm-pass-2"}


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)

    def __admin_repr__(self, request):
        return self.name


enrolment = Table(
    "enrolment",
    Base.metadata,
    Column("pupil_id", ForeignKey("pupil.id"), primary_key=True),
    Column("course_id", ForeignKey("course.id"), primary_key=True),
)


class Level(enum.StrEnum):
    beginner = "beginner"
    intermediate = "intermediate"
    advanced = "advanced"


class Teacher(Base):
    __tablename__ = "teacher"
    name: Mapped[str] = mapped_column(String(120))
    phone: Mapped[str | None] = mapped_column(String(40))
    biography: Mapped[str | None] = mapped_column(Text)
    visiting: Mapped[bool] = mapped_column(default=False)


class Course(Base):
    __tablename__ = "course"
    name: Mapped[str] = mapped_column(String(120))
    level: Mapped[Level]
    fee: Mapped[Decimal | None] = mapped_column(Numeric(7, 2))
    places: Mapped[int | None]
    teacher_id: Mapped[int | None] = mapped_column(ForeignKey("teacher.id"))
    teacher: Mapped[Teacher | None] = relationship()


class Pupil(Base):
    __tablename__ = "pupil"
    name: Mapped[str] = mapped_column(String(120))
    born: Mapped[date | None]
    guardian: Mapped[str | None] = mapped_column(String(120))
    courses: Mapped[list[Course]] = relationship(secondary=enrolment)


class Concert(Base):
    __tablename__ = "concert"
    name: Mapped[str] = mapped_column(String(120))
    venue: Mapped[str | None] = mapped_column(String(120))
    starts: Mapped[datetime | None]
    seats: Mapped[int | None]


class Named(ModelView):
    def __init__(self, model):
        # Left to itself, it orders them anew on each start.
        self.fields = ["id", *(name for name in model.__annotations__ if not name.endswith("_id"))]
        super().__init__(model)

    async def validate(self, request, data):
        if not (data["name"] or "").strip():
            raise FormValidationError({"name": "Give a name."})
        await super().validate(request, data)


class Staff(AuthProvider):
    async def login(self, username, password, remember_me, request):
        if PASSWORDS.get(username) != password:
            raise LoginFailed("Invalid username or password")
        request.session["user"] = username

    async def logout(self, request):
        request.session.clear()

    async def authenticate(self, request):
        return AdminUser(username=request.session["user"]) if "user" in request.session else None


def seed():
    Base.metadata.create_all(ENGINE)
    first = ["Ada", "Bruno", "Clara", "Dev", "Elif", "Farid", "Greta"]
    last = ["Marsh", "Okafor", "Petrov", "Quinn", "Rossi", "Sato", "Tanner", "Ueda"]
    people = [f"{first[i % 7]} {last[i % 8]}" for i in range(56)]
    instruments = ["Piano", "Violin", "Cello", "Flute", "Guitar", "Drums", "Trumpet", "Harp"]
    venues = ["Corn Exchange", "Main Hall", "Old Chapel", "Riverside Stage", "Town Library"]
    teachers = [
        Teacher(name=name, phone=f"01632 960{100 + i}", biography=f"Teaches {instruments[i % 8]}.", visiting=i % 3 == 0)
        for i, name in enumerate(people[:14])
    ]
    courses = [
        Course(
            name=f"{instruments[i % 8]} on {('Mondays', 'Wednesdays', 'Saturdays')[i % 3]}",
            level=list(Level)[i // 8],
            fee=Decimal(i * 1375 % 14000 + 950) / 100,
            places=i * 5 % 17 + 4,
            teacher=teachers[i % 14],
        )
        for i in range(24)
    ]
    pupils = [
        Pupil(
            name=name,
            born=date(2009, 1, 15) + timedelta(days=i * 397 % 3000),
            guardian=f"{first[i * 3 % 7]} {name.split()[1]}",
            courses=[courses[i % 24], courses[(i + 7) % 24]],
        )
        for i, name in enumerate(people[14:])
    ]
    concerts = [
        Concert(
            name=f"{instruments[i % 8]} {('evening', 'recital', 'showcase')[i % 3]}",
            venue=venues[i % 5],
            starts=datetime(2027, 2, 1, 19, 30) + timedelta(days=i * 23 % 200),
            seats=i * 37 % 260 + 40,
        )
        for i in range(23)
    ]
    with Session(ENGINE) as session, session.begin():
        session.add_all([*teachers, *courses, *pupils, *concerts])


def serve(port):
    sessions = Middleware(SessionMiddleware, secret_key="for-tests-only")
    admin = Admin(ENGINE, "Music School", auth_provider=Staff(), secret_key="for-tests-only", middlewares=[sessions])
    for model in (Pupil, Course, Teacher, Concert):
        admin.add_view(Named(model))
    app = Starlette()
    admin.mount_to(app)
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")


if sys.argv[1] == "seed":
    seed()
else:
    serve(int(sys.argv[1]))
