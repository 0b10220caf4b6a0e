"""The process that holds a scenario session. `swarm.cli.scenario` starts it."""

import asyncio
import os
import socket

from swarm.api import _limiter
from swarm.modes.scenario.host import Host
from swarm.modes.scenario.serve import serve

if __name__ == "__main__":
    listener = socket.socket(fileno=os.dup(0))
    # The browser must not inherit the socket, or it would seem to listen after we are gone.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    asyncio.run(serve(listener, Host(_limiter)))
