"""A real PostgreSQL from Debian's package, on loopback."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.apps import _fetched, lacking
from tests.support.site import closed_port_url

PASSWORD = "pg-Marker-7"


def _pgbouncer():
    unpack = (
        'apt-get -qq download "$0" libc-ares2 libevent-2.1-7 && for each in *.deb; do dpkg --extract "$each" .; done'
    )
    return _fetched("pgbouncer", "usr/sbin/pgbouncer", unpack)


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

    @contextlib.contextmanager
    def pooled_database(self):
        """A new database behind PgBouncer, which runs every transaction on the same one session."""
        program, port = _pgbouncer(), closed_port_url().rpartition(":")[2]
        settings = (
            f"[databases]\n* = host=127.0.0.1 port={self._port} user=swarm password={PASSWORD}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 1\nquery_wait_timeout = 20\n"
        )
        (self._folder / "pgbouncer.ini").write_text(settings)
        libraries = {"LD_LIBRARY_PATH": ":".join(map(str, program.parents[1].glob("lib/*-linux-gnu")))}
        command = [program, *(["--user", self._user] if self._user else []), "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self._folder, env=libraries, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr)
                yield self.new_database().replace(f":{self._port}/", f":{port}/")
            finally:
                pooler.kill()

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
