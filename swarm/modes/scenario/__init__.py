"""`swarm check`, `do`, `verify`, `pw` and `status`: precise questions to one browser that lasts between calls."""
