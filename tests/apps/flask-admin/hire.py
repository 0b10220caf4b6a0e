"""python hire.py seed | PORT"""

import os
import random
import secrets
import sys
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import product
from pathlib import Path

from flask import Flask, redirect, render_template_string, request, session
from flask_admin import Admin, AdminIndexView, expose
from flask_admin.contrib.fileadmin import FileAdmin
from flask_admin.contrib.sqla import ModelView
from flask_admin.menu import MenuLink
from flask_admin.theme import Bootstrap4Theme
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Boolean, Column, Date, Enum, ForeignKey, Integer, Numeric, String, Text
from sqlalchemy.orm import relationship
from waitress import serve

PASSWORDS = {"swarm": "swarm-pass-1", "other": "swarm-pass-2"}
FILES = Path("files").resolve()
STATUSES = "reserved", "out", "returned", "cancelled"
LOGIN = """<!doctype html>
<html lang="en">
<title>Sign in - Millrace Tool Hire</title>
<link rel="stylesheet" href="/admin/static/bootstrap/bootstrap4/swatch/default/bootstrap.min.css">
<main class="container mt-5" style="max-width: 24rem">
  <h1 class="h3">Sign in</h1>
  {% if refused %}<p class="alert alert-danger" role="alert">Wrong username or password.</p>{% endif %}
  <form method="post">
    <label for="username">Username</label>
    <input class="form-control mb-3" id="username" name="username" required>
    <label for="password">Password</label>
    <input class="form-control mb-3" id="password" name="password" type="password" required>
    <button class="btn btn-primary">Sign in</button>
  </form>
</main>
</html>"""
HOME = """{% extends "admin/master.html" %}
{% block body %}
<h1 class="h3 mt-3">Millrace Tool Hire</h1>
<p>Signed in as {{ session.user }}. Take a booking, look after the stock or find a document from the menu.</p>
{% endblock %}"""

app = Flask(__name__)
app.config.update(SECRET_KEY=secrets.token_hex(), SQLALCHEMY_DATABASE_URI=f"sqlite:///{Path('site.db').resolve()}")
db = SQLAlchemy(app)


class Named:
    id = Column(Integer, primary_key=True)
    name = Column(String(120), nullable=False)

    def __str__(self):
        return self.name


class Customer(Named, db.Model):
    email = Column(String(120))
    phone = Column(String(40))
    town = Column(String(80))
    joined = Column(Date)
    credit_limit = Column(Integer)
    notes = Column(Text)


class Trade(Named, db.Model):
    description = Column(Text)


tool_trade = db.Table(
    "tool_trade",
    Column("tool_id", ForeignKey("tool.id"), primary_key=True),
    Column("trade_id", ForeignKey("trade.id"), primary_key=True),
)


class Tool(Named, db.Model):
    day_rate = Column(Numeric(7, 2))
    stock = Column(Integer)
    serviced = Column(Date)
    insured = Column(Boolean, default=False)
    instructions = Column(Text)
    trades = relationship(Trade, secondary=tool_trade, backref="tools")


class Booking(db.Model):
    id = Column(Integer, primary_key=True)
    job = Column(String(120), nullable=False)
    customer_id = Column(ForeignKey("customer.id"))
    customer = relationship(Customer, backref="bookings")
    status = Column(Enum(*STATUSES), nullable=False, default="reserved")
    starts = Column(Date)
    days = Column(Integer)
    delivery_address = Column(String(200))
    tools = relationship(Tool, secondary="booking_tool", backref="bookings")
    payments = relationship("Payment", back_populates="booking", cascade="all, delete-orphan")

    def __str__(self):
        return self.job


booking_tool = db.Table(
    "booking_tool",
    Column("booking_id", ForeignKey("booking.id"), primary_key=True),
    Column("tool_id", ForeignKey("tool.id"), primary_key=True),
)


class Payment(db.Model):
    id = Column(Integer, primary_key=True)
    booking_id = Column(ForeignKey("booking.id"), nullable=False)
    booking = relationship(Booking, back_populates="payments")
    purpose = Column(String(80), nullable=False)
    amount = Column(Numeric(8, 2), nullable=False)
    paid = Column(Date)

    def __str__(self):
        return f"{self.purpose}: {self.amount}"


class SignedIn:
    def is_accessible(self):
        return "user" in session

    def inaccessible_callback(self, name, **kwargs):
        return redirect("/login")


class Home(SignedIn, AdminIndexView):
    @expose("/")
    def index(self):
        return self.render(app.jinja_env.from_string(HOME))


class Records(SignedIn, ModelView):
    can_view_details = True
    column_default_sort = "id"


class Customers(Records):
    create_modal = edit_modal = True
    column_list = "name", "email", "town", "joined", "credit_limit"
    form_columns = column_details_list = "name", "email", "phone", "town", "joined", "credit_limit", "notes"
    column_searchable_list = "name", "email", "town"
    column_filters = "town", "joined", "credit_limit"


class Trades(Records):
    create_modal = edit_modal = details_modal = True
    column_list = form_columns = column_details_list = "name", "description"
    column_searchable_list = ("name",)


class Tools(Records):
    column_list = "name", "day_rate", "stock", "serviced", "insured", "trades"
    form_columns = column_details_list = *column_list, "instructions"
    column_searchable_list = ("name",)
    column_filters = "name", "stock", "serviced", "insured"


class Bookings(Records):
    inline_models = (Payment,)
    column_list = "job", "customer", "status", "starts", "days"
    column_sortable_list = "job", ("customer", "customer.name"), "status", "starts", "days"
    form_columns = *column_list, "delivery_address", "tools"
    column_details_list = *form_columns, "payments"
    column_searchable_list = ("job",)
    column_filters = "status", "starts", "days"


class Documents(SignedIn, FileAdmin):
    editable_extensions = "txt", "md", "csv"
    mkdir_modal = rename_modal = True


@app.route("/")
def root():
    return redirect("/admin/")


@app.route("/login", methods=["GET", "POST"])
def login():
    if (request.form.get("username"), request.form.get("password")) in PASSWORDS.items():
        session["user"] = request.form["username"]
        return redirect("/admin/")
    return render_template_string(LOGIN, refused=request.method == "POST")


@app.route("/logout")
def logout():
    session.clear()
    return redirect("/login")


def seed_records(dice):
    def day(year):
        return date(year, 1, 1) + timedelta(days=dice.randrange(360))

    def some(*lists, count):
        return dice.sample(list(product(*lists)), count)

    given = "Amara", "Bruno", "Carys", "Dev", "Elin", "Farid", "Greta", "Hamish", "Inès", "Jonah"
    family = "Ashworth", "Bello", "Costa", "Dunmore", "Eriksen", "Fallon", "Gupta", "Hartley"
    towns = "Ludlow", "Leominster", "Knighton", "Tenbury", "Bromyard", "Kington"
    customers = [
        Customer(
            name=f"{first} {last}",
            email=f"{first[0]}.{last}@example.com".lower(),
            phone=f"07700 900{dice.randrange(1000):03}",
            town=dice.choice(towns),
            joined=day(dice.randint(2019, 2024)),
            credit_limit=dice.choice([75, 250, 500, 900, 1500, 4000]),
            notes=dice.choice(["Ring before delivering.", "Collects in person.", "Needs an order number.", None]),
        )
        for first, last in some(given, family, count=67)
    ]
    trades = [
        Trade(name=name, description=f"What we recommend for {name.lower()} work.")
        for name in ("Building", "Carpentry", "Decorating", "Flooring", "Gardening", "Paving", "Plumbing", "Roofing")
    ]
    kinds = "Breaker", "Mixer", "Floor sander", "Tile saw", "Generator", "Dehumidifier", "Rotavator", "Pressure washer"
    tools = [
        Tool(
            name=f"{kind}, {size} ({make})",
            day_rate=Decimal(dice.randrange(12, 280)) / 2,
            stock=dice.randint(1, 14),
            serviced=day(2024),
            insured=dice.random() < 0.75,
            instructions=dice.choice(["Clean before return.", "Show the safety catch.", "Send with a spare lead."]),
            trades=dice.sample(trades, dice.randint(1, 3)),
        )
        for kind, size, make in some(kinds, ("compact", "standard", "heavy"), ("Arden", "Brock", "Teme"), count=54)
    ]
    works = "New patio", "Loft repair", "Kitchen refit", "Driveway", "Flood clean-up", "Barn floor", "Garden wall"
    streets = "Mill Lane", "Corve Street", "Orchard Row", "Station Road", "The Butts", "Quarry Bank", "Weir View"
    bookings = []
    for work, street, end in some(works, streets, ("Upper", "Lower"), count=86):
        starts, customer = day(2025), dice.choice(customers)
        bookings.append(
            Booking(
                job=f"{work}, {end} {street}",
                customer=customer,
                status=dice.choice(STATUSES),
                starts=starts,
                days=dice.randint(1, 21),
                delivery_address=f"{dice.randint(1, 90)} {end} {street}, {customer.town}",
                tools=dice.sample(tools, dice.randint(1, 3)),
                payments=[
                    Payment(purpose=purpose, amount=dice.randrange(20, 400, 5), paid=starts + timedelta(days=after))
                    for purpose, after in [("Deposit", -3), ("Balance", 0)][: dice.randint(1, 2)]
                ],
            )
        )
    db.create_all()
    db.session.add_all([*customers, *trades, *tools, *bookings])
    db.session.commit()
    return tools


def seed_files(dice, tools):
    def sheet(column, count):
        return f"name,{column}\n" + "".join(f'"{tool}",{getattr(tool, column)}\n' for tool in tools[:count])

    texts = {
        "opening-hours.txt": "Monday to Friday 7:30 to 17:00\nSaturday 8:00 to 12:00\n",
        "delivery-rounds.txt": "Ludlow and Tenbury on Mondays.\nKnighton and Kington on Wednesdays.\n",
        "price-list.csv": sheet("day_rate", 54),
        "stock-count.csv": sheet("stock", 22),
        "service-log.csv": sheet("serviced", 7),
        "contracts/hire-terms.md": "# Hire terms\n\nA day runs from collection to the same hour of the next day.\n",
        "contracts/damage-waiver.md": "# Damage waiver\n\nIt covers accidents. It does not cover theft or neglect.\n",
        "contracts/2024/trade-rates.csv": sheet("day_rate", 15),
        "contracts/2024/van-lease.txt": "Two vans, renewed each March.\n",
        "safety/breakers.txt": "Wear ear defenders. Rest every twenty minutes.\n",
        "safety/generators.txt": "Run outdoors only. Let it cool before you refuel.\n",
        "safety/tile-saws.txt": "Fill the water tray first.\n",
    }
    for name, text in texts.items():
        path = FILES / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        changed = (datetime(2025, 1, 6, 9) + timedelta(days=dice.randrange(200))).timestamp()
        os.utime(path, (changed, changed))


if sys.argv[1] == "seed":
    with app.app_context():
        dice = random.Random(7)
        seed_files(dice, seed_records(dice))
else:
    # Most of the other swatches fetch a font from the internet.
    admin = Admin(app, "Millrace Tool Hire", index_view=Home(), theme=Bootstrap4Theme(swatch="default"))
    for view, model in (Bookings, Booking), (Customers, Customer), (Tools, Tool), (Trades, Trade):
        admin.add_view(view(model, db, name=view.__name__))
    admin.add_view(Documents(str(FILES), name="Files", endpoint="files"))
    admin.add_link(MenuLink("Sign out", "/logout"))
    serve(app, host="127.0.0.1", port=int(sys.argv[1]), threads=8)
