"""Card data from TOML, with errors that say what to change, and to it."""

import re
import tomllib
from collections.abc import Mapping

from tentacles_nb.core.errors import CardError
from tentacles_nb.core.words import quoted
from tentacles_nb.files.text import parsable


def read_toml(text: str) -> dict[str, object]:
    text = parsable(text, CardError)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise CardError(_explain(str(error), text)) from None
    except ValueError:
        raise CardError("The file holds a number with thousands of digits.") from None


def write_toml(data: Mapping[str, object]) -> str:
    """One card a line, as a person would write it."""
    import tomlkit  # Only for an export.

    def array(items: list[object]) -> tomlkit.items.Array:
        found = tomlkit.array()
        found.extend(map(inline, items))
        return found

    def inline(value: object) -> object:
        if not isinstance(value, Mapping):
            return array(value) if isinstance(value, list) else value
        table = tomlkit.inline_table()
        table.update({key: inline(item) for key, item in value.items()})
        return table

    document, after_a_table = tomlkit.document(), False
    for key, value in data.items():
        if isinstance(value, Mapping):
            document[key] = {name: inline(row) for name, row in value.items()}
            after_a_table = True
        elif isinstance(value, list) and value and after_a_table:
            document[key] = [{name: inline(v) for name, v in row.items()} for row in value]
        elif isinstance(value, list):
            document[key] = array(value).multiline(True)
        else:
            document[key] = value
    return document.as_string()


def _explain(fault: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", fault, re.DOTALL)
    if not found:
        return f"The file is not TOML: {fault[:200]}. Is a bracket or a quote left open?"
    line = text.split("\n")[int(found[2]) - 1].strip()
    return (
        f"Line {found[2]}, {quoted(line)}, is not TOML: {found[1][:200]}. "
        "Words go in double quotes, and so does a card's name if it has spaces or accents."
    )
