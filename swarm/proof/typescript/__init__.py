"""Playwright for Python as Playwright for TypeScript. One is made from the other, so the two cannot disagree.

It knows the Python that swarm itself writes, and no more. Start at `suite.py`.
"""
