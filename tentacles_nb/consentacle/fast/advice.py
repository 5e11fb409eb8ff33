"""Values for a player's moves: what they can expect if both then play as greedy does."""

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

BUDGET = 12_000  # Rollouts in all.
BATCHES = 40  # The spread between batches of deals gives the standard error.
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
    budget, rollouts = affordable(budget, view, slack=1), _Rollouts(view, seed)
    plans = [_plans(view, move) for move in moves]
    # A move that leads up to others gets its best sequel, picked on deals of their own.
    undecided = [plan for sequels in plans if len(sequels) > 1 for plan in sequels]
    trials = dict(zip(undecided, rollouts.values(undecided, budget // 4).mean(axis=1), strict=True))
    chosen = [max(sequels, key=lambda plan: trials.get(plan, 0)) for sequels in plans]
    values = rollouts.values(chosen, budget - budget // 4 * bool(undecided))
    means = values.mean(axis=1)
    order = np.argsort(-means, kind="stable")
    errors = (values - values[order[0]]).std(axis=1, ddof=1) / sqrt(values.shape[1])
    return [
        Advice(moves[i], float(means[i]), float(errors[i]), reason(view, chosen[i])) for i in order
    ]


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
    """The move with each sequel that greedy might not find for itself."""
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
        self.rng, self.mind = stream(fixed_seed(seed), "advice"), new_mind(layout.GREEDY)
        self.mind["seed"] = int(self.rng.random() * 2**46)
        self.rules, self.positions = pack_rules(view.cards), pack_view(view)

    def values(self, plans: Sequence[Plan], rollouts: int) -> NDArray[np.float64]:
        """The mean total Satisfaction for each plan (rows) in each batch of new deals (columns)."""
        view, partner = self.view, 1 - self.me
        deals = max(2, rollouts // max(1, len(plans)))
        batches = min(BATCHES, deals)
        values = np.full((len(plans), batches), float(sum(view.scores)))
        rows = [row for row, plan in enumerate(plans) if plan[0].kind not in ENDINGS]
        desires = shuffled(possible_desires(view, partner), self.rng)
        for start in range(0, len(rows), layout.MOST_OPTIONS):
            group = rows[start : start + layout.MOST_OPTIONS]
            self.load([plans[row] for row in group])
            for batch in range(batches):
                if desires:
                    set_desire(view, partner, desires[batch % len(desires)], self.positions)
                first = self.deals + batch * (deals // batches)
                values[group, batch] = self.roll(first, deals // batches)[: len(group)]
        self.deals += deals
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
