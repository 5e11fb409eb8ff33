"""The few lines of play, of millions, that are worth playing out."""

from collections.abc import Iterable

import numpy as np

from tentacles_nb.reef.bots import Tactics, policy
from tentacles_nb.reef.bots.codes import NO_MOVE, decode_move
from tentacles_nb.reef.bots.sight import sight_of
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.fast import drafts, odds
from tentacles_nb.reef.fast.finale import arrange
from tentacles_nb.reef.fast.rollouts import Line, Rollouts
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

STEPS = 1_000_000
Job = tuple[int, str, Line]  # What to do, for which colour, and after which moves.


def habit(view: View) -> Move:
    """The move that the strong policy and the solvers like best."""
    if view.public.offer:
        return _in_offer(view)[0]
    if view.public.finale:
        sight = sight_of(view)
        return arrange(view, COLOURS[policy.richest_colour(sight, sight.held)], STEPS).moves[0]
    return Tactics().choose(view)


def candidates(rollouts: Rollouts, include: Iterable[Move] = ()) -> list[Line]:
    """The habit comes first, and the likelier lines before the rest. Some begin with `include`."""
    view, public = rollouts.view, rollouts.view.public
    lines: list[Line]
    if public.offer:
        lines = [(move,) for move in _in_offer(view)]
    elif public.finale:
        lines = [(habit(view),), *[(_best_offer(view, colour),) for colour in public.unused]]
    else:
        lines = [(habit(view),), *_drafted(rollouts, _jobs(view, include))]
        # One move of a job, and then whatever the policy likes.
        lines += [line[:1] for line in lines if line[-1].kind != "offer"]
        if sight_of(view).lead > 0 or public.calls:
            lines.append((Move("call"),))
    return list(dict.fromkeys([*lines, *[(move,) for move in include]]))


def _jobs(view: View, include: Iterable[Move]) -> list[Job]:
    public = view.public
    mine, rivals = public.tentacles[public.turn], sight_of(view).rivals_hold
    theirs = [name for colour, name in enumerate(COLOURS) if rivals >> colour & 1]
    colours = {
        drafts.LOOK: mine[:1],
        drafts.HOARD: mine[:1],
        drafts.STRIKE: public.unused,
        drafts.SCATTER: theirs,
        drafts.HIDE: theirs,
        drafts.LINE_UP: mine,
        drafts.GATHER: mine,
        drafts.HURRY: public.unused,
    }
    jobs: list[Job] = [(job, colour, ()) for job in colours for colour in colours[job]]
    # A player's own swap may be the first of a plan as good as any of those.
    for move in include:
        if move.kind == "swap":
            jobs += [(drafts.STRIKE, c, (move,)) for c in public.unused if c != move.colour]
    return jobs


def _drafted(rollouts: Rollouts, jobs: list[Job]) -> list[Line]:
    view, codes = rollouts.view, rollouts.codes([start for _, _, start in jobs])
    rows = np.array([(job, COLOURS.index(colour)) for job, colour, _ in jobs], np.int64)
    drafts.draft(rollouts.deal(1), rollouts.position.copy(), rollouts.sights, rows, codes)
    lines = dict.fromkeys(
        tuple(decode_move(code, view.public.grid) for code in row if code != NO_MOVE)
        for row in codes.tolist()
    )
    # With nothing to build first, an offer starts where the odds of unknown critters favour it.
    return [
        (_best_offer(view, line[0].colour or ""),) if line[0].kind == "offer" else line
        for line in lines
        if line
    ]


def _in_offer(view: View) -> list[Move]:
    routes = odds.onward(view, STEPS)

    def promise(move: Move) -> float:
        if move.kind == "share":
            return round(routes[move.spots[0]].pearls, 6) or -2
        return -1 if move.kind == "done" else 0

    return sorted(view.legal_moves(), key=promise, reverse=True)


def _best_offer(view: View, colour: str) -> Move:
    routes = odds.offers(view, colour, STEPS // 20)
    return Move("offer", colour, (max(routes, key=lambda spot: round(routes[spot].pearls, 6)),))
