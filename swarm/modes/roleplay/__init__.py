"""`swarm roleplay`: one model performs a skill, and another plays its user. Start at `run.py`."""
