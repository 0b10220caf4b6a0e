"""Private. Pure logic over findings."""
