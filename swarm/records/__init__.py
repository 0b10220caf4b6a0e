"""Private. The data that every other package exchanges."""
