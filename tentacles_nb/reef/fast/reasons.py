"""Why a move might be good or bad, in a sentence or two computed from the view."""

from collections.abc import Callable
from dataclasses import replace

from tentacles_nb.core.tuples import put
from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef.bots.sight import sight_of
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.finale import arrange
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.telling import describe
from tentacles_nb.reef.view import View

STEPS = 200_000


def reason(view: View, move: Move) -> str:
    return _REASONS[move.kind](view, move)


def _peek(view: View, move: Move) -> str:
    known = view.known
    new = [spot for spot in move.spots if spot not in known]
    if not new:
        return f"You have already seen {listed(move.spots)}, so this shows you nothing new."
    filled = len(view.public.filled)
    return (
        f"You know {len(known)} of the reef's {counted(filled, 'critter')}. "
        f"This shows you {len(new)} more to build chains from."
    )


def _rearranging(view: View, move: Move) -> str:
    public, after = view.public, _after(view, move)
    mine = public.tentacles[public.turn]
    for colour in mine if public.finale else ():
        plan = arrange(view, colour, STEPS * 5)
        if move in plan.moves:
            critters, gain = counted(len(plan.chain), "critter"), counted(plan.pearls, "pearl")
            return f"A free step toward a {colour} chain of {critters}: {gain} in all."
    sure = {colour: (_sure(view, colour), _sure(after, colour)) for colour in mine}
    colour = max(mine, key=lambda colour: (sure[colour][1] - sure[colour][0], sure[colour][1]))
    (before, now), taken = sure[colour], view.known.get(move.spots[0])
    start = f"You take {describe(taken)}, and" if move.kind == "trade" and taken else "With this,"
    if now > before:
        return f"{start} your surest {colour} offer grows from {before} to {counted(now, 'pearl')}."
    for colour in COLOURS:
        whole, cut = (odds.best_chain(v, colour, STEPS).pearls for v in (view, after))
        rivals = [held for player, held in enumerate(public.tentacles) if player != public.turn]
        if cut < whole and any(colour in held for held in rivals):
            return (
                f"This cuts a {colour} chain that a rival could take, "
                f"from {counted(round(whole), 'pearl')} to {cut:.0f}."
            )
    if move.kind == "trade" and not taken:
        return f"You give up {describe(move.critter)} for a critter that you haven't seen."
    if any(now < before for before, now in sure.values()):
        return "This makes one of your own offers smaller."
    return "This adds nothing yet to an offer that you can count on."


def _after(view: View, move: Move) -> View:
    """The view with just the critters moved."""
    known, hand, place = view._known, view.hand, view.public.grid.place
    a, b = place[move.spots[0]], place[move.spots[-1]]
    if move.critter is None:
        return replace(view, _known=put(put(known, a, known[b]), b, known[a]))
    hand = put(hand, hand.index(move.critter), known[a] or Critter(0, ()))
    return replace(view, _known=put(known, a, move.critter), hand=hand)


def _sure(view: View, colour: str) -> int:
    in_hand = sum(critter.pearls for critter in odds.addable(view, colour))
    return round(odds.best_chain(view, colour, STEPS).pearls) + in_hand


def _offer(view: View, move: Move) -> str:
    assert move.colour
    public, spot = view.public, move.spots[0]
    route = odds.offers(view, move.colour, STEPS)[spot]
    in_hand = sum(critter.pearls for critter in odds.addable(view, move.colour))
    words = f"Starting at {spot}, {move.colour} can expect {route.pearls:.1f} pearls"
    words += f", {in_hand} of them from your hand." if in_hand else "."
    if public.finale:
        best = arrange(view, move.colour, STEPS * 5).pearls
        short = best > route.pearls + 1e-6
        return f"{words} Free swaps and trades first would make it {best}." if short else words
    if len(public.tentacles[public.turn]) == 1:
        if public.options.finale and len(public.holders) == 2:
            left = counted(sight_of(view).rival_tentacles, "tentacle")
            return f"{words} It is your last tentacle, so your rival gets the finale with {left}."
        return f"{words} It is your last tentacle."
    return words


def _share(view: View, move: Move) -> str:
    assert view.public.offer
    spot, colour = move.spots[0], view.public.offer.colour
    chance, route = odds.chances(view).likes[spot][colour], odds.onward(view, STEPS)[spot]
    if chance == 0:
        return f"{spot} doesn't like {colour}, so the chain would end there."
    odds_of = "likes" if chance == 1 else f"has a {chance:.0%} chance of liking"
    return f"{spot} {odds_of} {colour}, and this way can expect {route.pearls:.1f} more pearls."


def _add(view: View, move: Move) -> str:
    assert move.critter
    return f"A sure {counted(move.critter.pearls, 'pearl')} from your hand, which isn't refilled."


def _done(view: View, move: Move) -> str:
    offer = view.public.offer
    assert offer
    more = max((route.pearls for route in odds.onward(view, STEPS).values()), default=0)
    more += sum(critter.pearls for critter in odds.addable(view, offer.colour))
    rest = f"Going on could expect {more:.1f} more." if more else "Nothing more can join."
    return f"You collect {counted(offer.pearls, 'pearl')}. {rest}"


def _pass(view: View, move: Move) -> str:
    if view.public.finale:
        best = max(arrange(view, colour, STEPS * 5).pearls for colour in view.public.unused)
        return f"This ends the game, while an offer could still score {counted(best, 'pearl')}."
    idle = counted(len(view.public.unused), "tentacle")
    return f"You are {_standing(view)}. This leaves {idle} idle for the turn."


def _call(view: View, move: Move) -> str:
    agreed = view.public.calls + 1 >= len(view.public.holders)
    effect = "This ends the game." if agreed else "The game ends if the others call too."
    return f"You are {_standing(view)}. {effect}"


def _standing(view: View) -> str:
    lead = sight_of(view).lead
    return f"{counted(abs(lead), 'pearl')} {'ahead' if lead > 0 else 'behind'}" if lead else "level"


_REASONS: dict[str, Callable[[View, Move], str]] = {
    "peek": _peek,
    "trade": _rearranging,
    "swap": _rearranging,
    "offer": _offer,
    "share": _share,
    "add": _add,
    "done": _done,
    "pass": _pass,
    "call": _call,
}
