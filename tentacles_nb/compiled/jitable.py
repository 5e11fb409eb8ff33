"""Compiles each helper once, and leaves all optimising to the kernel that links it in.

Numba's own `register_jitable` optimises a helper again inside every caller up the chain, and
compiles it again for callers with other flags, which takes three times as long. This way uses
numba's inner classes, so a version that it hasn't been tried with gets the slow way.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba import extending

TRIED_WITH = [(0, 68)]


def compiler_options() -> dict[str, object]:
    """For `numba.njit`."""
    if tuple(numba.version_info.short) not in TRIED_WITH:
        return {}
    from tentacles_nb.compiled.pipeline import Compiler

    return {"pipeline_class": Compiler}


def make_callable_from_kernels(function: Callable[..., object], forceinline: bool) -> None:
    """The function can't allocate or recurse, and kernels pass all its arguments by position."""
    if compiler_options():
        _link_late(function, forceinline)
    else:
        options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
        extending.register_jitable(forceinline=forceinline, **options)(function)


def _link_late(function: Callable[..., object], forceinline: bool) -> None:
    from numba.core import codegen, compiler, registry
    from numba.core.typing import templates

    class Unfinished(codegen.JITCodeLibrary):  # type: ignore[misc]
        def finalize(self) -> None:
            self._finalized = True

    @cache
    def compiled(args: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", forceinline
        typing, target = registry.cpu_target.typing_context, registry.cpu_target.target_context
        library = Unfinished(target.codegen(), function.__qualname__)
        return compiler.compile_extra(
            typing, target, function, args, None, flags, {}, library, **compiler_options()
        )

    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, args: tuple[Any, ...], keywords: Any) -> Any:
            return compiled(tuple(map(numba.types.unliteral, args))).signature

    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = compiled(signature.args)
        # Callers come before what they call, since the linker drops what nothing refers to yet.
        needed = dict.fromkeys([result.library, *result.library._linking_libraries])
        context.add_linking_libs(needed)
        return context.call_internal(builder, result.fndesc, signature, args)

    templates.infer_global(function, numba.types.Function(Typing))
    extending.lower_builtin(function, numba.types.VarArg(numba.types.Any))(call)
