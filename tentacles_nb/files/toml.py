"""Card data from TOML and to it."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import quoted
from tentacles_nb.files.text import parsable


def read_toml(text: str) -> dict[str, Any]:
    text = parsable(text, CardError)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise CardError(_explain(str(error), text)) from None
    except ValueError:
        raise CardError("The file holds a number with thousands of digits.") from None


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
