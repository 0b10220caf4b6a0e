"""One persona's session with a goal: its loop, its work record and its lifecycle check."""
