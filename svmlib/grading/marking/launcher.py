"""Starting kernels by forking, since a new Python spends most of a notebook's time on imports."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, Self

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning import LocalProvisioner

from svmlib.language import tr

# Windows cannot fork, and macOS's system libraries do not survive it.
CAN_FORK = sys.platform == "linux"


class KernelDiedError(Exception):
    """The kernel ended by itself, or never started."""


class Launcher:
    """Owns the process of forking.py, which it starts when the first kernel is wanted."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._server: subprocess.Popen[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._server:
            self._server.kill()
            self._server.communicate()

    def fork(self, arguments: list[str], cwd: str, env: dict[str, str]) -> int:
        """The process id of a new kernel."""
        with self._lock:
            if not self._server or self._server.poll() is not None:
                self._server = subprocess.Popen(
                    [sys.executable, "-m", f"{__package__}.forking"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    cwd=cwd,
                    env=env,
                    text=True,
                    start_new_session=True,
                )
            assert self._server.stdin and self._server.stdout
            order = json.dumps({"arguments": arguments, "cwd": cwd, "env": env})
            print(order, file=self._server.stdin, flush=True)
            if not (pid := self._server.stdout.readline()):
                raise KernelDiedError(tr("The kernel did not start"))
            return int(pid)


class ForkingProvisioner(LocalProvisioner):
    launcher: Launcher

    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        pid = self.launcher.fork(cmd[cmd.index("-f") :], os.fspath(options["cwd"]), options["env"])
        self.process, self.pid, self.pgid = _Forked(pid), pid, pid  # type: ignore[assignment]
        return self.connection_info


class _Forked:
    """As much of `Popen` as jupyter_client uses, for a process that is not our own child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 1

    wait = poll

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)
