"""Private. Who explores, and how they choose."""
