"""The `tentacles-nb` command. Each subcommand is a module with `add_to` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence

from tentacles_nb import __version__
from tentacles_nb.cli import backup, binder_links, lab, restore, results, serve, site, tournament


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):  # No name can break printing, whatever the console.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="tentacles-nb",
        description="Learn and play tabletop games. With no command, serves the app.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    serve.add_to(parser)
    commands = parser.add_subparsers(title="commands", metavar="[COMMAND]", dest="command")
    for command in (lab, site, results, tournament, backup, restore, binder_links):
        command.add_to(commands.add_parser)
    arguments, unknown = parser.parse_known_args(argv)
    arguments.for_jupyter = unknown
    if arguments.for_jupyter and arguments.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(arguments.for_jupyter)}")
    if arguments.command:
        usage = commands.choices[arguments.command].format_usage()
        for name, default in vars(parser.parse_args([])).items():
            flag = f"--{name.replace('_', '-')}"
            is_given = name not in ("run", "command") and getattr(arguments, name) != default
            if is_given and flag not in usage:
                parser.error(f"{flag} doesn't go with {arguments.command}")
    try:
        arguments.run(arguments)
    except (OSError, ValueError) as error:
        print(f"tentacles-nb: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
