"""Private. A small shop with planted defects, and its clean twin."""
