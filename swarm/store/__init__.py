"""What lasts from run to run, in SQLite or PostgreSQL. Start at `runs.py`."""
