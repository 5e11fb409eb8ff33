"""A view as plain numbers, which the policy reads both in Python and compiled.

A place is a spot's number in reading order, and a colour its index in COLOURS. Place `size` stands
for everything off the reef, and is always empty.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from tentacles_nb.reef.cards import COLOURS, Critter
from tentacles_nb.reef.moves import Move
from tentacles_nb.reef.public import Grid, grid
from tentacles_nb.reef.view import View

if TYPE_CHECKING:
    from tentacles_nb.reef.bots import Style

# A critter is a bit for each colour that it likes, a bit if it is wild, and then its pearls.
UNKNOWN, EMPTY, WILD = 0, -32, 16
NO_COLOUR = 4
NO_LIMIT = 1 << 30
HOUSE_PEARLS = 20  # What `typical_pearls` gives for the house deck.
KINDS = ("peek", "trade", "swap", "offer", "share", "add", "done", "pass", "call")
PEEK, TRADE, SWAP, OFFER, SHARE, ADD, DONE, PASS, CALL = range(len(KINDS))

NUMBERS = (
    "size",
    "hand_size",
    "held",  # A bit for each colour, as are the next two.
    "unused",
    "rivals_hold",
    "rival_tentacles",
    "holders",
    "lead",  # Pearls ahead of the best rival.
    "peeked",
    "offer",  # The open offer's colour, or NO_COLOUR.
    "last",  # The end of its chain, or `size` after a refusal.
    "offered",
    "calls",
    "quiet",
    "finale",
    "has_finale",
    "patience",
    "trade_face_up",
    "wild_from_hand",
    "enough",
    "keeps",
    "peeks",
    "spoils",
    "length",
    "worth",
    "exact",
    "typical",
    "players",
    # The rest are worked out by a `Tactics`.
    "turns",  # Those that R22 leaves the player after this one.
    "ahead",
    "behind",
    "pressed",  # Whether it is up to this player to offer.
    "unknown",
    "move",
    "merit",
)
# Lists with an item for each place: three facts, then the chain finder's working space.
LISTS = ("known", "face_up", "chained", "weight", "marked", "group", "path", "way", "kept", "chain")
# More for a `Tactics`. By place: whether a rival knows it, and its bonds. By colour: the known
# pearls in the reef, and those in the hand. By set of colours: the taste for it.
TALLIES = ("watched", "bonds", "riches", "in_hand", "taste")

# All of the above, `hand` and `near`: a namespace in Python, and a numpy record in a kernel.
Sight = Any


def likes(critter: int, colour: int) -> bool:
    return critter >> colour & 1 == 1


def pearls(critter: int) -> int:
    return critter >> 5


def count_bits(colours: int) -> int:
    return (colours & 1) + (colours >> 1 & 1) + (colours >> 2 & 1) + (colours >> 3 & 1)


def move_code(kind: int, colour: int, place: int, other: int) -> int:
    """`other` is a second place (the same again for a lone peek), or a critter."""
    return kind | colour << 4 | place << 8 | other << 18


def move_parts(code: int) -> tuple[int, int, int, int]:
    return code & 15, code >> 4 & 15, code >> 8 & 1023, code >> 18


def colour_bits(colours: Iterable[str]) -> int:
    return sum(1 << COLOURS.index(colour) for colour in set(colours))


@cache
def critter_code(critter: Critter | None) -> int:
    if critter is None:
        return UNKNOWN
    return critter.pearls << 5 | WILD * critter.wild | colour_bits(critter.colours)


@cache
def decode_critter(code: int) -> Critter:
    colours = tuple(name for colour, name in enumerate(COLOURS) if likes(code, colour))
    return Critter(pearls(code), colours, bool(code & WILD))


def encode_move(move: Move, layout: Grid) -> int:
    colour = COLOURS.index(move.colour) if move.colour else NO_COLOUR
    places = [layout.place[spot] for spot in move.spots] or [0]
    other = critter_code(move.critter) if move.critter else places[-1]
    return move_code(KINDS.index(move.kind), colour, places[0], other)


def decode_move(code: int, layout: Grid) -> Move:
    kind, colour, place, other = move_parts(code)
    places = {place, other} if kind in (PEEK, SWAP) else {place} if kind < ADD else set()
    return Move(
        KINDS[kind],
        None if colour == NO_COLOUR else COLOURS[colour],
        tuple(layout.spots[place] for place in sorted(places)),
        decode_critter(other) if kind in (TRADE, ADD) else None,
    )


@cache
def nearby(cols: int, rows: int) -> tuple[int, ...]:
    """Four neighbours for each place. Sideways comes first, so that a walk snakes along rows."""
    return tuple(
        r * cols + c if 0 <= c < cols and 0 <= r < rows else cols * rows
        for row, col in (divmod(place, cols) for place in range(cols * rows))
        for c, r in ((col + 1, row), (col - 1, row), (col, row + 1), (col, row - 1))
    )


def sight_of(view: View, style: "Style | None" = None) -> Sight:
    public, options, offer = view.public, view.public.options, view.public.offer
    spots, place, _ = grid(options.cols, options.rows)
    me = public.turn if view.player is None else view.player
    rivals = [player for player in range(options.players) if player != me]
    theirs = [colour for rival in rivals for colour in public.tentacles[rival]]
    known, chain = view.known, offer.chain if offer else ()

    sight = SimpleNamespace(**dict.fromkeys(NUMBERS, 0))
    vars(sight).update({name: [0] * (len(spots) + 1) for name in LISTS})
    vars(sight).update(
        style._asdict() if style else {},
        size=len(spots),
        near=nearby(options.cols, options.rows),
        known=[EMPTY if s in public.empty else critter_code(known.get(s)) for s in spots] + [EMPTY],
        face_up=[face is not None for face in (*public.faces, None)],
        chained=[spot in chain for spot in (*spots, None)],
        hand=[critter_code(critter) for critter in view.hand],
        hand_size=len(view.hand),
        held=colour_bits(public.tentacles[me]),
        unused=colour_bits(public.unused),
        rivals_hold=colour_bits(theirs),
        rival_tentacles=len(theirs),
        holders=len(public.holders),
        lead=public.pearls[me] - max((public.pearls[rival] for rival in rivals), default=0),
        offer=COLOURS.index(offer.colour) if offer else NO_COLOUR,
        last=place[chain[-1]] if offer and not offer.refused else len(spots),
        offered=public.offered,
        calls=public.calls,
        quiet=public.quiet,
        finale=public.finale,
        has_finale=options.finale,
        patience=min(options.patience or NO_LIMIT, NO_LIMIT),
        trade_face_up=options.trade_face_up,
        wild_from_hand=options.wild_from_hand,
    )
    if style and style.peeks < NO_LIMIT:
        sight.peeked = sum(event.kind == "peek" and event.player == me for event in view.log)
    return sight


def keen_sight_of(view: View) -> Sight:
    """A sight for a `Tactics`, which also follows what the rivals have seen."""
    sight, rivals = sight_of(view), ~(1 << view.public.turn)
    for name in TALLIES:
        setattr(sight, name, [0] * max(sight.size, 16))
    for place, seen in enumerate(watchers(view)):
        sight.watched[place] = int(sight.face_up[place] or seen & rivals != 0)
    sight.typical, sight.players = typical_pearls(view.deck), view.players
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
