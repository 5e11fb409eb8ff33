"""Mine the puzzles afresh, and write them into the package."""

import argparse
import json
from collections import Counter
from pathlib import Path

from tentacles_nb import games
from tentacles_nb.coach.mining import mine
from tentacles_nb.coach.puzzles import FILE


def main() -> None:
    parser = argparse.ArgumentParser("python -m tentacles_nb.coach", description=__doc__)
    parser.add_argument("--game", choices=games.NAMES, help="one game (default: both)")
    chosen = parser.parse_args().game
    for name in [chosen] if chosen else games.NAMES:
        print(f"Mining {games.get(name).title} ...", flush=True)
        found = mine(name)
        path = Path(__file__).parents[1] / FILE.format(name)
        lines = "".join(json.dumps(puzzle._asdict()) + "\n" for puzzle in found)
        path.write_text(lines, encoding="utf-8", newline="\n")
        print(f"Wrote {dict(Counter(puzzle.theme for puzzle in found))} to {path}")


if __name__ == "__main__":
    main()
