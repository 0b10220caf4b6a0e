"""A summer festival with its products, vouchers and orders."""

from datetime import timedelta
from decimal import Decimal

from django.db.transaction import atomic
from django.utils.timezone import now
from django_scopes import scopes_disabled
from pretix.base.models import InvoiceAddress, Order, Organizer, User

FIRST = ["Anna", "Jörg", "Mira", "Lukas", "Sören", "Helga", "Timo", "Ute", "Bernd", "Käthe", "Paul"]
LAST = ["Müller", "Schäfer", "Brandt", "Vogel", "Krüger", "Lorenz", "Weiß", "Hartmann", "Ziegler", "Engel", "Roth"]
PRODUCTS = {
    "Eintritt": {"Tageskarte": 24, "Wochenendkarte": 59, "Familienkarte": 110, "Kinderkarte": 8},
    "Werkstätten": {"Töpfern": 15, "Trommeln": 12, "Siebdruck": 18},
    "Andenken": {"Plakat": 6, "Stoffbeutel": 9},
}

with scopes_disabled(), atomic():
    house = Organizer.objects.create(name="Kulturhaus", slug="kulturhaus")
    team = house.teams.create(name="Büro", all_events=True, all_event_permissions=True, all_organizer_permissions=True)
    for n, name in enumerate(("swarm", "other"), 1):
        team.members.add(
            User.objects.create_user(f"{name}@example.com", f"swarm-pass-{n}", locale="de", timezone="Europe/Berlin")
        )
    shop = house.sales_channels.get(identifier="web")
    start = now().replace(hour=16, minute=0, second=0, microsecond=0) + timedelta(days=120)
    event = house.events.create(name="Sommerfest", slug="sommerfest", currency="EUR", date_from=start, live=True)
    event.settings.locales, event.settings.locale, event.settings.timezone = ["de"], "de", "Europe/Berlin"
    event.settings.payment_manual__enabled = True
    items = []
    for place, (title, prices) in enumerate(PRODUCTS.items()):
        category = event.categories.create(name=title, description=f"{title} beim Sommerfest", position=place)
        quota = event.quotas.create(name=title, size=400 - 100 * place)
        for name, price in prices.items():
            about = {"description": f"{name}, gültig auf dem ganzen Gelände", "internal_name": f"{name} (Kasse)"}
            items.append(
                event.items.create(name=name, category=category, default_price=price, position=len(items), **about)
            )
            quota.items.add(items[-1])
    for place, text in enumerate(("Wie reisen Sie an?", "Haben Sie Allergien?", "Woher kennen Sie uns?")):
        question = event.questions.create(
            question=text, type="S", help_text="Die Angabe ist freiwillig", position=place
        )
        question.items.add(items[0])
    for name in ("Haupttor", "Hofeingang"):
        event.checkin_lists.create(name=name, all_products=True)
    for n in range(120):
        item, name = items[n * 4 % 9], f"{FIRST[n % 11]} {LAST[(n + n // 11) % 11]}"
        event.vouchers.create(
            code=f"SOMMER{n * 37 % 120 + 100}",
            tag=("Presse", "Helfer", "Nachbarn", "Sponsoren")[n % 4],
            comment=f"Für {name}",
            item=item,
            max_usages=1 + n % 3,
            price_mode="percent",
            value=10 + n % 5 * 10,
        )
        order = Order.objects.create(
            event=event,
            code=f"K{n * 53 % 120 + 1000}",
            email=f"gast{n}@example.com",
            status="ppn"[n % 3],
            locale="de",
            datetime=now() - timedelta(hours=7 * n + 1),
            expires=start,
            total=Decimal(item.default_price) * (1 + n % 2),
            sales_channel=shop,
        )
        InvoiceAddress.objects.create(order=order, name_parts={"_scheme": "full", "full_name": name})
        for position in range(1 + n % 2):
            order.all_positions.create(item=item, price=Decimal(item.default_price), positionid=position + 1)
        order.create_transactions(is_new=True)
        if order.status == "p":
            order.payments.create(provider="manual", amount=order.total, state="confirmed", payment_date=order.datetime)
