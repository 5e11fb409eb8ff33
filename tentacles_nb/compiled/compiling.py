"""How kernels are compiled: once, with a notice, into a cache on disk."""

import gc
import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import config, event
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

from tentacles_nb.compiled.jitable import compiler_options, make_callable_from_kernels
from tentacles_nb.compiled.kernel_cache import sound_folder
from tentacles_nb.core.numbers import wide
from tentacles_nb.core.progress import status_line

F = TypeVar("F", bound=Callable[..., object])
Struct = Any  # An item of a structured array, whose fields numba reads as attributes.
Structs = NDArray[np.void]
Numbers = NDArray[Any]  # Numba widens and mixes their items in ways that numpy's types forbid.

_WAIT = "about ten seconds" if compiler_options() else "up to a minute or two"
NOTICE = f"Compiling the fast engine. This happens once for each of its parts, and takes {_WAIT}."
_compiled_modules: set[str] = set()


def kernel(function: F, vectors: bool = False) -> F:
    """Compile a function that Python calls. It releases the GIL, so threads use every core."""
    _compiled_modules.add(function.__module__)
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options, **compiler_options())(function)
    home = config.CACHE_DIR or platformdirs.user_cache_dir("tentacles-nb", appauthor=False)
    # Numba notices a change only in the kernel's own file, so the folder's name covers the rest.
    folder = Path(home) / "kernels" / _fingerprint(function.__module__) / function.__name__
    load_or_compile = dispatcher.compile

    def enable_caching() -> None:
        with _configured(CACHE_DIR=str(folder)):
            dispatcher.enable_caching()

    def compile_once(signature: object) -> object:
        with global_compiler_lock, _configured(LOOP_VECTORIZE=vectors):
            dispatcher.targetctx.refresh()  # Its slow imports needn't keep other processes waiting.
            with sound_folder(folder, enable_caching, NOTICE):
                with suppress(OSError):
                    return load_or_compile(signature)
                return load_or_compile(signature)  # Only saving failed, so this finds it in memory.

    dispatcher.compile = compile_once
    return cast(F, dispatcher)


def vector_kernel(function: F) -> F:
    """A `kernel` whose loops are long enough to repay vectors, which are slow to compile."""
    return kernel(function, vectors=True)


def helper(function: F) -> F:
    """Let kernels call a plain function. It can't allocate, which spares reference counting."""
    return _register(function, forceinline=False)


def inlined(function: F) -> F:
    """A small `helper` that is compiled into its callers."""
    return _register(function, forceinline=True)


def functions_of(module: ModuleType) -> list[Callable[..., object]]:
    """Those that it defines, for a module that is also run as plain Python."""
    return [f for f in vars(module).values() if isfunction(f) and f.__module__ == module.__name__]


def _register(function: F, forceinline: bool) -> F:
    _compiled_modules.add(function.__module__)
    make_callable_from_kernels(function, forceinline)
    return function


def _fingerprint(module: str) -> str:
    """A hash of this module, and of all the compiled modules that it draws on."""
    found = [module]
    for name in found:
        for value in list(vars(sys.modules[name]).values()):
            home = getattr(value, "__module__", None) or getattr(value, "__name__", None)
            if home in _compiled_modules and home not in found:
                found.append(home)
    sources = [Path(sys.modules[name].__file__ or "").read_bytes() for name in sorted(found)]
    sources.append(Path(__file__).with_name("pipeline.py").read_bytes())
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


class _Watcher(event.Listener):  # type: ignore[misc]
    """Numba reports each real compilation, one thread at a time, and no load from the cache."""

    def __init__(self) -> None:
        self.open: list[ExitStack] = []

    def on_start(self, compilation: event.Event) -> None:
        undo, outermost = ExitStack(), not self.open
        self.open.append(undo)
        if outermost and compilation.data["dispatcher"].py_func.__module__ in _compiled_modules:
            undo.enter_context(status_line())(NOTICE, None)
            if gc.isenabled():  # Collecting takes a tenth of the time.
                gc.disable()
                undo.callback(gc.enable)

    def on_end(self, compilation: event.Event) -> None:
        if self.open:
            self.open.pop().close()


@contextmanager
def _configured(**settings: object) -> Iterator[None]:
    before = {name: getattr(config, name) for name in settings}
    vars(config).update(settings)
    try:
        yield
    finally:
        vars(config).update(before)


inlined(wide)
event.register("numba:compile", _Watcher())
