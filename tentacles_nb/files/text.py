"""From a file's bytes to its text, however it was saved."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tentacles_nb.core.errors import GameError
from tentacles_nb.core.words import quoted
from tentacles_nb.files.writing import FilePath

MEGABYTE = 1_000_000
DEEPEST = 20

ZIP = b"PK\x03\x04"
# Latin-1 takes the five bytes that Windows-1252 lacks, so a file reads alike on every computer.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_DOCUMENTS = (ZIP.decode(), "%PDF", "{\\rtf")
_FENCE = re.compile(r"^```\w*+$", re.MULTILINE)  # Copied from a chat or a forum with the text.
# The strings and comments of JSON and TOML. None has to close, so the search never backtracks.
_QUOTED = re.compile(
    r'''"""(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
# What word processors and other languages leave between those.
_SLIP = (
    r"(?P<curly>\u201c[^\u201c\u201d\n]*+\u201d)|(?P<space>\u00a0|,(?=\s*+[]}]))|"
    r"\b(?P<word>T(?i:rue)|F(?i:alse)|N(?i:ull))\b"
)


def read_bytes(path: FilePath, limit: int) -> bytes:
    """A file's bytes, or just enough of them to show that it is past the limit."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


class Decoded(NamedTuple):
    text: str
    is_8_bit: bool  # Then nothing in the file says which letters its accents stand for.

    def notice(self, content: object) -> str:
        """Of how the file was read, if that bears on any of the words that were taken from it."""
        words = _words(content) if self.is_8_bit else ()
        example = next((each for each in words if not each.isascii()), None)
        if example is None:
            return ""
        return (
            f"The file isn't UTF-8, so it was read as Windows-1252, which gives {quoted(example)}. "
            "If any letter is wrong, save it as UTF-8: in a spreadsheet, choose Save As and then "
            "CSV UTF-8."
        )


def _words(content: object) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, Mapping | list | tuple):
        for part in content.items() if isinstance(content, Mapping) else content:
            yield from _words(part)


def decode(data: bytes | str, limit: int, error: type[GameError], wanted: str) -> Decoded:
    """The text, with plain newlines. `wanted` says which kinds of file are read."""
    if len(data) > limit:
        raise error(f"The file is larger than the limit of {limit // MEGABYTE} MB.")
    text, encoding = data or "", None
    if not isinstance(text, str):
        from bs4 import UnicodeDammit  # Not sooner: most pages never read a file.

        read = UnicodeDammit(bytes(text), user_encodings=_ENCODINGS)
        text, encoding = read.unicode_markup or "", read.original_encoding
    if "\0" in text or text.startswith(_DOCUMENTS):
        raise error(f"This is not a plain text file. {wanted} If it is text, save it as UTF-8.")
    text = text.rstrip("\x1a").lstrip("\ufeff")
    if not text.strip():
        raise error("The file is empty.")
    text = _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return Decoded(text, encoding in _ENCODINGS[1:])


def parsable(text: str, error: type[GameError]) -> str:
    """JSON or TOML that is safe to parse, with curly quotes, `True` and a last comma put right."""
    _check_nesting(text, error)
    if re.search(_SLIP, text):
        text = re.sub(f"{_QUOTED.pattern}|{_SLIP}", _mend, text, flags=re.DOTALL)
        _check_nesting(text, error)
    return text


def _mend(found: re.Match[str]) -> str:
    if found["curly"]:
        return json.dumps(found[0][1:-1], ensure_ascii=False)
    return " " if found["space"] else found[0].lower() if found["word"] else found[0]


def _check_nesting(text: str, error: type[GameError]) -> None:
    """Refuse what would overflow its parser's stack, or keep it busy for minutes."""
    bare, depth = _QUOTED.sub("x", text), 0
    too_deep = error(f"The file is nested more than {DEEPEST} levels deep.")
    for bracket in re.sub(r"[^][{}]+", "", bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > DEEPEST:
            raise too_deep
    if re.search(rf"(?:\.[\w \t-]++){{{DEEPEST}}}", bare):  # TOML also nests with a.b.c
        raise too_deep
