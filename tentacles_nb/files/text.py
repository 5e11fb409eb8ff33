"""From a file's bytes to its text, however it was saved."""

import json
import re
from codecs import BOM_UTF8
from math import inf
from pathlib import Path

from tentacles_nb.core.errors import GameError
from tentacles_nb.files.writing import FilePath

MEGABYTE = 1_000_000
DEEPEST = 20

_WIDE, _NARROW = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"], ["utf_8", "cp1252"]
ZIP = b"PK\x03\x04"
_WIDE_WORD = re.compile(rb"(?:[a-zA-Z]\0{1,3}){4}")  # Every file that we read has a keyword.
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_PACKED = (ZIP, b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF", b"{\\rtf")
_FENCE = re.compile(r"^```\w*+$", re.MULTILINE)  # Copied from a chat or a forum with the text.
# The strings and comments of JSON and TOML. None has to close, so the search never backtracks.
_QUOTED = re.compile(
    r'''"""(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
# What word processors and other languages leave between those.
_SLIP = (
    r"(?P<curly>\u201c[^\u201c\u201d\n]*+\u201d)|(?P<space>\u00a0)|"
    r"\b(?P<word>T(?i:rue)|F(?i:alse)|N(?i:ull))\b"
)


def read_bytes(path: FilePath, limit: int) -> bytes:
    """A file's bytes, or just enough of them to show that it is past the limit."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


def decode(data: bytes | str, limit: int, error: type[GameError], wanted: str) -> str:
    """The text, with plain newlines. `wanted` says which kinds of file are read."""
    if len(data) > limit:
        raise error(f"The file is larger than the limit of {limit // MEGABYTE} MB.")
    text: str | None = data if isinstance(data, str) else None
    if not isinstance(data, str) and not _is_binary(bytes(data)):
        text = _text(bytes(data))
        if text is None and 0 not in data:
            raise error(
                "The file's letters are in an old encoding that can't be read. Save it as UTF-8: "
                "in a spreadsheet, choose Save As and then CSV UTF-8."
            )
    if text is None or "\0" in text:
        raise error(f"This is not a plain text file. {wanted}")
    text = text.rstrip("\x1a").lstrip("\ufeff")
    if not text.strip():
        raise error("The file is empty.")
    return _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _is_binary(data: bytes) -> bool:
    """Nearly any bytes are text in some encoding."""
    if 0 in data:
        return data.startswith(_PACKED) or not _WIDE_WORD.search(data)
    return data.startswith(_PACKED) or len(_CONTROL.findall(data)) > 1 + len(data) // 50


def _text(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Not sooner: it would cost every page 2 MB.

    # The library judges by how much a text is like prose, and a table of cards is not. Unless told,
    # it refuses some of them, and takes clean UTF-8 for another encoding.
    allowed = _WIDE if 0 in data else _NARROW
    readings = from_bytes(data.removeprefix(BOM_UTF8), cp_isolation=allowed, threshold=inf)
    return next(map(str, sorted(readings, key=lambda found: found.encoding != "utf_8")), None)


def parsable(text: str, error: type[GameError]) -> str:
    """JSON or TOML that is safe to parse, with curly quotes and `True` put right."""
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
