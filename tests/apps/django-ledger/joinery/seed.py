"""The books of two small firms, one for each account."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import product

from django.contrib.auth.models import User
from django_ledger.io.roles import COGS_REGULAR, GROUP_COGS
from django_ledger.models import AccountModel, EntityModel

FAMILIES = ["Moreno", "Okafor", "Lindqvist", "Menon", "Clarke", "Wójcik"]
TOWNS = [("Portland", "OR", "97201"), ("Tacoma", "WA", "98402"), ("Boise", "ID", "83702")]
WOODS = ["Oak", "Ash", "Walnut"]
TODAY = date.today()


def contacts(slug, kind, trades):
    for n, (trade, family) in enumerate(product(trades, FAMILIES)):
        city, state, zip_code = TOWNS[n % 3]
        yield {
            f"{kind}_name": f"{family} {trade}",
            f"{kind}_code": f"{slug[0]}-{trade[:3]}-{101 + n}".upper(),
            "description": trade,
            "address_1": f"{12 + 7 * n} Mill Street",
            "city": city,
            "state": state,
            "zip_code": zip_code,
            "country": "US",
            "phone": f"503-555-01{n:02}",
            "email": f"{kind}{n + 1}@example.com",
        }


def priced(item, n):
    item.sku, item.default_amount = f"{item.name[:3].upper()}-{200 + n}", Decimal("18.50") * (n + 1)
    item.save()
    return item


def add_line(document, item, quantity):
    line = {"unit_cost": float(item.default_amount), "quantity": quantity, "total_amount": None}
    document.migrate_itemtxs({item.item_number: line}, operation=document.ITEMIZE_REPLACE, commit=True)


def open_books(username, password, name, slug, documents):
    admin = username == "swarm"
    user = User.objects.create_user(username, f"{username}@example.com", password, is_staff=admin, is_superuser=admin)
    firm = EntityModel.create_entity(name, use_accrual_method=True, admin=user, fy_start_month=1)
    # Its own slug has a random ending.
    EntityModel.objects.filter(pk=firm.pk).update(slug=slug, address_1="4 Wharf Road")
    firm.refresh_from_db()
    firm.create_chart_of_accounts(assign_as_default=True, commit=True)
    firm.populate_default_coa(activate_accounts=True)
    # Its makers of items fail where several accounts are the default for the cost of goods.
    accounts = AccountModel.objects.filter(coa_model=firm.default_coa)
    accounts.filter(role__in=GROUP_COGS).exclude(role=COGS_REGULAR).update(role_default=None)
    firm.deposit_capital(50000, je_timestamp=TODAY - timedelta(days=120), je_posted=True, ledger_posted=True)
    for bank, kind in ("Daily business", "checking"), ("Tax reserve", "savings"):
        firm.create_bank_account(bank, kind, active=True)

    customers = [firm.create_customer(fields) for fields in contacts(slug, "customer", ["Café", "Books", "Dental"])]
    vendors = [firm.create_vendor(fields) for fields in contacts(slug, "vendor", ["Timber", "Hardware"])]
    piece, hour, *_ = (firm.create_uom(unit, unit[:3].lower()) for unit in ("Piece", "Hour", "Metre", "Litre"))
    for n, (wood, thing) in enumerate(product(WOODS, ["table", "bench", "shelf", "stool"])):
        priced(firm.create_item_product(f"{wood} {thing}", "M", piece), n)
    for n, wood in enumerate(WOODS):
        priced(firm.create_item_inventory(f"{wood} board", piece, "M"), n)
    jobs = ["Fitting", "Design", "Repair", "Polishing", "Delivery"]
    services = [priced(firm.create_item_service(job, hour), n) for n, job in enumerate(jobs)]
    costs = ["Sandpaper", "Glue", "Saw blades", "Varnish"]
    expenses = [priced(firm.create_item_expense(cost, "M", piece), n) for n, cost in enumerate(costs)]

    for n in range(documents):
        day = TODAY - timedelta(days=2 * n + 3)
        invoice = firm.create_invoice(customers[n % 18], "net_30", date_draft=day)
        bill = firm.create_bill(vendors[n % 12], "net_30", date_draft=day, xref=f"REF-{4100 + n}")
        for document, item in (invoice, services[n % 5]), (bill, expenses[n % 4]):
            add_line(document, item, n % 6 + 1)
            if n % 3:
                document.mark_as_review(date_in_review=day, commit=True)
                document.mark_as_approved(entity_slug=slug, user_model=user, date_approved=day, commit=True)
        if n % 2:
            firm.create_estimate(f"{WOODS[n % 3]} counter, job {n}", "fixed", customers[n % 18], date_draft=day)
            firm.create_purchase_order(f"{WOODS[n % 3]} boards, batch {n}", date_draft=day)


open_books("swarm", "swarm-pass-1", "Wharf Joinery", "wharf-joinery", 45)
open_books("other", "swarm-pass-2", "Hill Woodworks", "hill-woodworks", 4)
