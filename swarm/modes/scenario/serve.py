"""The session's side of the socket: one call at a time, until it is closed or left idle."""

import asyncio
import contextlib
import socket
from pathlib import Path

from swarm.modes.scenario.envelope import Call
from swarm.modes.scenario.host import Host

IDLE_SECONDS = 15 * 60
# Above all that a command line and its environment can hold.
_MAX_CALL_BYTES = 16 * 1024 * 1024


async def serve(listener: socket.socket, host: Host, idle_seconds: float = IDLE_SECONDS) -> None:
    listener.setblocking(False)

    def stop_listening() -> None:
        # Once the listener is closed, the path may be a new session's.
        if listener.fileno() >= 0:
            Path(listener.getsockname()).unlink(missing_ok=True)
            listener.close()

    try:
        while listener.fileno() >= 0 and (connection := await _next_caller(listener, host, idle_seconds)):
            reader, writer = await asyncio.open_unix_connection(sock=connection, limit=_MAX_CALL_BYTES)
            with contextlib.closing(writer), contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
                envelope = await host.answer(Call.model_validate_json(await reader.readuntil()), reader.at_eof)
                if not host.session:
                    stop_listening()
                writer.write(envelope.model_dump_json().encode() + b"\n")
                # With no buffer allowed, draining ends only when all is sent.
                writer.transport.set_write_buffer_limits(0)
                await writer.drain()
    finally:
        stop_listening()
        await host.close()


async def _next_caller(listener: socket.socket, host: Host, idle_seconds: float) -> socket.socket | None:
    with host.session.visit.resting() if host.session else contextlib.nullcontext(), contextlib.suppress(TimeoutError):
        return (await asyncio.wait_for(asyncio.get_running_loop().sock_accept(listener), idle_seconds))[0]
    return None
