"""`swarm demo`."""

import contextlib
import os
import threading
from typing import Annotated

import typer

from swarm.cli import terminal
from swarm.cli.options import MaxSeconds, Out, Seed, Watch
from swarm.cli.run import audit


def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Only serve the shop, until Ctrl-C.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="P", help="Default: any free port", show_default=False)
    ] = 0,
    clean: Annotated[bool, typer.Option("--clean", help="Use the twin that has no defects.")] = False,
    out: Out = None,
    max_seconds: MaxSeconds = None,
    seed: Seed = None,
    watch: Watch = None,
) -> None:
    """Audit the bundled shop, which has planted defects."""
    from swarm.demo.server import SETTINGS_FILE, serve_shop
    from swarm.demo.stock import ACCOUNTS

    with serve_shop(port, clean) as url:
        if serve:
            logins = " or ".join(f"{name} / {password}" for name, password in ACCOUNTS.items())
            terminal.out.print(f"The {'clean' if clean else 'faulty'} shop is at {url}. Sign in at /login as {logins}.")
            with contextlib.suppress(KeyboardInterrupt):
                threading.Event().wait()
            return
        os.environ.update(SHOP_PASSWORD=ACCOUNTS["ann"], SHOP_SECOND_PASSWORD=ACCOUNTS["bob"])
        raise typer.Exit(
            audit(url, SETTINGS_FILE, {"out": out, "max_seconds": max_seconds, "seed": seed, "watch": watch})
        )
