"""A game as the browser stores it. A record holds every hand, so it is encrypted first.

The key stays in the user's data folder. Where Python runs in the browser itself, there is nobody
to keep a secret from.
"""

import json
from functools import cache
from typing import TYPE_CHECKING

from tentacles_nb.core.browser import IN_BROWSER
from tentacles_nb.core.errors import RecordError
from tentacles_nb.files import records
from tentacles_nb.files.records import Record
from tentacles_nb.files.writing import write

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

ELSEWHERE = "This game was stored by another installation, so it can't be opened here."


def seal(record: Record, remember: bool) -> str:
    text = json.dumps({"remember": remember, "record": records.to_record(*record)})
    return text if IN_BROWSER else cipher().encrypt(text.encode()).decode()


def unseal(sealed: str, game: str) -> tuple[Record, bool]:
    """The record, and its "Remember for me". May raise RecordError."""
    text = sealed if IN_BROWSER or sealed.startswith("{") else _decrypt(sealed)
    try:
        data = json.loads(text)
        record, remember = data["record"], bool(data["remember"])
    except (ValueError, LookupError, TypeError):
        raise RecordError("The game that this browser stored is damaged.") from None
    return records.open_record(record, game), remember


def _decrypt(sealed: str) -> bytes:
    from cryptography.fernet import InvalidToken

    try:
        return cipher().decrypt(sealed.encode())
    except InvalidToken:
        raise RecordError(ELSEWHERE) from None


@cache
def cipher() -> "Fernet":
    """Makes the key on first use. May raise OSError."""
    from cryptography.fernet import Fernet
    from filelock import FileLock
    from platformdirs import user_data_path

    file = user_data_path("tentacles-nb", appauthor=False, ensure_exists=True) / "browser.key"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            write(file, Fernet.generate_key(), replace="always", private=True)
    return Fernet(file.read_bytes())
