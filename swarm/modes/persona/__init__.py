"""`swarm persona`, `swarm pair` and `swarm audit`."""
