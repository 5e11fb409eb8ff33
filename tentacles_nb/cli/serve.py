"""`tentacles-nb`, with no command: serve the app."""

import argparse
import re

from platformdirs import user_data_path

from tentacles_nb.cli.arguments import add_only, number, path
from tentacles_nb.hosts import notebooks

PORT = 8866
MAX_VISITORS = 1000


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run)
    add = parser.add_argument
    add(
        "--port",
        type=number(0, 65535),
        help=f"the port, or the next free one after it (default {PORT}; 0 for any)",
    )
    add("--no-browser", action="store_true", help="don't open a browser")
    add_only(parser, "serve", None)
    add(
        "--host",
        nargs="?",
        const="0.0.0.0",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="open the app to your network, on every address or on the one given",
    )
    add("--base-url", type=_base_url, metavar="PATH", help="behind a proxy: its path, like /games/")
    add(
        "--data",
        type=path,
        default=user_data_path("tentacles-nb", appauthor=False),
        metavar="DIR",
        help="where games are kept (default %(default)s)",
    )
    add(
        "--keep-days",
        type=number(1, 100_000),
        metavar="N",
        help="delete a game this long after its last move (default: never)",
    )
    add(
        "--max-visitors",
        type=number(1, 100_000),
        default=MAX_VISITORS,
        metavar="N",
        help="pages open at once (default %(default)s)",
    )
    add("--on-demand", action="store_true", help="load the fast engines only when they are needed")
    add("--notebooks", type=path, metavar="DIR", help="a folder with pages of your own")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.notebooks or notebooks.bundled()
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}")
    if arguments.data.exists() and not arguments.data.is_dir():
        raise ValueError(f"--data needs a folder, and {arguments.data} is a file")
    from tentacles_nb.hosts.server.app import Options, serve

    serve(
        Options(
            notebooks=folder,
            data=arguments.data,
            host=arguments.host,
            port=PORT if arguments.port is None else arguments.port,
            base_url=arguments.base_url,
            only=arguments.only,
            max_visitors=arguments.max_visitors,
            open_browser=not arguments.no_browser,
            prepare=not arguments.on_demand,
            keep_days=arguments.keep_days,
        )
    )


def _base_url(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path like /games/")
    return "/".join(["", *parts, ""])
