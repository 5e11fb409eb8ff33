"""A number as someone types it: 0.4, 0,4, 40%, 2/5 or a sum such as 30/72 * 29/71."""

import ast
import operator
import re
import unicodedata
from decimal import Decimal
from math import isfinite
from numbers import Real

from tentacles_nb.core.checks import native

LONGEST = 120
_SIGNS = {"\u00d7x\u00b7": "*", "\u00f7\u2044": "/", "\u2212\u2013": "-", "^": "**", ",": "."}
_SPELLING = str.maketrans({typed: sign for each, sign in _SIGNS.items() for typed in each})
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(\s*%)?")
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def read_number(given: object) -> float | None:
    """None for anything that isn't plainly one finite number."""
    number = real(_worked_out(given) if isinstance(given, str) else native(given))
    return number if number is not None and isfinite(number) else None


def real(value: object) -> float | None:
    try:
        return float(value) if isinstance(value, Real | Decimal) else None
    except OverflowError:
        return None


def _worked_out(typed: str) -> object:
    from simpleeval import InvalidExpression, simple_eval

    # Wide digits become plain ones below, but a raised 2 or a half would run into its neighbour.
    if len(typed) > LONGEST or any(unicodedata.category(c) == "No" for c in typed):
        return None
    text = " ".join(unicodedata.normalize("NFKC", typed).translate(_SPELLING).split())
    if not re.fullmatch(r"[-+*/()%. \d]+", text):
        return None
    # As floats, a huge power overflows at once.
    text = _NUMBER.sub(lambda n: f" {float(n[1] + 'e-2' * bool(n[2]))!r} ", text)
    try:
        return simple_eval(text, operators=_OPERATORS, functions={}, names={})
    except (InvalidExpression, SyntaxError, ArithmeticError):
        return None
