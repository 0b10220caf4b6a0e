"""What may be pressed and sent. Start at `guard.py`; the words that it knows are in `swarm.lexicon`."""
