"""Private. Replaying what a persona saw."""
