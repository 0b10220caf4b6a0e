"""A team's own rules: journeys, Python rules and what a role may not open. Start at `tester.py`.

Only the names in `__all__` are public.
"""

from swarm.checks.own import check, experiment
from swarm.rules.tester import Tester

__all__ = ["Tester", "check", "experiment"]
