"""Private. Asking a language model. LiteLLM is imported by the first request, and nowhere else."""
