"""Audit a running web app with a swarm of personas. `swarm.api` is public; every other module is private."""
