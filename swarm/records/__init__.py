"""The data that every other package exchanges. Start at `events.py`."""
