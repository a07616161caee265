"""A Jupyter kernel in a scratch folder, with limits that are enforced from outside it."""

import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import KernelManager

from svmlib.grading.marking.launcher import CAN_FORK, ForkingProvisioner, KernelDiedError, Launcher
from svmlib.grading.marking.processes import Allowance, Family, disk_bytes
from svmlib.language import tr
from svmlib.language.phrases import Phrase

POLL_SECONDS = 0.2
GRACE_SECONDS = 3
START_SECONDS = 120
ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",  # a forgotten `%pip install` should fetch nothing into the grader's Python
}


@dataclass(frozen=True)
class Limits:
    seconds: float = 10
    """For one cell, or for checking one answer."""
    megabytes: int = 2048
    """Resident memory of the kernel and its child processes."""
    characters: int = 10_000_000
    """Output of one cell."""
    cancelled: threading.Event = field(default_factory=threading.Event, compare=False)
    disk_megabytes: int = 500
    """All the files in the kernel's scratch folder, which holds its temporary folder too."""


class OverLimitError(Exception):
    """The code broke a limit. If it would not stop, or took the space, the kernel is `lost`."""

    def __init__(self, reason: str, *, lost: bool) -> None:
        super().__init__(reason)
        self.reason, self.lost = reason, lost


class _ThisPython(KernelSpecManager):
    """Whatever kernel a notebook names, it is run by the Python that is grading it."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


class LimitedKernel:
    """Use in a `with` block, which ends the kernel and deletes its folder."""

    def __init__(self, limits: Limits, launcher: Launcher | None = None) -> None:
        self.limits, self._launcher = limits, launcher

    def __enter__(self) -> Self:
        self._stop_if_cancelled()
        with ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(prefix="svmlib", ignore_cleanup_errors=True)
            self.folder = Path(stack.enter_context(scratch))
            self.working_folder, temporary = self.folder / "work", self.folder / "tmp"
            self.working_folder.mkdir()
            temporary.mkdir()
            folders = {"IPYTHONDIR": str(self.folder / "ipython"), "TMPDIR": str(temporary)}
            self._manager = KernelManager(
                kernel_spec_manager=_ThisPython(), connection_file=str(self.folder / "kernel.json")
            )
            # Kernels that start together can race for a port, but not for a socket's file.
            if os.name == "posix" and len(os.fsencode(self.folder)) < 90:
                self._manager.transport, self._manager.ip = "ipc", str(self.folder / "ipc")
            if self._launcher and CAN_FORK:
                spec = self._manager.kernel_spec
                forking = ForkingProvisioner(kernel_spec=spec, parent=self._manager)
                self._manager.provisioner, forking.launcher = forking, self._launcher
            # By default a socket that finds nobody listening yet waits a tenth of a second.
            self._manager.context.setsockopt(zmq.RECONNECT_IVL, 10)
            self._manager.start_kernel(
                cwd=self.working_folder,
                env=os.environ | ENVIRONMENT | folders,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.callback(self._manager.shutdown_kernel, now=True)
            self._family = Family(self._manager.provisioner.pid)  # type: ignore[union-attr]
            stack.callback(self._family.kill)
            self._client = self._manager.client(context=self._manager.context)
            self._client.start_channels(stdin=False, hb=False, control=False)
            stack.callback(self._client.shell_channel.stop)
            stack.callback(self._client.iopub_channel.stop)
            self._wait_until_heard()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def run(self, code: str, seconds: float = 0) -> str:
        """Run one cell. Return the first error that it raised, or "" if there was none."""
        seconds = seconds or self.limits.seconds
        allowance, next_look = Allowance(self._family, seconds), time.monotonic() + POLL_SECONDS
        request = self._client.execute(code, allow_stdin=False, stop_on_error=False)
        output, error, broken = 0, "", ""
        while True:
            with suppress(queue.Empty):
                message = self._client.get_iopub_msg(timeout=POLL_SECONDS)
                content = message["content"]
                output += len(str(content.get("text") or content.get("data") or ""))
                if message["parent_header"].get("msg_id") == request:
                    if message["msg_type"] == "error" and not error:
                        error = f"{content['ename']}: {content['evalue']}"[:300].removesuffix(": ")
                    if content.get("execution_state") == "idle":
                        break
            is_late = False
            if time.monotonic() > next_look:
                self._look_at_process()
                is_late, next_look = allowance.is_spent(), time.monotonic() + POLL_SECONDS
            if broken and is_late:
                raise OverLimitError(broken, lost=True)
            if not broken and (is_late or output > self.limits.characters):
                broken = Phrase("printed too much")
                if is_late:
                    broken = Phrase("ran for more than {seconds:g} s", seconds=seconds)
                allowance = Allowance(self._family, min(GRACE_SECONDS, max(seconds, 1)))
                self._manager.interrupt_kernel()
        self._look_at_process()  # or the next cell would be blamed for this one's memory
        if broken:
            raise OverLimitError(broken, lost=False)
        return error

    def _wait_until_heard(self) -> None:
        """The client's own `wait_for_ready` ends with a pause as long as marking a notebook."""
        deadline = time.monotonic() + START_SECONDS
        self._client.kernel_info()
        while time.monotonic() < deadline and self._manager.is_alive():
            self._stop_if_cancelled()
            with suppress(queue.Empty):
                self._client.get_shell_msg(timeout=POLL_SECONDS)
                self._client.kernel_info()  # what was published before we subscribed is lost
                self._client.get_iopub_msg(timeout=0.02)
                return
        raise KernelDiedError(tr("The kernel did not start"))

    def _stop_if_cancelled(self) -> None:
        if self.limits.cancelled.is_set():
            raise KeyboardInterrupt

    def _look_at_process(self) -> None:
        self._stop_if_cancelled()
        if not self._manager.is_alive():
            raise KernelDiedError(tr("The kernel died"))
        if self._family.resident_bytes() > self.limits.megabytes * 2**20:
            reason = Phrase("used more than {size} MB", size=self.limits.megabytes)
            raise OverLimitError(reason, lost=True)
        if disk_bytes(self.folder) > self.limits.disk_megabytes * 2**20:
            reason = Phrase("wrote more than {size} MB", size=self.limits.disk_megabytes)
            raise OverLimitError(reason, lost=True)
