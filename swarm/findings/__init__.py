"""Pure logic over findings: dedupe, statuses and coverage. Start at `ledger.py`."""
