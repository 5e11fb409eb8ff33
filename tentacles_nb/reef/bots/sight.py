"""A view as plain numbers, which the policies read both in Python and compiled."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING

from tentacles_nb.reef.bots import memory
from tentacles_nb.reef.bots.codes import (
    EMPTY,
    KINDS,
    NO_COLOUR,
    NO_LIMIT,
    SHARE,
    WAYS,
    Sight,
    colour_bits,
    critter_code,
    encode_move,
    nearby,
)
from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.options import Options
from tentacles_nb.reef.view import View

if TYPE_CHECKING:
    from tentacles_nb.reef.bots import Style, Tactics

HOUSE_PEARLS = 20  # What `typical_pearls` gives for the house deck.

# These stay the same for a whole game: the rules, and then the bot's own limits.
RULES = (
    *("players", "size", "dealt", "ways", "oyster"),
    *("has_finale", "patience", "trade_face_up", "wild_from_hand"),
)
NUMBERS = (
    *RULES,
    "typical",
    "never",  # A bit for each kind of move.
    "memory",
    "clock",
    "hand_size",
    "held",  # A bit for each colour, as are the next two.
    "unused",
    "rivals_hold",
    "rival_tentacles",
    "holders",
    "lead",  # Pearls ahead of the best rival.
    "bonus",  # What an offer that scores earns besides its critters.
    "peeked",
    "offer",  # The open offer's colour, or NO_COLOUR.
    "links",  # How many places of `chained` are its chain.
    "last",  # The end of its chain, or `size` after a refusal.
    "offered",
    "calls",
    "quiet",
    "finale",
    "length",
    "worth",
    "exact",
    # The rest are worked out by a `Tactics`.
    "turns",  # Those that R22 leaves the player after this one.
    "ahead",
    "behind",
    "pressed",  # Whether it is up to this player to offer.
    "unknown",
    "move",
    "merit",
)
# Lists with an item for each place: facts, of which only a `Tactics` follows whether a rival has
# `watched` it, and then the chain finder's working space.
LISTS = (
    *("known", "face_up", "chained", "watched"),
    *("weight", "marked", "group", "path", "way", "lifted", "chain", "step", "gaps"),
)
# Lists of larger numbers. By place: memory.py's, its bonds, and plans.py's. By colour: the known
# pearls in the reef, and those in the hand. By set of colours: the taste for it.
TALLIES = ("when", "bonds", "cluster", "total", "riches", "in_hand", "taste")
# A sight has all of the above, `hand`, `near` and `todo`.


def rule_numbers(options: Options) -> dict[str, int]:
    return {
        "players": options.players,
        "size": options.cols * options.rows,
        "dealt": options.hand_size,
        "ways": WAYS if options.diagonals else 4,
        "oyster": options.oyster,
        "has_finale": options.finale,
        "patience": min(options.patience or NO_LIMIT, NO_LIMIT),
        "trade_face_up": options.trade_face_up,
        "wild_from_hand": options.wild_from_hand,
    }


def limit_numbers(bot: "Style | Tactics | None") -> dict[str, int]:
    memory = NO_LIMIT if bot is None or bot.memory is None else bot.memory
    never = {*(bot.never if bot else ()), *(() if memory else ["peek"])}
    return {"never": sum(1 << KINDS.index(kind) for kind in never), "memory": memory}


def sight_of(view: View, bot: "Style | Tactics | None" = None) -> Sight:
    public, options, offer = view.public, view.options, view.public.offer
    spots, place, _ = public.grid
    me = public.turn if view.player is None else view.player
    rivals = [player for player in range(options.players) if player != me]
    theirs = [colour for rival in rivals for colour in public.tentacles[rival]]
    known, chain = view.known, offer.chain if offer else ()

    sight = SimpleNamespace(**dict.fromkeys(NUMBERS, 0))
    vars(sight).update({name: [0] * max(len(spots) + 1, 16) for name in (*LISTS, *TALLIES)})
    vars(sight).update(
        rule_numbers(options) | limit_numbers(bot),
        todo=[0] * WAYS * (len(spots) + 1),
        near=nearby(options.cols, options.rows),
        known=[EMPTY if s in public.empty else critter_code(known.get(s)) for s in spots] + [EMPTY],
        face_up=[face is not None for face in (*public.faces, None)],
        chained=[place[spot] for spot in chain],
        links=len(chain),
        hand=[critter_code(critter) for critter in view.hand],
        hand_size=len(view.hand),
        held=colour_bits(public.tentacles[me]),
        unused=colour_bits(public.unused),
        rivals_hold=colour_bits(theirs),
        rival_tentacles=len(theirs),
        holders=len(public.holders),
        lead=public.pearls[me] - max((public.pearls[rival] for rival in rivals), default=0),
        bonus=public.bonus,
        offer=COLOURS.index(offer.colour) if offer else NO_COLOUR,
        last=place[chain[-1]] if offer and not offer.refused else len(spots),
        offered=public.offered,
        calls=public.calls,
        quiet=public.quiet,
        finale=public.finale,
    )
    if sight.memory < NO_LIMIT:
        _recall(view, sight)
    return sight


def _recall(view: View, sight: Sight) -> None:
    grid = view.public.grid
    for spot in view.opening.peeked if view.opening and view.player == 0 else ():
        memory.learn(sight, grid.place[spot], grid.place[spot])
    for event in view.log:
        if event.kind in KINDS[: SHARE + 1]:
            move = encode_move(Move(event.kind, None, event.spots), grid)
            memory.witness(sight, move, event.player == view.player)


def styled_sight_of(view: View, style: "Style") -> Sight:
    sight = sight_of(view, style)
    if style.peeks < NO_LIMIT:
        sight.peeked = sum(e.kind == "peek" and e.player == view.player for e in view.log)
    return sight


def keen_sight_of(view: View, tactics: "Tactics | None" = None) -> Sight:
    """A sight for a `Tactics`, which also follows what the rivals have seen."""
    sight, rivals = sight_of(view, tactics), ~(1 << view.public.turn)
    for place, seen in enumerate(watchers(view)):
        sight.watched[place] = int(sight.face_up[place] or seen & rivals != 0)
    sight.typical = typical_pearls(view.deck)
    return sight


def watchers(view: View) -> list[int]:
    """By place: a bit for each player who knows the critter from a peek or a trade."""
    place = view.public.grid.place
    seen = [int(bool(view.opening and spot in view.opening.peeked)) for spot in place]
    for event in view.log:
        if event.kind == "swap":
            a, b = place[event.spots[0]], place[event.spots[1]]
            seen[a], seen[b] = seen[b], seen[a]
        elif event.kind in ("peek", "trade", "done"):
            for spot in event.spots:
                others = seen[place[spot]] if event.kind == "peek" else 0
                seen[place[spot]] = others | (event.kind != "done") << (event.player or 0)
    return seen


def typical_pearls(deck: Sequence[Critter]) -> int:
    """The pearls of ten average critters, and at least 1."""
    return max(10 * sum(critter.pearls for critter in deck) // len(deck), 1)
