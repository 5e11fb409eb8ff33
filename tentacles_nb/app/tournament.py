"""`tentacles-nb tournament`: a class's bots, from a folder of files."""

import csv
from pathlib import Path

from tentacles_nb import analysis, bots
from tentacles_nb.core.words import listed
from tentacles_nb.files.sheets import as_text

GAME = "reef"
RESULTS = "standings.csv"


def play_folder(
    folder: Path, target: Path | None, games: int, seconds: float, seed: int, allow_print: bool
) -> None:
    entrants, target = bots.from_folder(folder), target or folder / RESULTS
    if len(entrants) < 2:
        raise ValueError(
            f"a tournament needs two .py files or more, and {folder} has {len(entrants)}"
        )
    used = {target, *(bot.path for bot in entrants.values())}
    if others := sorted(p.name for p in set(folder.iterdir()) - used if p.name[0] not in "._"):
        print(f"Left out, as they are not .py files: {listed(others)}.")
    print(
        f"Running {len(entrants)} bots. This is no sandbox: they can do all that you can.",
        flush=True,
    )
    # Opened first, so that a bad path costs no wait; emptied last, so that Ctrl+C loses nothing.
    with target.open("a", encoding="utf-8", newline="") as file:
        result = analysis.tournament(
            GAME, entrants, games, seed, forfeit=True, seconds=seconds, allow_print=allow_print
        )
        print(result)
        rows = result.rows()
        file.truncate(0)
        file.write("\N{BYTE ORDER MARK}")  # By this, Excel knows UTF-8.
        writer = csv.writer(file)
        writer.writerow(rows[0])
        for row in rows:
            writer.writerow(map(_cell, row.values()))
    print(f"The standings are in {target}.")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_text(value)
    return round(value, 4) if isinstance(value, float) else value
