"""Private. One model performs a skill, and another plays its user."""
