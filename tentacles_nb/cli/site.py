"""`tentacles-nb site`: build a site that needs no server."""

import argparse

from tentacles_nb.cli.arguments import INHERITED, AddCommand, add_only, path


def add_to(add_command: AddCommand) -> None:
    parser = add_command("site", help="build a site that needs no server, for any file host")
    parser.set_defaults(run=run)
    parser.add_argument("folder", type=path, metavar="DIR", help="new, empty or an earlier site")
    add_only(parser, "build")
    own = "a folder with your own notebooks and exercise files"
    parser.add_argument("--notebooks", type=path, metavar="MINE", default=INHERITED, help=own)


def run(arguments: argparse.Namespace) -> None:
    from tentacles_nb.hosts.site.build import build

    size, own, notes = build(arguments.folder, arguments.only, arguments.notebooks)
    for note in notes:
        print(note)
    if own:
        print(f"Whoever has the site's address can read these files of yours: {', '.join(own)}.")
    print(f"The site is in {arguments.folder} ({size / 1e6:.0f} MB). Any file host can serve it.")
    print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{arguments.folder}"')
