"""A small shop with planted defects, and its clean twin. Start at `shop.py`."""
