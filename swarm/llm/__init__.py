"""Asks a language model. Start at `asker.py`; LiteLLM is imported by the first request, and nowhere else."""
