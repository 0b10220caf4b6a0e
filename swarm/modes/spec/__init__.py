"""`swarm spec`: from a feature file or plain English to Playwright tests."""
