"""Private. Driving Chromium."""
