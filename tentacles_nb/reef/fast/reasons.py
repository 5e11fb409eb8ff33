"""Why a move might be good or bad, in a sentence or two computed from the view."""

from collections.abc import Callable

from tentacles_nb.core.words import counted, listed
from tentacles_nb.reef.bots.sight import sight_of
from tentacles_nb.reef.cards import COLOURS
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.finale import arrange
from tentacles_nb.reef.fast.hauls import addable, after, bonus_at_stake, hauls
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.telling import describe, tell_bonus
from tentacles_nb.reef.view import View

STEPS = 200_000
_STALLED = "This ends the game, as nobody has offered for so long."


def reason(view: View, move: Move, *sequel: Move) -> str:
    """The `sequel` is how the turn is meant to go on."""
    builds = move.kind in ("swap", "trade") and sequel and sequel[-1].kind == "offer"
    return (builds and _building(view, move, *sequel)) or _REASONS[move.kind](view, move)


def _building(view: View, *line: Move) -> str:
    """Nothing, unless the steps add to what the offer is sure of."""
    *steps, offer = line
    colour = [offer.colour or ""]
    (before,) = hauls(view, colour)
    for step in steps:
        view = after(view, step)
    (haul,) = hauls(view, colour, offer.spots[0])
    if haul.pearls <= before.pearls:
        return ""
    rest = [view.tell_move(step._replace(colour=None)) for step in steps[1:]]
    plan = ", then ".join([*rest, view.tell_move(offer)])
    return f"Next, {plan}: {counted(haul.pearls, 'sure pearl')} this turn."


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
    public, moved = view.public, after(view, move)
    for colour in public.unused if public.finale else ():
        plan = arrange(view, colour, STEPS * 5)
        if move in plan.moves:
            critters, gain = counted(len(plan.chain), "critter"), counted(plan.pearls, "pearl")
            return f"A free step toward a {colour} chain of {critters}: {gain} in all."
    facts = [_taking(view, move), _changes(view, moved, move) or _crowding(view, moved)]
    return " ".join(filter(None, facts)) or "This changes no offer that you can count on."


def _taking(view: View, move: Move) -> str:
    if move.kind != "trade":
        return ""
    taken = view.known.get(move.spots[0])
    return f"You take {describe(taken) if taken else 'a critter that you do not know'} in hand."


def _theirs(view: View) -> list[str]:
    rivals = [held for player, held in enumerate(view.public.tentacles) if player != view.player]
    return [colour for colour in COLOURS if any(colour in held for held in rivals)]


def _changes(view: View, moved: View, move: Move) -> str:
    """The most that one's own offers gain, or that a rival's chains lose; or else a loss."""
    public, theirs = view.public, _theirs(view)
    gains, losses = [], []
    for old, new in zip(hauls(view, COLOURS), hauls(moved, COLOURS), strict=True):
        colour = old.colour
        if colour in public.tentacles[public.turn]:
            change = f"from {old.pearls} to {counted(new.pearls, 'pearl')}"
            if new.pearls > old.pearls:
                wait = ", but not this turn" * (colour in (*public.used, move.colour))
                gains.append(
                    (new.pearls - old.pearls, f"Your surest {colour} offer grows {change}{wait}.")
                )
            elif new.pearls < old.pearls:
                losses.append(
                    (old.pearls - new.pearls, f"Your surest {colour} offer falls {change}.")
                )
        if colour in theirs and new.in_chain < old.in_chain:
            change = f"from {old.in_chain} to {counted(new.in_chain, 'pearl')}"
            gains.append(
                (
                    old.in_chain - new.in_chain,
                    f"It cuts the {colour} chain that a rival could take, {change}.",
                )
            )
    return max(gains or losses, default=(0, ""))[1]


def _crowding(view: View, moved: View) -> str:
    """For a move that changes no best chain yet."""

    def touching(view: View, colour: str) -> int:
        friends = {spot for spot, critter in view.known.items() if critter.likes(colour)}
        return sum(len(friends.intersection(view.public.grid.neighbours[s])) for s in friends)

    change = {colour: touching(moved, colour) - touching(view, colour) for colour in COLOURS}
    mine = view.public.tentacles[view.public.turn]
    closer = [(change[c], f"It brings critters that like {c} together, for later.") for c in mine]
    apart = [
        (-change[c], f"It parts critters that like {c}, which a rival holds.")
        for c in _theirs(view)
    ]
    size, words = max(closer + apart)
    return words if size > 0 else ""


def _offer(view: View, move: Move) -> str:
    assert move.colour
    public, spot = view.public, move.spots[0]
    route = odds.offers(view, move.colour, STEPS)[spot]
    in_hand = sum(critter.pearls for critter in addable(view, move.colour))
    words = f"Starting at {spot}, {move.colour} can expect {route.pearls:.1f} pearls"
    words += f", {in_hand} of them from your hand." if in_hand else "."
    if public.bonus:
        words += f" That counts on {tell_bonus(public.bonus, view.options)}, if anything scores."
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
    if chance == 0 and spot in view.known:
        return f"{spot} doesn't like {colour}, so the chain would end there."
    odds_of = "likes" if spot in view.known else f"has about a {chance:.0%} chance of liking"
    return f"{spot} {odds_of} {colour}, and this way can expect {route.pearls:.1f} more pearls."


def _add(view: View, move: Move) -> str:
    assert move.critter
    words = f"A sure {counted(move.critter.pearls, 'pearl')} from your hand, which isn't refilled."
    bonus = bonus_at_stake(view)
    return f"{words} It also wins {tell_bonus(bonus, view.options)}." if bonus else words


def _done(view: View, move: Move) -> str:
    offer = view.public.offer
    assert offer
    more = max((route.pearls for route in odds.onward(view, STEPS).values()), default=0)
    if hand := addable(view, offer.colour):
        more += sum(critter.pearls for critter in hand) + bonus_at_stake(view)
    rest = f"Going on could expect {more:.1f} more." if more else "Nothing more can score."
    return f"You collect {counted(view.public.gain, 'pearl')}. {rest}"


def _pass(view: View, move: Move) -> str:
    if view.public.finale:
        best = max(arrange(view, colour, STEPS * 5).pearls for colour in view.public.unused)
        return f"This ends the game, while an offer could still score {counted(best, 'pearl')}."
    idle = f"This leaves {counted(len(view.public.unused), 'tentacle')} idle for the turn."
    return f"You are {_standing(view)}. {_STALLED if _runs_out(view) else idle}"


def _runs_out(view: View) -> bool:
    """Whether R22 ends the game if this turn ends now."""
    public, patience = view.public, view.public.options.patience
    return bool(
        patience and not public.offered and public.quiet + 1 >= patience * len(public.holders)
    )


def _call(view: View, move: Move) -> str:
    agreed = view.public.calls + 1 >= len(view.public.holders)
    effect = (
        "This ends the game."
        if agreed or _runs_out(view)
        else "The game ends if the others call too."
    )
    return f"You are {_standing(view)}. {effect}"


def _standing(view: View) -> str:
    lead = sight_of(view).lead
    if view.players == 1:
        return f"on {counted(lead, 'pearl')}"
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
