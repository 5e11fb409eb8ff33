"""Kinds of argument that several commands take."""

import argparse
from collections.abc import Callable
from pathlib import Path

from tentacles_nb import games

AddCommand = Callable[..., argparse.ArgumentParser]
# For an option that may also stand before the command, where it must not be overwritten.
INHERITED = argparse.SUPPRESS


def number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.strip().isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return read


def path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def add_only(parser: argparse.ArgumentParser, verb: str, default: object = INHERITED) -> None:
    about = f"{verb} this game and nothing of another"
    parser.add_argument("--only", choices=games.NAMES, default=default, help=about)
