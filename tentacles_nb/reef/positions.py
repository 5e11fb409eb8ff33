"""A game from what one player knows of it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tentacles_nb.core import protocol
from tentacles_nb.core.checks import sequence, whole_number
from tentacles_nb.core.errors import CardError, SetupError
from tentacles_nb.core.options import checked, takes
from tentacles_nb.core.shuffle import fixed_seed, shuffled, stream
from tentacles_nb.core.words import counted, listed, quoted
from tentacles_nb.reef.cards import COLOURS, Critter, read_critter
from tentacles_nb.reef.game import Game, Setup, deck_of
from tentacles_nb.reef.opening import Opening
from tentacles_nb.reef.options import MOST_PLAYERS, Options
from tentacles_nb.reef.public import grid

Words = str | Iterable[object]
UNKNOWN, EMPTY = "?", "."


class _Card(NamedTuple):
    critter: Critter | None = None  # None until it is dealt.
    known: bool = False


@takes(Options, "cols", "rows")
def position(
    reef: Words,
    hand: Words = "",
    seed: int | None = None,
    *,
    face_up: Words = "",
    tentacles: Words | None = None,
    used: Words = "",
    scores: Iterable[int] | None = None,
    rival_hands: Words | None = None,
    gone: Words = "",
    drifters: int | Words | None = None,
    players: int | None = None,
    cards: protocol.Cards | None = None,
    **house_rules: object,
) -> Game:
    """A game in which you are player 0, it is your move, and you know just what is written here.

    In the rows of `reef`, `3r` is a critter that you know, `?` one that you don't, `(3r)` one that
    lies there although you don't know it, and `.` an empty spot. Each `?` is dealt from what is
    left of `cards`. `tentacles` and `scores` have an entry for each player, yours first. `gone`
    are the critters that you saw scored. `drifters` is their number, or the critters themselves;
    any others of the deck have left unseen. The other keywords are the house rules of `new_game`.
    """
    rows = _rows(reef)
    held = (
        None if tentacles is None or isinstance(tentacles, str) else _each(tentacles, "tentacles")
    )
    rivals = None if rival_hands is None else _each(rival_hands, "rival_hands")
    pearls = None if scores is None else sequence(scores, "scores")
    counts = {"tentacles": held, "scores": pearls, "rival_hands": rivals and ["", *rivals]}
    players = _players(players, {what: len(each) for what, each in counts.items() if each})
    size = {"cols": len(rows[0]), "rows": len(rows)}
    if any(house_rules.get(side, length) != length for side, length in size.items()):
        raise SetupError(
            "reef is {cols} by {rows}, but cols and rows say otherwise.".format(**size)
        )
    options = checked(Options, {**house_rules, **size, "players": players})

    words = zip(
        grid(options.cols, options.rows).spots, (w for row in rows for w in row), strict=True
    )
    laid = {spot: _card(word, f"At {spot}") for spot, word in words if word not in (EMPTY, "-")}
    hands = [_known(hand, "hand")]
    for words_of_hand in rivals or [[UNKNOWN] * options.hand_size] * (players - 1):
        rivals_hand = [_card(word, "In rival_hands") for word in _words(words_of_hand, "A hand")]
        hands.append(sorted(rivals_hand, key=lambda card: not card.known))
    held = held or [COLOURS if tentacles is None else tentacles, *[COLOURS] * (players - 1)]
    left, deck = _known(gone, "gone"), deck_of(cards)
    placed = [*(card for each in hands for card in each), *laid.values()]
    spare = len(deck) - len(placed) - len(left)
    empty = tuple(spot for spot in grid(options.cols, options.rows).spots if spot not in laid)
    pile = _drifters(0 if drifters is None and empty else drifters, spare, len(deck))

    colours = tuple(_colours(each, "tentacles") for each in held)
    up = _spots(face_up, laid)
    if options.finale and not any(colours[1:]):
        up = tuple(laid)
    for spot in up:
        if not laid[spot].known:
            why = "is in face_up" if spot in _spots(face_up, laid) else "is face up in a finale"
            raise SetupError(f"{spot} {why}, so you know it. Write the critter there.")
    opening = Opening(
        colours,
        tuple(whole_number(n, "Each of scores", 0, 10**6) for n in pearls or options.first_pearls),
        tuple(map(len, hands)),
        len(pile),
        _colours(used, "used"),
        empty,
        up,
        tuple(spot for spot, card in laid.items() if card.known and spot not in up),
        tuple(sum(card.known for card in each) for each in hands),
        len(left),
    )
    _check_possible(options, opening)
    aside = [_Card()] * (spare - len(pile))
    return Setup(options, _dealt([*placed, *pile, *aside, *left], deck, seed), opening).start()


def spelt_out(options: Options, deal: Sequence[Critter], opening: Opening) -> dict[str, object]:
    """The arguments of `position` that give this very position again."""
    known, places = opening.known_to(0, options, len(deal)), opening.reef(options)

    def words(places: Iterable[int | None]) -> str:
        spelt = [EMPTY if p is None else deal[p] if p in known else f"({deal[p]})" for p in places]
        return " ".join(map(str, spelt))

    spots, (hand, *rivals) = grid(options.cols, options.rows).spots, opening.hands()
    rows = [spots[at : at + options.cols] for at in range(0, len(spots), options.cols)]
    return {
        "reef": [words(map(places.get, row)) for row in rows],
        "hand": words(hand),
        "face_up": " ".join(opening.face_up),
        "tentacles": [" ".join(held) for held in opening.tentacles],
        "used": " ".join(opening.used),
        "scores": list(opening.scores),
        "rival_hands": list(map(words, rivals)),
        "gone": words(range(len(deal) - opening.gone, len(deal))),
        "drifters": words(opening.pile(options)),
    }


def _check_possible(options: Options, opening: Opening) -> None:
    spots, mine = grid(options.cols, options.rows).spots, opening.tentacles[0]
    for player, size in enumerate(opening.hand_sizes):
        if size > options.hand_size:
            whose = "A rival's" if player else "Your"
            cause = f"{whose} hand has {counted(size, 'critter')}"
            raise SetupError(f"{cause}, and a hand holds {options.hand_size} (R2).")
    if not mine:
        raise SetupError("You have no tentacles, so it can't be your move (R17).")
    if lost := [colour for colour in opening.used if colour not in mine]:
        raise SetupError(f"used has {listed(lost)}, which is not among your tentacles.")
    if len(opening.used) == len(mine):
        raise SetupError("All your tentacles are used, so your turn would be over (R4).")
    if options.finale and not any(opening.tentacles[1:]) and opening.used:
        raise SetupError("In the finale no tentacle is used by peeks, swaps or trades (R19).")
    if opening.empty and opening.drifters:
        raise SetupError(f"{opening.empty[0]} can't be empty while there are drifters (R14).")
    if len(opening.empty) == len(spots):
        raise SetupError("The reef is empty, so the game would be over (R20).")


def _rows(reef: Words) -> list[list[str]]:
    lines = re.split(r"[\n/]", reef.strip()) if isinstance(reef, str) else sequence(reef, "reef")
    rows = [_words(line, "A row of reef") for line in lines]
    if not any(rows):
        raise SetupError('reef has no spots. Give its rows, like ["3r ? ?", "? 2gb ?"].')
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            sizes = f"{counted(len(row), 'spot')}, and row 1 has {len(rows[0])}"
            raise SetupError(f"Row {number} of reef has {sizes}.")
    return rows


def _each(value: object, what: str) -> Sequence[object]:
    return [value] if isinstance(value, str) else sequence(value, what)


def _words(value: object, what: str) -> list[str]:
    items = [value] if isinstance(value, str | Critter) else sequence(value, what)
    return " ".join(map(str, items)).lower().replace(",", " ").split()


def _players(players: int | None, counts: dict[str, int]) -> int:
    if players is not None:
        counts = {"players": whole_number(players, "players", 1, MOST_PLAYERS), **counts}
    if len(set(counts.values())) > 1:
        told = listed(f"{count} by {what}" for what, count in counts.items())
        raise SetupError(f"The number of players is {told}.")
    return next(iter(counts.values()), 2)


def _card(word: str, where: str) -> _Card:
    if word == UNKNOWN:
        return _Card()
    secret = re.fullmatch(r"\((.*)\)", word)
    try:
        return _Card(read_critter(secret[1] if secret else word), not secret)
    except CardError as error:
        raise SetupError(f"{where}, {error}") from None


def _known(value: Words, what: str) -> list[_Card]:
    cards = [_card(word, f"In {what}") for word in _words(value, what)]
    if not all(card.known for card in cards):
        raise SetupError(f"{what} holds only critters that you know, so write each of them.")
    return cards


def _colours(value: object, what: str) -> tuple[str, ...]:
    words = _words(value, what)
    for word in words:
        if word not in COLOURS:
            raise SetupError(f"{what} has {quoted(word)}. A tentacle is {listed(COLOURS, 'or')}.")
        if words.count(word) > 1:
            raise SetupError(f"{what} has {word} twice, and a player has one of each (R1).")
    return tuple(colour for colour in COLOURS if colour in words)


def _spots(value: Words, laid: dict[str, _Card]) -> tuple[str, ...]:
    words = _words(value, "face_up")
    if odd := [word for word in words if word not in laid]:
        raise SetupError(f"face_up has {quoted(odd[0])}, which is not a spot with a critter.")
    return tuple(spot for spot in laid if spot in words)


def _drifters(drifters: int | Words | None, spare: int, size: int) -> list[_Card]:
    if spare < 0:
        raise SetupError(f"The position needs {size - spare} critters, and the deck has {size}.")
    if not isinstance(drifters, Iterable):
        return [_Card()] * whole_number(
            spare if drifters is None else drifters, "drifters", 0, spare
        )
    pile = [_Card(_card(word, "In drifters").critter) for word in _words(drifters, "drifters")]
    if len(pile) > spare:
        raise SetupError(f"drifters has {len(pile)}, and only {spare} of the deck are left.")
    return pile


def _dealt(cards: list[_Card], deck: Sequence[Critter], seed: int | None) -> tuple[Critter, ...]:
    named, copies = Counter(card.critter for card in cards if card.critter), Counter(deck)
    for critter, count in named.items():
        if count > copies[critter]:
            has = f"only {copies[critter]}" if copies[critter] else "none"
            raise SetupError(f"The position has {count} of {critter}, and the deck has {has}.")
    rest = iter(shuffled(sorted((copies - named).elements()), stream(fixed_seed(seed), "position")))
    return tuple(card.critter or next(rest) for card in cards)
