"""A real Dask scheduler and real workers, all on loopback."""

import os
import subprocess
import sys

from distributed import Client

from support import eventually

DASK = (sys.executable, "-m", "dask")
QUIET = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        eventually(lambda: "}" in "".join(p.read_text() for p in folder.glob("address.json")))
        self.client = Client(scheduler_file=folder / "address.json", set_as_default=False)
        self.words = ("--cluster", self.client.scheduler.address)

    def add_workers(self, *environments):
        expected = len(self.client.nthreads()) + len(environments)
        words = ("worker", self.words[1], "--nthreads", "1", "--no-nanny")
        workers = [self._start(*words, **environment) for environment in environments]
        self.client.wait_for_workers(expected, timeout=60)
        return workers

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.client.close(timeout=2)
        for process in self.processes:
            process.kill()
            process.wait()

    def _start(self, *words, **environment):
        process = subprocess.Popen(
            [*DASK, *words, *QUIET],
            cwd=self.folder,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | environment,
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process
