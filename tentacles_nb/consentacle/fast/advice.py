"""Values for a player's moves: what they can expect if both then play as planner does."""

from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tentacles_nb.analysis.advice import Advice
from tentacles_nb.analysis.protocol import never_halt
from tentacles_nb.consentacle.bots import codes, split_move
from tentacles_nb.consentacle.bots.codes import encode_move
from tentacles_nb.consentacle.bots.sight import known_extensions, signal_for
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.fast.bot import MOST_BUDGET, affordable, new_mind
from tentacles_nb.consentacle.fast.kernels import think
from tentacles_nb.consentacle.fast.packing import pack_rules, pack_view, set_desire
from tentacles_nb.consentacle.fast.reasons import reason
from tentacles_nb.consentacle.fast.redeal import possible_desires
from tentacles_nb.consentacle.fast.search import LOWERING_TURNS, LOWEST_CAPS
from tentacles_nb.consentacle.moves import Move
from tentacles_nb.consentacle.referee import legal_moves
from tentacles_nb.consentacle.view import View
from tentacles_nb.core import protocol
from tentacles_nb.core.checks import whole_number
from tentacles_nb.core.shuffle import fixed_seed, shuffled, stream
from tentacles_nb.core.tuples import put

BUDGET = 3000  # Rollouts in all, from the first turn. Later they are shorter, and there are more.
MOST_STRETCH = 3
BATCHES = 20  # In the first round. The spread between batches of deals gives the standard error.
ROUNDS, FINALISTS = 3, 3
ENDINGS = ("no", "stop")

Plan = tuple[Move, ...]


def rank_moves(
    view: View,
    *,
    seed: int = 0,
    budget: int | None = None,
    include: Iterable[protocol.Move | str] = (),
    only: bool = False,
) -> list[Advice]:
    """The moves worth a thought and those in `include` (with `only`, just those), best first.

    It never proposes to withdraw or stop, and never argues against either.
    """
    budget = BUDGET if budget is None else whole_number(budget, "The budget", 1, MOST_BUDGET)
    asked = [view.check(move) for move in include]
    moves = list(dict.fromkeys(asked if only else _candidates(view) + asked))
    if not moves:
        return []
    last = view.public.last_turn
    stretch = min(MOST_STRETCH, last / (last - view.public.turn + 1))
    plans = [plan for move in moves for plan in _plans(view, move)]
    values = _race(_Rollouts(view, seed), plans, asked, int(affordable(budget, view, 1) * stretch))
    longest = max(map(len, values.values()))
    best = max((row for row in values.values() if len(row) == longest), key=np.mean)
    advice: dict[Move, Advice] = {}
    # Each is set beside the best on the deals that both were given.
    gaps = {plan: row - best[: len(row)] for plan, row in values.items()}
    for plan in sorted(plans, key=lambda plan: (-gaps[plan].mean(), values[plan] is not best)):
        if plan[0] not in advice:  # A move is worth what its best sequel is.
            gap = gaps[plan]
            value, error = best.mean() + gap.mean(), gap.std(ddof=1) / sqrt(len(gap))
            advice[plan[0]] = Advice(plan[0], float(value), float(error), reason(view, plan))
    return list(advice.values())


def _race(
    rollouts: "_Rollouts", plans: Sequence[Plan], asked: Sequence[Move], budget: int
) -> dict[Plan, NDArray[np.float64]]:
    """Each plan's mean in each batch of deals. The less promising drop out after each round."""
    values, alive = dict.fromkeys(plans, np.zeros(0)), list(plans)
    deals = max(1, budget // (ROUNDS * len(plans) * BATCHES))
    for _ in range(ROUNDS):
        batches = max(2, budget // (ROUNDS * len(alive) * deals))
        for plan, row in zip(alive, rollouts.values(alive, batches, deals), strict=True):
            values[plan] = np.append(values[plan], row)
        alive.sort(key=lambda plan: -values[plan].mean())
        wanted = {plan[0]: plan for plan in reversed(alive) if plan[0] in asked}
        alive = list(dict.fromkeys([*alive[: max(FINALISTS, len(alive) // 3)], *wanted.values()]))
    return values


def _candidates(view: View) -> list[Move]:
    legal, public = list(view.legal_moves()), view.public
    if not legal or public.phase in ("consent", "redraw"):
        return legal
    me = view.own.player
    if public.phase == "split":
        uses_all = [move for move in legal if sum(move.split) == view.pool[2]]
        return [split_move(view), *uses_all]
    if public.effects:
        own = public.effects[me]
        caps = [("more", 0)] if own.more else []
        wishes = [view.cards.desire[name].when for name in view.desires if name]
        late = public.last_turn - public.turn < LOWERING_TURNS
        if late and any(wish.startswith("end-") for wish in wishes):
            for step in ("share", "create", "take"):
                caps += [(step, cap) for cap in range(getattr(own, step))[-LOWEST_CAPS:]]
        return [Move("go"), *(Move("go", caps=(cap,)) for cap in caps)]
    listening = 1 - me in view.to_act
    moves = [m for m in legal if m.kind != "signal" or (listening and _fitting(view, m))]
    if public.mode == "practice" and listening:
        standing = [pair for _, pair in public.suggestions[-1:]]
        humans, aliens = (dict.fromkeys(hand or ()) for hand in view.hands)
        moves += [Move("suggest", (h, a)) for h in humans for a in aliens if (h, a) not in standing]
    return moves


def _fitting(view: View, signal: Move) -> list[Move]:
    cards, mode = view.cards.card, view.public.mode
    names = [name for name in view.hand if signal_for(cards[name], mode) == signal.words[0]]
    return [Move("play", (name,)) for name in dict.fromkeys(names)]


def _plans(view: View, move: Move) -> list[Plan]:
    """The move with each sequel that planner might not find for itself."""
    me = view.own.player
    if move.kind == "suggest":
        return [(move, Move("play", (move.words[me],)))]
    if move.kind == "signal":
        return [(move, play) for play in _fitting(view, move)] or [(move,)]
    if move.kind == "reveal":
        extension = view.cards.extension[move.words[0]]
        paid = view.public._replace(
            tokens=view.public.tokens.gain(me, trust=-extension.cost),
            revealed=put(view.public.revealed, me, view.public.revealed[me] + move.words),
        )
        after = legal_moves(view.cards, paid, view.own)
        uses = [use for use in after if use.kind == "use" and use.words[0] == extension.name]
        return [(move,), *((move, use) for use in uses)]
    return [(move,)]


class _Rollouts:
    """Rolls plans out, all on the same deals."""

    def __init__(self, view: View, seed: int) -> None:
        self.view, self.me, self.deals = view, view.own.player, 0
        self.rng, self.mind = (
            stream(fixed_seed(seed), "advice"),
            new_mind(layout.GREEDY, plans=True),
        )
        self.mind["seed"] = int(self.rng.random() * 2**46)
        self.rules, self.positions = pack_rules(view.cards), pack_view(view)

    def values(self, plans: Sequence[Plan], batches: int, deals: int) -> NDArray[np.float64]:
        """The mean total Satisfaction for each plan (rows) in each batch of new deals (columns)."""
        view, partner = self.view, 1 - self.me
        values = np.full((len(plans), batches), float(sum(view.scores)))
        rows = [row for row, plan in enumerate(plans) if plan[0].kind not in ENDINGS]
        desires = shuffled(possible_desires(view, partner), self.rng)
        for start in range(0, len(rows), layout.MOST_OPTIONS):
            group = rows[start : start + layout.MOST_OPTIONS]
            self.load([plans[row] for row in group])
            for batch in range(batches):
                if desires:
                    set_desire(view, partner, desires[batch % len(desires)], self.positions)
                first = self.deals + batch * deals
                values[group, batch] = self.roll(first, deals)[: len(group)]
        self.deals += batches * deals
        return values

    def load(self, plans: Sequence[Plan]) -> None:
        view, mind = self.view, self.mind[0]
        mind["count"], mind["alive"], mind["options"] = len(plans), 1, codes.NONE
        context = (view.cards, view.public.mode, known_extensions(view, self.me))
        for option, plan in enumerate(plans):
            mind["options"][option, : len(plan)] = [encode_move(move, *context) for move in plan]

    def roll(self, first: int, deals: int) -> NDArray[np.float64]:
        mind = self.mind[0]
        mind["base"], mind["gain"] = 0, 0
        think(self.rules, self.positions, self.mind, self.me, first, first + deals, never_halt())
        return np.asarray((mind["base"] + mind["gain"]) / deals)
