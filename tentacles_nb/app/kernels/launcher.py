"""Has Jupyter's kernel manager take its Python kernels from the nursery."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import (
    AsyncMappingKernelManager,
    ServerKernelManager,
)
from traitlets import default

from tentacles_nb.app.fingerprint import package_fingerprint
from tentacles_nb.app.kernels import nursery

# Ctrl+C is for the server, which then stops its kernels.
APART: dict[str, Any] = {"process_group": 0}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


class Nursery:
    """The server's end of nursery.py. It keeps one such process ready."""

    def __init__(self, forks: bool = nursery.CAN_FORK) -> None:
        self._forks, self._turn = forks, asyncio.Lock()
        self._start()

    def _start(self) -> None:
        self._code = package_fingerprint()
        how = "fork" if self._forks else "become"
        line = [sys.executable, "-P", "-m", nursery.__name__, str(os.getpid()), how]
        self._process = subprocess.Popen(
            line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **APART
        )

    async def kernel(self, order: nursery.Order) -> psutil.Process:
        async with self._turn:
            if self._process.poll() is not None or self._code != package_fingerprint():
                self.close()
                self._start()
            try:
                return psutil.Process(await asyncio.to_thread(self._ask, order))
            finally:
                if not self._forks:
                    self._start()

    def _ask(self, order: nursery.Order) -> int:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(order), file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class _FromNursery(LocalProvisioner):
    """Jupyter's own provisioner chooses the ports and keys. This one only holds the process."""

    source: Nursery
    kernel: psutil.Process | None = None

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        env = {name: v for name, v in options["env"].items() if os.environ.get(name) != v}
        arguments = cmd[cmd.index("-f") :]
        order = nursery.Order(arguments=arguments, folder=str(options["cwd"]), env=env)
        self.kernel = await self.source.kernel(order)
        return self.connection_info

    @property
    def has_process(self) -> bool:
        return self.kernel is not None

    async def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            if self.kernel and self.kernel.is_running():
                # Linux calls it a zombie while its other threads still hold its locks.
                state = self.kernel.as_dict(["status", "num_threads"], ad_value=0)
                if state["status"] != psutil.STATUS_ZOMBIE or state["num_threads"] > 1:
                    return None
                self.kernel.wait(0)
        return 0

    async def wait(self) -> int:
        while await self.poll() is None:
            await asyncio.sleep(0.02)
        self.kernel = None
        return 0

    async def send_signal(self, signum: int) -> None:
        if signum != signal.SIGINT:  # That only ever comes just before a kill.
            await self.kill()

    async def kill(self, restart: bool = False) -> None:
        if self.kernel and self.kernel.is_running():
            with suppress(psutil.Error, OSError):
                if sys.platform != "win32":
                    os.killpg(self.kernel.pid, signal.SIGKILL)  # With any workers of its own.
            with suppress(psutil.Error):
                self.kernel.kill()

    terminate = kill


class NurseryKernelManager(ServerKernelManager):
    source: Nursery

    async def _async_pre_start_kernel(self, **options: Any) -> Any:
        # A file of its own, since a folder that waits in /tmp for days may be swept away.
        Path(tempfile.gettempdir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        self.connection_file = ""
        if self.kernel_name == "python3":
            self.provisioner = _FromNursery(kernel_spec=self.kernel_spec, parent=self)
            self.provisioner.source = self.source
        return await super()._async_pre_start_kernel(**options)


class Kernels(AsyncMappingKernelManager):
    @default("kernel_manager_class")
    def _default_kernel_manager_class(self) -> str:
        return f"{__name__}.{NurseryKernelManager.__name__}"

    def start_watching_activity(self, kernel_id: str) -> None:
        """Nothing here is culled for being idle, and watching reads each message a second time."""
        self._kernels[kernel_id].execution_state = "idle"  # Voilà's front end waits for this.
