"""How personas explore and take their steps. Start at `explorer.py`; every step goes through `walker.py`."""
