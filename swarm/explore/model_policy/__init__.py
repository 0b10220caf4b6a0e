"""The model policy: what a model is shown of a page, what it may answer, and what is done with that."""
