"""`tentacles-nb tournament`: a class's bots, from a folder of files."""

import csv
import io
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from tentacles_nb import analysis
from tentacles_nb.bots.folder import from_folder, passed_over, printable
from tentacles_nb.cli.arguments import AddCommand, number, path
from tentacles_nb.files.sheets import as_name
from tentacles_nb.files.writing import drafting, was_moved_aside

GAME = "reef"
STANDINGS, PAGE = "standings.csv", "tournament.html"


def add_to(add_command: AddCommand) -> None:
    parser = add_command(
        "tournament",
        help="play a folder of Reef Friends bots against each other",
        epilog="Each .py file holds one bot. They run as you: this is no sandbox.",
    )
    parser.set_defaults(run=run)
    add = parser.add_argument
    add("folder", type=path, metavar="DIR")
    add("--games", type=number(2, 10_000), default=20, metavar="N", help="for each pair (20)")
    add("--seconds", type=float, default=1.0, metavar="S", help="for one move (1)")
    add("--seed", type=int, default=0, metavar="N", help="for the deals (0)")
    add("--allow-print", action="store_true", help="ignore what bots print; else it forfeits")
    add("--csv", type=path, metavar="FILE", help="for the standings (DIR/standings.csv)")
    add("--page", type=path, metavar="FILE", help="to project (tournament.html, beside those)")
    add("--max-moves", type=number(1, 10**6), metavar="N", help="stop a game there, as it stands")


def run(arguments: Namespace) -> None:
    folder: Path = arguments.folder
    standings: Path = arguments.csv or folder / STANDINGS
    page: Path = arguments.page or standings.with_name(PAGE)
    if page == standings:
        raise ValueError("the standings and the page need a file each")
    entrants = from_folder(folder)
    left_out = {
        printable(file.name): why
        for file, why in passed_over(folder).items()
        if not any(file == ours or was_moved_aside(file, ours) for ours in (standings, page))
    }
    if len(entrants) < 2:
        why = "".join(f"\n  {file}: {why}" for file, why in left_out.items())
        cause = f"a tournament needs two .py files or more, and {folder} has {len(entrants)}"
        raise ValueError(cause + why)
    result = None
    try:
        # Begun first, so that a bad path costs no wait.
        with drafting(standings) as standings_draft, drafting(page) as page_draft:
            _say(
                f"Running {len(entrants)} files. This is no sandbox: they can do all that you can."
            )
            terms = ("games", "seed", "seconds", "allow_print", "max_moves")
            result = analysis.tournament(
                GAME, entrants, forfeit=True, **{term: getattr(arguments, term) for term in terms}
            )
            result = replace(result, left_out={**left_out, **result.left_out})
            standings_draft.write_bytes(_csv(result.rows()))
            page_draft.write_bytes(result.page().encode())
    finally:
        if result:  # Even if the disk has refused them.
            _say(repr(result))
    _say(f"The standings are in {standings}.\nOpen {page} to project them and replay any game.")


def _say(words: str) -> None:
    print(words, flush=True)


def _csv(rows: list[dict[str, object]]) -> bytes:
    with io.StringIO(newline="") as text:
        csv.writer(text).writerows([rows[0], *(map(_cell, row.values()) for row in rows)])
        return text.getvalue().encode("utf-8-sig")  # By its mark, Excel knows UTF-8.


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_name(value)
    return round(value, 4) if isinstance(value, float) else value
