"""Writes the run folder. Start at `folder.py`."""
