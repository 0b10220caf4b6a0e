"""Rounds, their barriers and monitors, and the experiments beside them. Start at `coordinator.py`."""
