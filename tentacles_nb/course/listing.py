"""A solution's function as code that a learner can paste into a cell and run."""

import ast
import inspect
import textwrap
from types import FunctionType


def listing(function: object) -> str:
    """Its source with no annotations, after the imports and the helpers that it uses."""
    if not isinstance(function, FunctionType):
        return ""
    imports: set[str] = set()
    try:
        blocks = _blocks(function, imports, {})
    except (OSError, SyntaxError):  # It was typed at a prompt, or is a lambda inside a line.
        return ""
    return "\n\n".join(filter(None, ["\n".join(sorted(imports)), *blocks.values()]))


def _blocks(function: FunctionType, imports: set[str], blocks: dict[str, str]) -> dict[str, str]:
    source = textwrap.dedent(inspect.getsource(function))
    node = ast.parse(source).body[0]
    if not isinstance(node, ast.FunctionDef):
        raise SyntaxError
    blocks[node.name] = ""  # It may call itself.
    names = [n.id for line in node.body for n in ast.walk(line) if isinstance(n, ast.Name)]
    for name in names:
        used = function.__globals__.get(name)
        if inspect.ismodule(used):
            imports.add(f"import {used.__name__}" + f" as {name}" * (name != used.__name__))
        elif isinstance(used, FunctionType) and used.__module__ == function.__module__:
            if name not in blocks:
                _blocks(used, imports, blocks)
        elif callable(used):
            imports.add(f"from {used.__module__} import {name}")
    for argument in node.args.args:
        argument.annotation = None
    body = source.splitlines()[node.body[0].lineno - 1 :]
    del blocks[node.name]  # It goes after its helpers.
    blocks[node.name] = "\n".join([f"def {node.name}({ast.unparse(node.args)}):", *body])
    return blocks
