"""Private. Rounds, their barriers and their monitors."""
