"""Private. The proxy that all traffic leaves through."""
