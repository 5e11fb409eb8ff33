"""`tentacles-nb restore`: replace the games with a backup; stop the server first."""

import argparse

from tentacles_nb.cli.arguments import INHERITED, AddCommand, path
from tentacles_nb.core.words import counted


def add_to(add_command: AddCommand) -> None:
    parser = add_command("restore", help="replace the games with a backup; stop the server first")
    parser.set_defaults(run=run)
    parser.add_argument("file", type=path, metavar="FILE")
    parser.add_argument("--data", type=path, default=INHERITED, metavar="DIR")


def run(arguments: argparse.Namespace) -> None:
    from tentacles_nb.hosts.server.tables.backup import restore

    count, aside = restore(arguments.data, arguments.file)
    print(f"Restored {counted(count, 'game')} to {arguments.data}.")
    if aside:
        print(f"What was there before is now {aside.name}.")
