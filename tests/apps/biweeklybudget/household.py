"""The app's settings."""

from datetime import date, timedelta
from pathlib import Path

DB_CONNSTRING = f"sqlite:///{Path('site.db').absolute()}?timeout=20"
PAY_PERIOD_START_DATE = date(2026, 1, 2)
RECONCILE_BEGIN_DATE = date.today() - timedelta(days=14)
STALE_DATA_TIMEDELTA = timedelta(days=30)
DEFAULT_ACCOUNT_ID = 1
FUEL_BUDGET_ID = 1
LOCALE_NAME = "en_US"
CURRENCY_CODE = "USD"
