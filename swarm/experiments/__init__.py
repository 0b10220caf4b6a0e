"""The laws, a file each. An experiment makes its own records, acts, reads back, and states what must be equal.

Start at `nothing_else_changes.py`; `experiment.py` says how one is declared.
"""
