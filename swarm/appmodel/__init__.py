"""What swarm knows of an app, and how it judges what it reads. It is pure, so it is tested without a browser.

Start at `agenda.py`, which merges what personas see and leases the work that follows from it.
"""
