"""The `tentacles-nb` command."""

import argparse
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from tentacles_nb import games
from tentacles_nb.app import binder, copies, notebooks
from tentacles_nb.app.settings import DATA, MAX_VISITORS, skip_slow_import
from tentacles_nb.core.words import counted

DEFAULT_PORT = 8866


def main(argv: Sequence[str] | None = None) -> int:
    parser, commands = _parser()
    arguments, unknown = parser.parse_known_args(argv)
    if unknown and arguments.run is not _lab:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if arguments.command:
        own = {action.dest for action in commands[arguments.command]._actions}
        for name, default in vars(parser.parse_args([])).items():
            if name not in {"run", "command", *own} and getattr(arguments, name) != default:
                parser.error(f"--{name.replace('_', '-')} doesn't go with {arguments.command}")
    arguments.for_jupyter = unknown
    try:
        arguments.run(arguments)
    except (OSError, ValueError) as error:
        print(f"tentacles-nb: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> tuple[argparse.ArgumentParser, Mapping[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        prog="tentacles-nb",
        description="Learn and play two tabletop games. With no command, serves the app.",
    )
    parser.set_defaults(run=_serve)
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {version('tentacles-nb')}")
    add(
        "--port",
        type=_number(0, 65535),
        help=f"the port, or the next free one after it (default {DEFAULT_PORT}; 0 for any)",
    )
    add("--no-browser", action="store_true", help="don't open a browser")
    add("--only", choices=games.NAMES, help="serve this game and nothing of the other")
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
        type=_folder,
        default=DATA,
        metavar="DIR",
        help="where games are kept (default %(default)s)",
    )
    add(
        "--max-visitors",
        type=_number(1, 100_000),
        default=MAX_VISITORS,
        metavar="N",
        help="pages open at once (default %(default)s)",
    )
    add("--on-demand", action="store_true", help="compute nothing before a visitor asks for it")
    add("--notebooks", type=_folder, metavar="DIR", help="serve your own copy of the notebooks")

    commands = parser.add_subparsers(title="commands", metavar="[COMMAND]", dest="command")
    lab = commands.add_parser(
        "lab",
        help="copy the notebooks and open them in JupyterLab",
        epilog="Other options, written as --name=value, go to JupyterLab.",
    )
    lab.set_defaults(run=_lab)
    lab.add_argument(
        "folder",
        nargs="?",
        type=_folder,
        default="tentacles-notebooks",
        metavar="DIR",
        help="where to copy them; those that you edited are kept (default %(default)s)",
    )
    lab.add_argument(
        "--only",
        choices=games.NAMES,
        default=argparse.SUPPRESS,
        help="copy this game and nothing of the other",
    )
    lab.add_argument("--copy-only", action="store_true", help="don't start JupyterLab")
    lab.add_argument("--port", type=_number(0, 65535), default=argparse.SUPPRESS)
    lab.add_argument("--no-browser", action="store_true", default=argparse.SUPPRESS)

    site = commands.add_parser("site", help="build a site that needs no server, for any file host")
    site.set_defaults(run=_site)
    site.add_argument("folder", type=_folder, metavar="DIR", help="new, empty or an earlier site")
    site.add_argument(
        "--only",
        choices=games.NAMES,
        default=argparse.SUPPRESS,
        help="this game, and no page of the other",
    )

    contest = commands.add_parser(
        "tournament",
        help="play a folder of Reef Friends bots against each other",
        epilog="Each .py file holds one bot. They run as you: this is no sandbox.",
    )
    contest.set_defaults(run=_tournament)
    add = contest.add_argument
    add("folder", type=_folder, metavar="DIR")
    add("--games", type=_number(2, 10_000), default=20, metavar="N", help="for each pair (20)")
    add("--seconds", type=float, default=1.0, metavar="S", help="for one move (1)")
    add("--seed", type=int, default=0, metavar="N", help="for the deals (0)")
    add("--allow-print", action="store_true", help="ignore what bots print; else it forfeits")
    add("--csv", type=_folder, metavar="FILE", help="for the standings (DIR/standings.csv)")
    add("--page", type=_folder, metavar="FILE", help="to project (tournament.html, beside those)")
    add("--max-moves", type=_number(1, 10**6), metavar="N", help="stop a game there, as it stands")

    for name, run, about in (
        ("backup", _backup, "copy the games to one file, even while people play"),
        ("restore", _restore, "replace the games with a backup; stop the server first"),
    ):
        copying = commands.add_parser(name, help=about)
        copying.set_defaults(run=run)
        copying.add_argument("file", type=_folder, metavar="FILE")
        copying.add_argument("--data", type=_folder, default=argparse.SUPPRESS, metavar="DIR")

    links = commands.add_parser("binder-links", help="print the Binder badges")
    links.set_defaults(run=_binder_links)
    links.add_argument("url", nargs="?", metavar="URL", help="default: the git remote")
    links.add_argument("--ref", default="HEAD", help="a branch, tag or commit (default HEAD)")
    links.add_argument("--write", action="store_true", help="put them in the README and the hub")
    return parser, commands.choices


def _serve(arguments: argparse.Namespace) -> None:
    folder = arguments.notebooks or notebooks.bundled()
    if not (folder / notebooks.HUB).is_file():
        raise ValueError(f"there is no {notebooks.HUB} in {folder}")
    if arguments.data.exists() and not arguments.data.is_dir():
        raise ValueError(f"--data needs a folder, and {arguments.data} is a file")
    skip_slow_import()
    from tentacles_nb.app.server import Options, serve

    serve(
        Options(
            notebooks=folder,
            data=arguments.data,
            host=arguments.host,
            port=DEFAULT_PORT if arguments.port is None else arguments.port,
            base_url=arguments.base_url,
            only=arguments.only,
            max_visitors=arguments.max_visitors,
            open_browser=not arguments.no_browser,
            prepare=not arguments.on_demand,
        )
    )


def _lab(arguments: argparse.Namespace) -> None:
    port = [] if arguments.port is None else [f"--port={arguments.port}"]
    options = [*port, *["--no-browser"] * arguments.no_browser, *arguments.for_jupyter]
    if arguments.copy_only and arguments.for_jupyter:
        raise ValueError(f"with --copy-only there is no option {arguments.for_jupyter[0]}")
    if not arguments.copy_only:
        skip_slow_import()
        from tentacles_nb.app.lab import check_options, open_lab

        check_options(options)
    copied = copies.update(notebooks.bundled(), arguments.folder, arguments.only)
    which = f"{games.get(copied.only).title} " if copied.only else ""
    print(f"The {which}notebooks are in {arguments.folder}.", flush=True)
    if copied.refreshed:
        print(f"Refreshed {counted(len(copied.refreshed), 'unedited notebook')}.", flush=True)
    if copied.kept:
        names = ", ".join(copied.kept)
        print(f"Kept your own version of {names}. Delete one to get a fresh copy.", flush=True)
    if not arguments.copy_only:
        open_lab(arguments.folder, options, copied.only)


def _site(arguments: argparse.Namespace) -> None:
    skip_slow_import()
    from tentacles_nb.app.lite.build import build

    size = build(arguments.folder, arguments.only)
    print(f"The site is in {arguments.folder} ({size / 1e6:.0f} MB). Any file host can serve it.")
    print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{arguments.folder}"')


def _tournament(arguments: argparse.Namespace) -> None:
    from tentacles_nb.app.tournament import play_folder

    play_folder(arguments)


def _backup(arguments: argparse.Namespace) -> None:
    from tentacles_nb.tables.backup import back_up

    print(f"{arguments.file} holds {counted(back_up(arguments.data, arguments.file), 'game')}.")


def _restore(arguments: argparse.Namespace) -> None:
    from tentacles_nb.tables.backup import restore

    count, aside = restore(arguments.data, arguments.file)
    print(f"Restored {counted(count, 'game')} to {arguments.data}.")
    if aside:
        print(f"What was there before is now {aside.name}.")


def _binder_links(arguments: argparse.Namespace) -> None:
    here = Path.cwd()
    folder = here / "notebooks"
    if not (folder / notebooks.HUB).is_file():
        folder = notebooks.bundled()
    repository = arguments.url or binder.git_remote(here)
    text = binder.markdown(binder.links(repository, folder, arguments.ref))
    print(text)
    if arguments.write:
        for path in binder.write(here, text):
            print(f"Wrote {path.relative_to(here)}", file=sys.stderr)


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.strip().isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return read


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _base_url(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path like /games/")
    return "/".join(["", *parts, ""])
