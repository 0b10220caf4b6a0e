"""Proves what a persona saw, and exports it as a test. Start at `replay.py`."""
