"""Card data from TOML, with errors that say what to change."""

import re
import tomllib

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


def _explain(fault: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", fault, re.DOTALL)
    if not found:
        return f"The file is not TOML: {fault[:200]}. Is a bracket or a quote left open?"
    line = text.split("\n")[int(found[2]) - 1].strip()
    return (
        f"Line {found[2]}, {quoted(line)}, is not TOML: {found[1][:200]}. "
        "Words go in double quotes, and so does a card's name if it has spaces or accents."
    )
