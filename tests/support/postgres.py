"""A real PostgreSQL of our own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

from tests.support.programs import free_port, require


class Postgres:
    def __init__(self):
        self._bin = Path(require("initdb", "apt install postgresql")).parent
        self._folder = Path(tempfile.mkdtemp(prefix="paperfleet-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self._names = count()
        self.port = free_port()
        self._run("initdb", "--no-sync", "-U", "test", "-A", "trust", "-E", "UTF8", "--locale=C")
        self.start()

    def _run(self, program, *args):
        command = [self._bin / program, "-D", self._folder / "data", *args]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "-w", "-l", self._folder / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def new_database(self):
        import psycopg

        name, server = f"test{next(self._names)}", f"postgresql://test@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)
