"""A row for each turn, from a kernel's game or from a readable one."""

from collections.abc import Iterator

import numpy as np

from tentacles_nb.analysis.protocol import Columns
from tentacles_nb.compiled.compiling import Numbers, Struct, inlined
from tentacles_nb.consentacle.bots import codes
from tentacles_nb.consentacle.game import Game, Setup
from tentacles_nb.consentacle.moves import SIGNALS

TOKENS = ("trust_0", "trust_1", "pool_red", "pool_blue", "pool_satisfaction", "score_0", "score_1")
COLUMNS = (
    *("game", "turn", "card_0", "card_1", "combo", "signal_0", "signal_1"),
    *("withdrawals", "reveals", *TOKENS),
)
GAME, TURN, CARD, COMBO, SIGNAL, WITHDRAWALS, REVEALS, TRUST, POOL, SCORE = map(
    COLUMNS.index,
    (
        *("game", "turn", "card_0", "combo", "signal_0", "withdrawals", "reveals"),
        *("trust_0", "pool_red", "score_0"),
    ),
)


@inlined
def note_move(
    rules: Struct, pos: Struct, row: Numbers, turn: int, player: int, kind: int, a: int
) -> None:
    """Bring a turn's row up to date after one of its moves. Words are counted from 1."""
    if kind == codes.SIGNAL:
        row[SIGNAL + player] = a + 1
    elif kind == codes.WITHDRAW:
        row[SIGNAL] = row[SIGNAL + 1] = 0
    row[TURN] = pos.top * (pos.top > turn)  # Once it is finished.
    row[WITHDRAWALS] += kind == codes.WITHDRAW
    row[REVEALS] += kind == codes.REVEAL
    if pos.phase == codes.CONFIRMING:
        row[CARD], row[CARD + 1] = pos.down[0] + 1, pos.down[1] + 1
        combo = rules.pairing[pos.down[0], pos.down[1]]
        row[COMBO] = rules.combo_name[combo] + 1 if combo else 0
    for each in range(2):
        row[TRUST + each], row[SCORE + each] = pos.trust[each], pos.kept[each]
    for token in range(3):
        row[POOL + token] = pos.pool[token]


def named(rows: Numbers, games: range, setup: Setup) -> Columns:
    """From games x turns x COLUMNS."""
    rows[:, :, GAME] = np.c_[games]
    columns = dict(zip(COLUMNS, rows[rows[:, :, TURN] > 0].T, strict=True))
    words = {
        "card": setup.cards.card,
        "combo": [combo.name for combo in setup.cards.combos],
        "signal": SIGNALS[setup.mode],
    }
    for name, numbers in columns.items():
        if (kind := name.partition("_")[0]) in words:
            columns[name] = np.array(["", *words[kind]], object)[numbers]
    return columns


def turns_of(game: Game) -> Iterator[dict[str, object]]:
    now, made, signals = game.setup.start(), list[str](), ["", ""]
    turn = 0
    for player, move in game.history:
        now = now.play(player, move)
        made.append(move.kind)
        if move.kind == "signal":
            signals[player] = move.words[0]
        elif move.kind == "withdraw":
            signals = ["", ""]
        public = now.view(None).public
        if len(public.played) > turn:
            turn, combo = turn + 1, game.setup.cards.combo(*public.played[-1])
            row = (
                *(turn, *public.played[-1], combo.name if combo else "", *signals),
                *(made.count("withdraw"), made.count("reveal")),
                *(count for pile in public.tokens for count in pile),
            )
            yield dict(zip(COLUMNS[1:], row, strict=True))
            made, signals = [], ["", ""]
