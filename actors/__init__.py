"""Private. Thin Ray hosts for the logic in `swarm`."""
