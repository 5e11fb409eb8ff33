"""Card data from TOML and to it."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import quoted
from tentacles_nb.files.text import QUOTED, check_nesting

# What word processors and other languages leave outside a string, and what was meant by it.
_SLIPS = re.compile(
    rf"{QUOTED.pattern}|(?P<curly>\u201c[^\u201c\u201d\n]*+\u201d)|(?P<space>\u00a0)"
    r"|(?P<switch>=[ \t]*+(?i:true|false)\b)",
    re.DOTALL,
)


def read_toml(text: str) -> dict[str, Any]:
    text = _SLIPS.sub(_mend, text)
    check_nesting(text, CardError)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise CardError(_explain(str(error), text)) from None
    except ValueError:
        raise CardError("The file holds a number with thousands of digits.") from None


def _mend(found: re.Match[str]) -> str:
    if found["curly"]:
        return _value(found[0][1:-1])
    return " " if found["space"] else found[0].lower() if found["switch"] else found[0]


def _explain(fault: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", fault, re.DOTALL)
    if not found:
        return f"The file is not TOML: {fault[:200]}. Is a bracket or a quote left open?"
    line = text.split("\n")[int(found[2]) - 1].strip()
    return (
        f"Line {found[2]}, {quoted(line)}, is not TOML: {found[1][:200]}. "
        "Words go in double quotes, and so does a card's name if it has spaces or accents."
    )


def write_toml(data: Mapping[str, Any]) -> str:
    """TOML with one card a line."""
    plain, lists, tables = [], [], []
    for key, value in data.items():
        if isinstance(value, dict):
            tables += ["", f"[{key}]", *[_pair(*item) for item in value.items()]]
        elif isinstance(value, list):
            lists += ["", f"{key} = [", *[f"  {_value(row)}," for row in value], "]"]
        else:
            plain.append(_pair(key, value))
    # Whatever follows a [table] belongs to it, so those come last.
    return "\n".join([*plain, *lists, *tables, ""])


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else _value(key)} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(*item) for item in value.items()) + " }" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
