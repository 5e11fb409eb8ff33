"""Say what to install when an extra is missing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(package: str, extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs the `{extra}` extra of tentacles-nb. Install it with "
            f"`{sys.executable} -m pip install {package}`, then try again.",
            name=error.name,
        ) from error
