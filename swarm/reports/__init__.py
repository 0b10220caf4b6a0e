"""Private. The run folder."""
