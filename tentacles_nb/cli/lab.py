"""`tentacles-nb lab`: copy the notebooks, and open them in JupyterLab."""

import argparse

from tentacles_nb import games
from tentacles_nb.cli.arguments import INHERITED, AddCommand, add_only, number, path
from tentacles_nb.core.words import counted
from tentacles_nb.hosts import notebooks


def add_to(add_command: AddCommand) -> None:
    parser = add_command(
        "lab",
        help="copy the notebooks and open them in JupyterLab",
        epilog="Other options, written as --name=value, go to JupyterLab.",
    )
    parser.set_defaults(run=run)
    parser.add_argument(
        "folder",
        nargs="?",
        type=path,
        default="tentacles-notebooks",
        metavar="DIR",
        help="where to copy them; those that you edited are kept (default %(default)s)",
    )
    add_only(parser, "copy")
    parser.add_argument("--copy-only", action="store_true", help="don't start JupyterLab")
    parser.add_argument("--port", type=number(0, 65535), default=INHERITED)
    parser.add_argument("--no-browser", action="store_true", default=INHERITED)


def run(arguments: argparse.Namespace) -> None:
    from tentacles_nb.course.contents import contents
    from tentacles_nb.course.pages import taught
    from tentacles_nb.hosts.lab import copies

    port = [] if arguments.port is None else [f"--port={arguments.port}"]
    options = [*port, *["--no-browser"] * arguments.no_browser, *arguments.for_jupyter]
    if arguments.copy_only and arguments.for_jupyter:
        raise ValueError(f"with --copy-only there is no option {arguments.for_jupyter[0]}")
    if not arguments.copy_only:
        from tentacles_nb.hosts.lab.launch import check_options, open_lab

        check_options(options)
    copied = copies.update(notebooks.bundled(), arguments.folder, arguments.only)
    which = f"{games.get(copied.only).title} " if copied.only else ""
    print(f"The {which}notebooks are in {arguments.folder}.", flush=True)
    if copied.refreshed:
        print(f"Refreshed {counted(len(copied.refreshed), 'unedited notebook')}.", flush=True)
    if copied.kept:
        names = ", ".join(copied.kept)
        print(f"Kept your own version of {names}. Delete one to get a fresh copy.", flush=True)
    for game in taught(copied.only):
        for trouble in contents(arguments.folder, game).troubles:
            print(trouble, flush=True)
    if not arguments.copy_only:
        open_lab(arguments.folder, options, copied.only)
