"""A real PostgreSQL from Debian's package, on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.apps import lacking
from tests.support.site import closed_port_url

PASSWORD = "pg-Marker-7"


class Postgres:
    def __init__(self):
        if not (found := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
            lacking("PostgreSQL is not installed: apt-get install postgresql")
        self._programs, self._folder = found[-1].parent, Path(tempfile.mkdtemp(prefix="swarm-postgres-"))
        self._port = closed_port_url().rpartition(":")[2]
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--no-sync", "--username=swarm", "--auth=scram-sha-256", "--pwfile=password", "-E", "UTF8")
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        server, name = f"postgresql://swarm:{PASSWORD}@127.0.0.1:{self._port}", f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
