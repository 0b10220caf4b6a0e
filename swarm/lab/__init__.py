"""What experiments are written with: forms, lists and records, worked through the one driver. Start at `app.py`."""
