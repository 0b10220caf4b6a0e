"""Private. One module per command."""
