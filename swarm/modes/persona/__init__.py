"""`swarm persona`, `swarm pair` and `swarm audit`. Start at `run.py`, then `phases.py`."""
