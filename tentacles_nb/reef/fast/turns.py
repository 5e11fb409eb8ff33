"""A row for each turn, from a kernel's game or from a readable one."""

from collections import Counter
from collections.abc import Iterator

from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.compiled.compiling import Numbers, Struct, helper
from tentacles_nb.reef.bots.codes import CALL, KINDS, OFFER, count_bits, move_parts
from tentacles_nb.reef.fast.engine import play
from tentacles_nb.reef.game import Game

COUNTED = tuple(f"{kind}s" for kind in KINDS[: OFFER + 1])
COLUMNS = ("game", "turn", "player", "finale", *COUNTED, "called", "pearls", "tentacles")
GAME, TURN, PLAYER, FINALE, COUNTS = range(5)
CALLED, PEARLS, TENTACLES, SCORES = range(COUNTS + len(COUNTED), len(COLUMNS) + 1)


@helper
def note_turns(p: Struct, game: int, trace: Numbers, moves: int, rows: Numbers, row: int) -> int:
    """Play a game's moves again, and fill rows of zeros from `row` on. Returns the next row."""
    first = row
    for step in range(moves):
        player, finale, kind = p.turn, p.finale, move_parts(trace[step])[0]
        before = p.pearls[player]
        play(p, trace[step])
        rows[row, PEARLS] += p.pearls[player] - before
        if kind <= OFFER:
            rows[row, COUNTS + kind] += 1
        fresh = not (p.finale or p.offered) and p.unused == p.held[p.turn]
        if fresh or p.ended_by or p.finale != finale:
            rows[row, GAME], rows[row, TURN], rows[row, PLAYER] = game, row - first + 1, player
            rows[row, FINALE], rows[row, CALLED] = finale, kind == CALL
            rows[row, TENTACLES] = count_bits(p.held[player])
            for each in range(p.players):
                rows[row, SCORES + each] = p.pearls[each]
            row += 1
    return row + 1  # A game that was cut off may have begun that one.


def named(rows: Numbers) -> Columns:
    rows = rows[rows[:, TURN] > 0]
    names = (*COLUMNS, *(f"score_{player}" for player in range(rows.shape[1] - SCORES)))
    columns = dict(zip(names, rows.T, strict=True))
    return columns | {name: columns[name] > 0 for name in ("finale", "called")}


def turns_of(game: Game) -> Iterator[dict[str, object]]:
    now, turn, made = game.setup.start(), 0, Counter[str]()
    before = now.view(None).public
    for player, move in game.history:
        now = now.play(player, move)
        made[f"{move.kind}s"] += 1
        public = now.view(None).public
        fresh = not (public.finale or public.offered or public.used)
        if fresh or public.ended_by or public.finale != before.finale:
            turn += 1
            yield {
                "turn": turn,
                "player": player,
                "finale": before.finale,
                **{kind: made[kind] for kind in COUNTED},
                "called": move.kind == "call",
                "pearls": public.pearls[player] - before.pearls[player],
                "tentacles": len(public.tentacles[player]),
                **{f"score_{each}": pearls for each, pearls in enumerate(public.pearls)},
            }
            before, made = public, Counter()
