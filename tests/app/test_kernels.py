"""A kernel's start, when it goes wrong."""

import asyncio
import json
import socket
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tentacles_nb.app.kernels.kernel import Kernel, KernelLost
from tentacles_nb.app.kernels.launcher import Kernels, Nursery, NurseryKernelManager


@pytest.fixture
def run_with_taken(monkeypatch, tmp_path):
    """Run a cell, while each start in turn finds one of its ports in use."""

    async def run(*channels):
        left, launch = list(channels), nursery.kernel

        async def kernel(order):
            if left:
                port = json.loads(Path(order["arguments"][1]).read_text())[f"{left.pop(0)}_port"]
                stack.enter_context(socket.create_server(("127.0.0.1", port)))
            return await launch(order)

        nursery.kernel = kernel
        started = Kernel(Kernels(root_dir=str(tmp_path)), "python3", "", {}, print)
        try:
            return await asyncio.wait_for(started.run("print(6 * 7)"), 60)
        finally:
            started.stop()
            await started.ended

    with ExitStack() as stack:
        nursery = stack.enter_context(closing(Nursery()))
        monkeypatch.setattr(NurseryKernelManager, "source", nursery, raising=False)
        yield lambda *channels: asyncio.run(run(*channels))


@pytest.mark.parametrize("channel", ["shell", "stdin", "control", "iopub", "hb"])
def test_a_kernel_whose_port_was_taken_starts_again(run_with_taken, channel):
    assert "".join(output.text for output in run_with_taken(channel)) == "42\n"


def test_a_kernel_that_keeps_failing_is_given_up(run_with_taken):
    with pytest.raises(KernelLost):
        run_with_taken("shell", "shell")
