"""The proxy that all traffic leaves through. Start at `exchange.py`."""
