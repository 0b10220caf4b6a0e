"""Scenarios in plain words: reading them, what each step means, and walking through one in a browser.

`swarm spec` and a run's journeys share all this. Start at `meaning.py`; the wording itself is in `browser/plain.py`.
"""
