"""`tentacles-nb backup`: copy the games to one file, even while people play."""

import argparse

from tentacles_nb.cli.arguments import INHERITED, AddCommand, path
from tentacles_nb.core.words import counted


def add_to(add_command: AddCommand) -> None:
    parser = add_command("backup", help="copy the games to one file, even while people play")
    parser.set_defaults(run=run)
    parser.add_argument("file", type=path, metavar="FILE")
    parser.add_argument("--data", type=path, default=INHERITED, metavar="DIR")


def run(arguments: argparse.Namespace) -> None:
    from tentacles_nb.hosts.server.tables.backup import back_up

    print(f"{arguments.file} holds {counted(back_up(arguments.data, arguments.file), 'game')}.")
