"""What must hold of a single step, a module for each invariant. Start at `check.py`."""
