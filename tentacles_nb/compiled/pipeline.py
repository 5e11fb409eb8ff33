"""Numba's compiler, cut down to what the kernels need. It uses numba's inner classes.

It leaves out the passes for closures, literals and array expressions, remembers the types that it
has worked out, and reaches an item of a struct's array in one step. So, unlike Python, it doesn't
count a negative index from the end of such an array: no kernel may use one there.
"""

from copy import copy
from functools import cache
from math import prod
from typing import Any

from numba import types
from numba.core import cgutils, compiler, compiler_machinery, lowering, typed_passes, untyped_passes


class _Lowering(lowering.Lower):  # type: ignore[misc]
    def pre_lower(self) -> None:
        super().pre_lower()
        # The loops go round a few times. Unrolled by eight, they would only take longer to compile.
        hint = self.module.add_metadata(["llvm.loop.unroll.runtime.disable"])
        self._loop = self.module.add_metadata([hint])
        self._loop.operands = (self._loop, hint)  # LLVM wants a loop's hints to name themselves.

    def post_block(self, block: Any) -> None:
        super().post_block(block)
        if self.builder.block.terminator.opname == "br":
            self.builder.block.terminator.set_metadata("llvm.loop", self._loop)

    def lower_expr(self, kind: Any, expr: Any) -> Any:
        if expr.op == "getattr" and isinstance(kind, types.NestedArray):
            return self._array_field(kind, expr.value, expr.attr)
        return super().lower_expr(kind, expr)

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if (item := self._item(array, index)) is None:
            return super().lower_getitem(kind, expr, array, index, signature)
        return self.context.cast(self.builder, self.builder.load(item), signature.return_type, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        if (item := self._item(array, index)) is None:
            return super().lower_setitem(array, index, value, signature)
        return self.builder.store(self._cast_var(value, self.typeof(array.name).dtype), item)

    def _array_field(self, kind: Any, struct: Any, name: str) -> Any:
        context, offset = self.context, self.typeof(struct.name).offset(name)
        data = cgutils.get_record_member(
            self.builder, self.loadvar(struct.name), offset, context.get_data_type(kind.dtype)
        )
        sizes = (prod(kind.shape), kind.dtype.bitwidth // 8)
        blank = context.get_value_type(kind)([None, None, *sizes, None, kind.shape, kind.strides])
        return context.data_model_manager[kind].set(self.builder, blank, data, "data")

    def _item(self, array: Any, index: Any) -> Any:
        """A pointer to one item of a struct's array, or None if something else is meant."""
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        several = isinstance(index_kind, types.BaseTuple)
        axes = list(index_kind) if several else [index_kind]
        whole = all(isinstance(axis, types.Integer) for axis in axes)
        if not (isinstance(kind, types.NestedArray) and whole and len(axes) == kind.ndim):
            return None
        context, builder, given = self.context, self.builder, self.loadvar(index.name)
        item = context.data_model_manager[kind].get(builder, self.loadvar(array.name), "data")
        for number, axis in enumerate(axes):
            place = builder.extract_value(given, number) if several else given
            place = context.cast(builder, place, axis, types.intp)
            step = place.type(prod(kind.shape[number + 1 :]))
            item = builder.gep(item, [builder.mul(place, step)], inbounds=True)
        return item


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _LoweringPass(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "tentacles_lowering"
    lowering_class = _Lowering


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.AnnotateTypes,
    _LoweringPass,
    typed_passes.NoPythonBackend,
)


@cache
def _remembering(typing: Any) -> Any:
    """A copy of numba's typing context. Most of its time goes on the same few sums and indices."""
    remembering, answers = copy(typing), dict[object, Any]()

    def resolve(function: Any, args: Any, keywords: Any) -> Any:
        question = function, tuple(args), tuple(dict(keywords).items())
        if question not in answers:
            answers[question] = typing.resolve_function_type(function, args, keywords)
        return answers[question]

    remembering.resolve_function_type = resolve
    return remembering


class Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.typingctx = _remembering(self.state.typingctx)
        passes = compiler_machinery.PassManager("kernel")
        for each in _PASSES:
            passes.add_pass(each, each.name())
        passes.finalize()
        return [passes]
