"""Private. The commands beside `run` and `fleet`. Each builds on the packages below, and none on another."""
