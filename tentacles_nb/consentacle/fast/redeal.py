"""A whole game that fits all that one player has witnessed."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tentacles_nb.consentacle.cards import HAND, ROLES
from tentacles_nb.consentacle.game import Game, Setup
from tentacles_nb.consentacle.moves import EXAMPLES, Move
from tentacles_nb.consentacle.public import Event, Names, desire_progress
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.shuffle import pick, shuffled


def redeal(view: View, rng: Random) -> Game:
    """A playable game of which this is the view, with all that is unseen dealt at random."""
    log = view.log
    dealt = [_dealt(view, log, player, rng) for player in (0, 1)]
    game = Setup(
        view.cards,
        view.public.mode,
        tuple(deck for deck, _ in dealt),
        tuple(after_redraw for _, after_redraw in dealt),
        tuple(_extensions(view, player, rng) for player in (0, 1)),
        tuple(_desire(view, player, rng) for player in (0, 1)),
        view.options.trust,
    ).start()
    for index, event in enumerate(log):
        if event.kind in EXAMPLES and event.player is not None:
            move = _move(view, log, index)
            if move is None:
                moves = game.legal_moves(event.player)
                move = pick([move for move in moves if move.kind == event.kind], rng)
            game = game.play(event.player, move)
    return game


def _dealt(view: View, log: Sequence[Event], player: int, rng: Random) -> tuple[Names, Names]:
    """The deck as it was dealt, and the deck after a redraw."""
    drawn = _draws(view, log, player, rng)
    own = [event for event in log if event.player == player]
    redrew = any(event.kind == "redraw" for event in own)
    size = len(view.decks[player])
    rest = Counter(view.decks[player]) - Counter(filter(None, drawn))
    unseen = iter(shuffled(rest.elements(), rng))
    order = tuple(card or next(unseen) for card in drawn + [None] * (size - len(drawn)))
    if not redrew:
        return order, shuffled(order[:HAND] + order[2 * HAND :], rng)
    hand, deck = order[:HAND], order[HAND:]
    first = own[0].words or shuffled(deck, rng)[:HAND]
    below = shuffled((Counter(deck) - Counter(first)).elements(), rng)
    return first + hand + below, deck


def _draws(view: View, log: Sequence[Event], player: int, rng: Random) -> list[str | None]:
    """The cards that came into the hand, in order, with None for one that could be any."""
    drawn: list[str | None] = []
    unknown: list[int] = []  # Which of those are in the hand and have never been seen.
    known: Counter[str] = Counter()
    on_table = None

    def holds(cards: Sequence[str]) -> None:
        for card in (Counter(cards) - known).elements():
            drawn[unknown.pop(pick(range(len(unknown)), rng))] = card
            known[card] += 1

    for event in log:
        if event.kind == "cards":
            on_table = event.words[player]
            holds([on_table])
        elif event.player != player:
            continue
        elif event.kind in ("deal", "redraw"):
            drawn = list(event.words) or [None] * HAND
            known, unknown = Counter(event.words), [] if event.words else list(range(HAND))
        elif event.kind == "draw":
            known = known - Counter([on_table or ""]) + Counter(event.words)
            unknown += [] if event.words else [len(drawn)]
            drawn.append(event.words[0] if event.words else None)
        elif event.kind == "use" and _takes_back(view, event):
            holds(event.words[1:2])
            known = known - Counter(event.words[1:2]) + Counter(event.words[2:])
        elif event.kind == "use":
            holds(event.words[1:])
    return drawn


def _takes_back(view: View, event: Event) -> bool:
    return view.cards.extension[event.words[0]].ability == "take-back"


def _extensions(view: View, player: int, rng: Random) -> Names:
    """A hidden choice is taken to be as large as one's own."""
    seen, revealed = view.extensions[player], view.public.revealed[player]
    if seen is not None:
        return seen
    offered = [e.name for e in view.cards.extensions if ROLES[player] in e.roles]
    others = shuffled([name for name in offered if name not in revealed], rng)
    return revealed + others[: max(0, len(view.extensions[1 - player] or ()) - len(revealed))]


def possible_desires(view: View, player: int) -> tuple[str, ...]:
    """What this player's desire could be. A hidden one is assumed only if the other has one."""
    public, cards = view.public, view.cards
    if seen := view.desires[player]:
        return (seen,)
    if view.hands[player] is not None or not view.desires[1 - player]:
        return ()

    def still_secret(name: str) -> bool:
        desire = cards.desire[name]
        if desire.when.startswith("end-"):
            return public.ended_by != "cards"
        return not public.played or desire_progress(cards, desire, player, public) < desire.at_least

    return tuple(d.name for d in cards.desires if d.role == ROLES[player] and still_secret(d.name))


def _desire(view: View, player: int, rng: Random) -> str | None:
    return pick(possible_desires(view, player) or [None], rng)


def _move(view: View, log: Sequence[Event], index: int) -> Move | None:
    """The move behind an event; None if it is still a secret."""
    event = log[index]
    assert event.player is not None
    if event.kind == "go":
        return Move("go", caps=tuple(zip(event.words, event.amounts, strict=True)))
    if event.kind == "play" and not event.words:
        cards = _next(log, index, "cards")
        return Move("play", (cards.words[event.player],)) if cards else None
    if event.kind == "split":
        if event.amounts:
            return Move("split", split=event.amounts)
        both = _next(log, index, "divide")
        return Move("split", split=both.amounts[2 * event.player :][:2]) if both else None
    if event.kind == "use" and _takes_back(view, event):
        return Move("use", event.words[:-1])
    return Move(event.kind, () if event.kind == "redraw" else event.words)


def _next(log: Sequence[Event], index: int, kind: str) -> Event | None:
    return next((log[i] for i in range(index, len(log)) if log[i].kind == kind), None)
