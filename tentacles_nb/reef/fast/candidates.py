"""The few moves, of hundreds, that are worth playing out."""

from tentacles_nb.reef.bots import chains, policy
from tentacles_nb.reef.bots.sight import NO_LIMIT, decode_move, sight_of
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.finale import arrange
from tentacles_nb.reef.fast.rollouts import OWN_STYLE
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.view import View

STEPS = 1_000_000


def candidates(view: View) -> list[Move]:
    """The move that rules of thumb and the solvers like best comes first."""
    if view.public.offer:
        moves = _in_offer(view)
    elif view.public.finale:
        moves = [_next_in_finale(view), *_offers(view)]
    else:
        moves = [OWN_STYLE.choose(view), *_preparations(view), *_offers(view)]
        if sight_of(view).lead > 0:
            moves.append(Move("call"))
    return list(dict.fromkeys(moves))


def _in_offer(view: View) -> list[Move]:
    routes = odds.onward(view, STEPS)

    def promise(move: Move) -> float:
        if move.kind == "share":
            return round(routes[move.spots[0]].pearls, 6) or -2
        return -1 if move.kind == "done" else 0

    return sorted(view.legal_moves(), key=promise, reverse=True)


def _next_in_finale(view: View) -> Move:
    sight = sight_of(view)
    return arrange(view, COLOURS[policy.richest_colour(sight, sight.held)]).moves[0]


def _offers(view: View) -> list[Move]:
    moves = []
    for colour in view.public.unused:
        routes = odds.offers(view, colour, STEPS // 10)
        start = max(routes, key=lambda spot: round(routes[spot].pearls, 6))
        moves.append(Move("offer", colour, (start,)))
    return moves


def _preparations(view: View) -> list[Move]:
    sight = sight_of(view, OWN_STYLE)
    spare = sight.unused & ~(1 << policy.richest_colour(sight, sight.held))
    tentacle = policy.first_colour(spare or sight.unused)
    codes = [policy.peek(sight, tentacle), policy.spoil(sight, tentacle)]
    for name in view.public.tentacles[view.public.turn]:
        colour = COLOURS.index(name)
        chains.weigh(sight, colour)
        chains.best_chain(sight, NO_LIMIT, policy.STEPS)
        codes.append(policy.build(sight, colour, tentacle))
    return [decode_move(code, view.public.grid) for code in codes if code != policy.NO_MOVE]
