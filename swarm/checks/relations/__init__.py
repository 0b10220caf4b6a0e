"""Private. The relations that `semantic` checks, one to a module."""
