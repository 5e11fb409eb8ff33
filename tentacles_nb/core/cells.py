"""Runs code as a notebook's cell is run, with no IPython."""

import ast
from functools import lru_cache
from types import CodeType

Names = dict[str, object]


def run_cell(source: str, names: Names, file: str = "<cell>") -> object:
    """The value of its last line, as a notebook would show it."""
    statements, last = _compiled(source, file)
    exec(statements, names)
    return eval(last, names)


@lru_cache(maxsize=1024)
def _compiled(source: str, file: str) -> tuple[CodeType, CodeType]:
    module, last = ast.parse(source, file), ast.parse("None", mode="eval")
    if module.body and isinstance(final := module.body[-1], ast.Expr):
        module.body, last = module.body[:-1], ast.Expression(final.value)
    return compile(module, file, "exec"), compile(last, file, "eval")
