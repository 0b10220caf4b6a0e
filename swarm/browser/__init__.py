"""Drives Chromium: acting, settling, reading a page, logging in. Start at `visit.py`."""
