"""The commands beside `run` and `fleet`, a package each. None builds on another."""
