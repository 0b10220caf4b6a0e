"""The checks of the API surface: pure functions of a run of answers."""
