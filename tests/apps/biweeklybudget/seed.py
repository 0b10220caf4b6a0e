"""A household's last three months, and its plans."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import serve  # noqa: F401 (it makes the tables)
from biweeklybudget.db import db_session
from biweeklybudget.models.account import Account, AcctType
from biweeklybudget.models.budget_model import Budget
from biweeklybudget.models.fuel import FuelFill, Vehicle
from biweeklybudget.models.ofx_statement import OFXStatement
from biweeklybudget.models.projects import BoMItem, Project
from biweeklybudget.models.scheduled_transaction import ScheduledTransaction
from biweeklybudget.models.transaction import Transaction

SHOPS = ["Corner garage", "Farm shop", "Water board", "Noodle bar", "Pharmacy", "Book stall", "Hardware store"]
BILLS = ["Rent", "Internet", "Phone", "Gym", "Insurance", "Newspaper", "Piano lessons", "Bus pass"]
ROOMS = ["Kitchen", "Porch", "Attic", "Garden", "Cellar", "Hall"]
PARTS = ["Screws", "Primer", "Hinges", "Oak boards", "Sandpaper", "Brackets", "Varnish", "Cable"]
NOTES = ["Receipt in the drawer", "Shared with Robin", "Ask for a discount", "Cheaper in spring", "Check the price"]

today, now = date.today(), datetime.now(UTC)


def add(row):
    db_session.add(row)
    db_session.flush()
    return row


def money(n):
    return Decimal(425 + n * 3719 % 14000) / 100


accounts = []
for name, kind in [("Checking", AcctType.Bank), ("Savings", AcctType.Bank), ("Wallet", AcctType.Cash)]:
    account = add(Account(name=name, description=f"Our joint {name.lower()}", acct_type=kind))
    balance = 4000 + money(account.id)
    account.set_balance(overall_date=now, ledger=balance, ledger_date=now, avail=balance, avail_date=now)
    add(OFXStatement(account=account, filename=f"{name}.ofx", as_of=now, ledger_bal=balance, ledger_bal_as_of=now))
    accounts.append(account)
budgets = [
    add(Budget(name=name, description=f"{name} for two weeks", starting_balance=150 + money(n)))
    for n, name in enumerate(["Fuel", "Groceries", "Utilities", "Eating out", "Health"])
]
funds = [
    add(Budget(name=name, description=f"Put aside for {name.lower()}", is_periodic=False, current_balance=900))
    for name in ["Repairs", "Holidays"]
]
vehicles = [add(Vehicle(name=name)) for name in ["Blue hatchback", "Old van"]]

for n in range(47):
    spent = {"budget_amounts": {budgets[n % 5]: money(n)}, "sales_tax": round(money(n) / 20, 2)}
    text = {"description": f"{SHOPS[n % 7]} {n + 1}", "notes": NOTES[n % 5]}
    add(Transaction(date=today - timedelta(days=2 * n), account=accounts[n % 3], **spent, **text))
for n in range(24):
    when = [{"day_of_month": n + 1}, {"date": today + timedelta(days=3 * n)}, {"num_per_period": 1}][n % 3]
    text = {"description": f"{BILLS[n % 8]} {n + 1}", "notes": NOTES[n % 5]}
    add(ScheduledTransaction(amount=money(n + 50), account=accounts[n % 2], budget=budgets[n % 5], **when, **text))
for n in range(26):
    price, gallons = Decimal(305 + n * 7 % 60) / 100, Decimal(90 + n * 11 % 30) / 10
    fill = FuelFill(date=today - timedelta(days=80 - 3 * n), vehicle=vehicles[n % 2], notes=NOTES[n % 5])
    fill.odometer_miles, fill.reported_miles, fill.reported_mpg = 41000 + 160 * n, 310 + n, 28 + n % 5
    fill.level_before, fill.level_after, fill.fill_location = 10 * (n % 4), 100, f"{ROOMS[n % 6]} Road pumps"
    fill.cost_per_gallon, fill.gallons, fill.total_cost = price, gallons, round(price * gallons, 2)
    add(fill).calculate_mpg()
for n in range(24):
    name = f"{ROOMS[n % 6]} {['shelves', 'lights', 'paint', 'door'][n // 6]}"
    project = add(Project(name=name, notes=NOTES[n % 5], standing_budget=funds[0] if n % 8 == 0 else None))
    for k in range(23 if n % 6 == 2 else 3):
        text = {"name": f"{PARTS[(n + k) % 8]} {k + 1}", "notes": NOTES[k % 5], "url": f"/projects/{project.id}"}
        add(BoMItem(project=project, quantity=1 + k * 5 % 12, unit_cost=round(money(n + k) / 10, 2), **text))
db_session.commit()
