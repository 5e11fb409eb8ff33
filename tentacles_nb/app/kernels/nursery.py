"""A process that has imported what a page needs, and waits to be asked for a kernel.

It reads an order from each line of its input, and answers with the kernel's process id. On Linux
it forks for each. Elsewhere forking is missing or unsafe, so it becomes the kernel itself.
"""

import gc
import json
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn, TypedDict

import psutil

CAN_FORK = sys.platform == "linux"
IMPORTED = (
    "ipykernel.kernelapp",
    "IPython.core.debugger",
    "IPython.extensions.storemagic",
    "tentacles_nb.course.exercise_page",
    "tentacles_nb.course.guided",
    "tentacles_nb.course.quiz_page",
    "tentacles_nb.studio.play",
)


class Order(TypedDict):
    arguments: list[str]
    folder: str
    env: dict[str, str]


def main(server: psutil.Process, forks: bool) -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    with suppress(Exception):  # The page that needs a broken module will report it.
        _prepare()
    gc.freeze()  # A collection would write to, and so copy, the memory that the kernels share.
    if forks:
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        kernel = os.fork() if forks else 0
        if kernel or not forks:
            print(kernel or os.getpid(), file=answers, flush=True)
        if not kernel:
            answers.close()
            if forks:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.setpgid(0, 0)
            _become_kernel(json.loads(line), server)


def _prepare() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # A page has no debugger.
    for name in IMPORTED:
        import_module(name)
    from tentacles_nb import games
    from tentacles_nb.course.catalogue import exercises

    for game in games.ALL:
        _ = game.house_cards(), exercises(game.name)


def _become_kernel(order: Order, server: psutil.Process) -> NoReturn:
    from ipykernel.kernelapp import IPKernelApp

    class Quiet(IPKernelApp):
        def log_connection_info(self) -> None:
            """Nobody else is to connect."""

    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.chdir(order["folder"])
    os.environ.update(order["env"])
    threading.Thread(target=_end_with, args=(server,), daemon=True).start()
    try:
        Quiet.launch_instance(order["arguments"], parent_handle=0)
    except Exception:
        traceback.print_exc()
        os._exit(1)  # An ordinary exit can wait for ever on its half-made sockets.
    sys.exit()


def _end_with(server: psutil.Process) -> None:
    with suppress(psutil.Error):
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    main(psutil.Process(int(sys.argv[1])), forks=sys.argv[2] == "fork")
