"""The commands, a module each. Start at `main.py`."""
