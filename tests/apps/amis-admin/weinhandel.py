"""python weinhandel.py PORT STATIC_FOLDER"""

import random
import secrets
import sys
from datetime import date, timedelta
from typing import Annotated

import uvicorn
from fastapi import Body, FastAPI, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from fastapi_amis_admin import admin, amis
from fastapi_amis_admin.admin.settings import Settings
from fastapi_amis_admin.models import Field, SQLModel, TextChoices
from sqlalchemy import create_engine, update
from sqlalchemy.orm import Session

PASSWORDS = {"swarm": "swarm-pass-1", "other": "swarm-pass-2"}
SESSIONS = {}
ICON = "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E"
LOGIN = """<!doctype html><html lang="de"><meta charset="utf-8"><title>Anmelden</title><link rel="icon" href="data:,">
<main><h1>Weinhandel Rebstock</h1>{}<form method="post">
<p><label>Benutzername <input name="username" autocomplete="username" required></label>
<p><label>Passwort <input name="password" type="password" autocomplete="current-password" required></label>
<p><button>Anmelden</button></form></main>"""


class Farbe(TextChoices):
    rot = "rot", "Rot"
    weiss = "weiss", "Weiß"
    rose = "rose", "Rosé"


class Status(TextChoices):
    offen = "offen", "Offen"
    bezahlt = "bezahlt", "Bezahlt"
    geliefert = "geliefert", "Geliefert"


class Record(SQLModel):
    id: int | None = Field(None, primary_key=True, title="Nr.")


class Wein(Record, table=True):
    name: str = Field(title="Name", max_length=120)
    farbe: Farbe = Field(Farbe.rot, title="Farbe")
    jahrgang: int | None = Field(None, title="Jahrgang")
    preis: float | None = Field(None, title="Preis", amis_form_item={"precision": 2})
    bestand: int | None = Field(None, title="Bestand")
    beschreibung: str | None = Field(None, title="Beschreibung", amis_form_item="textarea")


class Kunde(Record, table=True):
    name: str = Field(title="Name", max_length=120)
    email: str | None = Field(None, title="E-Mail")
    ort: str | None = Field(None, title="Ort")
    telefon: str | None = Field(None, title="Telefon")
    newsletter: bool = Field(False, title="Newsletter")


class Bestellung(Record, table=True):
    zeichen: str = Field(title="Zeichen", max_length=60)
    status: Status = Field(Status.offen, title="Status")
    lieferdatum: date | None = Field(None, title="Lieferdatum")
    flaschen: int | None = Field(None, title="Flaschen")
    kunde_id: int | None = Field(None, title="Kunde", foreign_key="kunde.id")


class Winzer(Record, table=True):
    name: str = Field(title="Name", max_length=120)
    gebiet: str | None = Field(None, title="Gebiet")
    hektar: int | None = Field(None, title="Hektar")


class Station(Record, table=True):
    name: str = Field(title="Name", max_length=120)
    anschrift: str | None = Field(None, title="Anschrift")
    platz: int = 1000


class Notiz(Record, table=True):
    titel: str = Field(title="Titel", max_length=120)
    text: str | None = Field(None, title="Text", amis_form_item="textarea")
    konto: str = ""


class Table(admin.ModelAdmin):
    display_item_action_as_column = True
    hidden = ()

    def __init__(self, app):
        self.list_display = [getattr(self.model, name) for name in self.model.model_fields if name not in self.hidden]
        self.create_fields = self.update_fields = self.list_display[1:]
        self.read_fields = self.list_display[:]
        super().__init__(app)


class Weine(Table):
    page_schema, model = amis.PageSchema(label="Weine", isDefaultPage=True), Wein
    search_fields = (Wein.name,)


class Kunden(Table):
    page_schema, model = "Kunden", Kunde
    search_fields = Kunde.name, Kunde.ort


class Bestellungen(Table):
    page_schema, model = "Bestellungen", Bestellung
    search_fields = (Bestellung.zeichen,)


class Winzerliste(Table):
    page_schema, model = "Winzer", Winzer
    search_fields = (Winzer.name,)


class Liefertour(Table):
    page_schema, model, hidden = "Liefertour", Station, ("platz",)
    ordering, list_per_page = (Station.platz, Station.id), 50

    async def get_list_table(self, request):
        table = await super().get_list_table(request)
        table.draggable, table.saveOrderApi = True, f"post:{self.router_path}/order"
        return table

    def register_router(self):
        @self.router.post("/order")
        async def save_order(ids: Annotated[str, Body(embed=True)]):
            for platz, station in enumerate(ids.split(",")):
                await self.db.async_execute(update(Station).where(Station.id == station).values(platz=platz))
            return {"status": 0, "msg": "Gespeichert"}

        return super().register_router()


class Notizen(Table):
    page_schema, model, hidden = "Meine Notizen", Notiz, ("konto",)
    search_fields = (Notiz.titel,)

    async def get_select(self, request: Request):
        return (await super().get_select(request)).where(Notiz.konto == request.state.konto)

    async def on_create_pre(self, request, obj, **more):
        return await super().on_create_pre(request, obj, **more) | {"konto": request.state.konto}

    async def owns(self, request, item_id, *_, **__):
        # The ids come here already narrowed by get_select.
        return item_id is None or bool(item_id)

    has_read_permission = has_update_permission = has_delete_permission = owns


def seed():
    chance = random.Random(7)
    reben = "Riesling", "Silvaner", "Spätburgunder", "Dornfelder", "Lemberger", "Grauburgunder", "Portugieser"
    farben = Farbe.weiss, Farbe.weiss, Farbe.rot, Farbe.rot, Farbe.rot, Farbe.weiss, Farbe.rose
    lagen = "Sonnenhang", "Schlossberg", "Kirchenstück", "Alte Reben", "Steinacker", "Mühlweg", "Herrenberg", "Kalkofen"
    vornamen = "Anna", "Jörg", "Leyla", "Moritz", "Greta", "Tobias", "Ines"
    namen = "Becker", "Krüger", "Vogt", "Aydin", "Lindner", "Schäfer", "Roth", "Pohl", "Weiß", "Hartmann", "Nowak"
    orte = "Mainz", "Köln", "Trier", "Würzburg", "Freiburg", "Kassel"
    gebiete = "Mosel", "Pfalz", "Franken", "Baden", "Nahe"
    for n in range(54):
        yield Wein(
            name=f"{reben[n % 7]} {lagen[n % 8]}",
            farbe=farben[n % 7],
            jahrgang=chance.randint(2015, 2024),
            preis=chance.randint(590, 4800) / 100,
            bestand=chance.randint(0, 240),
            beschreibung=chance.choice(["Trocken, mit feiner Säure.", "Im Holzfass gereift.", "Leicht und fruchtig."]),
        )
    for n in range(47):
        yield Kunde(
            name=f"{vornamen[n % 7]} {namen[n % 11]}",
            email=f"kunde{n + 1}@example.com",
            ort=chance.choice(orte),
            telefon=f"069 90009 {100 + 13 * n}",
            newsletter=n % 3 != 2,
        )
    for n in range(68):
        yield Bestellung(
            zeichen=f"B-{2500 + n}",
            status=chance.choice(list(Status)),
            lieferdatum=date(2025, 1, 6) + timedelta(chance.randint(0, 300)),
            flaschen=6 * chance.randint(1, 20),
            kunde_id=chance.randint(1, 47),
        )
    for n in range(23):
        name = f"Weingut {namen[n % 11]} {lagen[n % 8]}"
        yield Winzer(name=name, gebiet=gebiete[n % 5], hektar=chance.randint(3, 120))
    for n, name in enumerate(["Gasthof Linde", "Hotel am Dom", "Feinkost Roth", "Café Ufer", "Ratskeller", "Hofladen"]):
        yield Station(name=name, anschrift=f"Rheinstraße {4 + 17 * n}, Mainz", platz=n)
    for n, titel in enumerate(["Messe planen", "Kartons bestellen", "Preisliste prüfen", "Probe im Mai"]):
        yield Notiz(titel=titel, text="Bis Ende des Monats erledigen.", konto=list(PASSWORDS)[n % 2])


def build(static):
    app = FastAPI(openapi_url=None)
    app.mount("/static", StaticFiles(directory=static))
    settings = Settings(
        site_title="Weinhandel Rebstock",
        site_icon=ICON,
        language="de_DE",
        amis_cdn="/static",
        database_url_async="sqlite+aiosqlite:///site.db",
    )
    site = admin.BaseAdminSite(settings)
    site.register_admin(Weine, Kunden, Bestellungen, Winzerliste, Liefertour, Notizen)
    site.mount_app(app)

    # The package has no login of its own.
    @app.middleware("http")
    async def require_login(request: Request, call_next):
        request.state.konto = SESSIONS.get(request.cookies.get("sitzung"))
        if request.url.path.startswith("/admin") and not request.state.konto:
            return RedirectResponse("/login", 303)
        return await call_next(request)

    @app.get("/")
    def home():
        return RedirectResponse("/admin/")

    @app.get("/login")
    def login_page():
        return HTMLResponse(LOGIN.format(""))

    @app.post("/login")
    def login(username: Annotated[str, Form()] = "", password: Annotated[str, Form()] = ""):
        if PASSWORDS.get(username) != password:
            return HTMLResponse(LOGIN.format('<p role="alert">Benutzername oder Passwort ist falsch.</p>'))
        token = secrets.token_hex()
        SESSIONS[token] = username
        answer = RedirectResponse("/admin/", 303)
        answer.set_cookie("sitzung", token, httponly=True)
        return answer

    return app


if __name__ == "__main__":
    engine = create_engine("sqlite:///site.db")
    SQLModel.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add_all(seed())
    uvicorn.run(build(sys.argv[2]), host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
