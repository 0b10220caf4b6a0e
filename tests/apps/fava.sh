#!/usr/bin/env bash
# Fava: web front end (Flask and Svelte) for a Beancount household ledger. Start at /. No login.
# Fixed version: 1.27.3.
# Usage: fava.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.26).
# Installs on first use, seeds fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare fava 1.26 "${1:-}"

install() {
  from_pypi "fava==$VERSION" "beancount==2.3.6" "flask==2.3.3" "werkzeug==2.3.8" "flask-babel==3.1.0" \
    "babel==2.16.0" "cheroot==10.0.1" "click==8.1.7" "jinja2==3.1.4" "markdown2==2.5.1" \
    "simplejson==3.19.3" "python-dateutil==2.9.0.post0"
}
once install

"$BIN/python" - <<'PY'
accounts = """Assets:Bank:Checking Assets:Bank:Savings Assets:Cash Assets:Bank:Dollar Liabilities:CreditCard
Equity:Opening-Balances Income:Salary Income:Interest Income:Freelance Expenses:Home:Rent Expenses:Home:Power
Expenses:Food:Groceries Expenses:Food:Café Expenses:Transport Expenses:Books Expenses:Travel""".split()
out = ['option "title" "Household"', 'option "operating_currency" "EUR"', 'option "operating_currency" "USD"', "",
       "2023-01-01 commodity EUR", "2023-01-01 commodity USD"]
out += [f"2023-01-01 open {a}" for a in accounts]


def txn(day, payee, what, to, source, amount, unit="EUR", extra=""):
    out.append(f'\n{day} * "{payee}" "{what}"{extra}\n  {to:<34}{amount:>9.2f} {unit}\n  {source}')


txn("2023-01-01", "Bank", "Opening balance", "Assets:Bank:Checking", "Equity:Opening-Balances", 3200)
for n in range(18):
    m = f"{2023 + n // 12}-{n % 12 + 1:02}"
    out.append(f"\n{m}-01 price USD {0.9 + n % 5 / 100:.2f} EUR")
    txn(f"{m}-01", "Northwind", "Salary", "Assets:Bank:Checking", "Income:Salary", 2650)
    txn(f"{m}-02", "Landlord", "Rent", "Expenses:Home:Rent", "Assets:Bank:Checking", 940)
    txn(f"{m}-03", "Bank", "Cash withdrawal", "Assets:Cash", "Assets:Bank:Checking", 60)
    txn(f"{m}-05", "City Power", "Electricity", "Expenses:Home:Power", "Assets:Bank:Checking", 61.4 + n % 6 * 4)
    for d in (6, 20):
        txn(f"{m}-{d:02}", "Corner Market", "Groceries", "Expenses:Food:Groceries", "Liabilities:CreditCard", 120 + d + n * 1.35)
    txn(f"{m}-09", "Blue Door", "Coffee and cake", "Expenses:Food:Café", "Assets:Cash", 8.6 + n % 4)
    txn(f"{m}-11", "Metro", "Monthly pass", "Expenses:Transport", "Assets:Bank:Checking", 49)
    txn(f"{m}-25", "Bank", "Card payment", "Liabilities:CreditCard", "Assets:Bank:Checking", 250)
    txn(f"{m}-27", "Bank", "Saving", "Assets:Bank:Savings", "Assets:Bank:Checking", 500)
    if n % 3 == 0:
        txn(f"{m}-14", "Page One", "Novel", "Expenses:Books", "Assets:Cash", 17.9)
        txn(f"{m}-15", "Contoso", "Translation job", "Assets:Bank:Dollar", "Income:Freelance", 400, "USD")
        txn(f"{m}-28", "Bank", "Interest", "Assets:Bank:Savings", "Income:Interest", 4.2 + n)
    if n % 12 == 5:
        txn(f"{m}-17", "Harbor Inn", "Hotel", "Expenses:Travel", "Assets:Bank:Dollar", 380, "USD", " #holiday")
out += ['\n2023-09-01 event "location" "Lyon"', '2024-02-03 note Assets:Bank:Checking "New card ordered"',
        '2024-01-01 query "spending" "SELECT account, sum(position) WHERE account ~ \'Expenses\' GROUP BY account"']
open("household.beancount", "w", encoding="utf-8").write("\n".join(out) + "\n")
PY
exec "$BIN/fava" --host 127.0.0.1 --port "$PORT" "$DATA/household.beancount"
