"""Consentacle's kinds of puzzle.

An answer must be best over the whole game, and also best by looking one turn ahead, which is what
a person can do from the board. No puzzle is about whether to consent.
"""

from collections.abc import Sequence
from itertools import product
from random import Random

from tentacles_nb.coach.puzzles import Solution, Theme, played_out
from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.bots import Greedy, Judge
from tentacles_nb.consentacle.moves import Move


def _pairs(view: View) -> list[Move]:
    public = view.public
    if (public.mode, public.phase) != ("practice", "play") or public.suggestions:
        return []
    hands = (dict.fromkeys(hand or ()) for hand in view.hands)
    return [Move("suggest", pair) for pair in product(*hands)]


def _replies(view: View, mode: str) -> list[Move]:
    signals, me = view.public.signals, view.player or 0
    heard = view.public.mode == mode and signals[1 - me] and not signals[me]
    cards = [move for move in view.legal_moves() if move.kind == "play"]
    return cards if heard and len(cards) >= 4 else []


def _solve_pair(view: View, moves: Sequence[Move], seed: int) -> Solution | None:
    return played_out(view, moves, Move("suggest", Judge(view).best_pair()), seed)


def _solve_reply(view: View, moves: Sequence[Move], seed: int) -> Solution | None:
    return played_out(view, moves, Move("play", (Judge(view).best_reply(),)), seed)


def _solve_redraw(view: View, moves: Sequence[Move], seed: int) -> Solution | None:
    return played_out(view, moves, Greedy(Random(seed)).choose(view), seed)


THEMES: dict[str, Theme[View]] = {
    "last turn": Theme(
        "It is the final turn. Which pair of cards do you suggest?",
        "Only Satisfaction that is taken counts. Follow the tokens through the steps, in order.",
        lambda view: _pairs(view) if view.public.final_turn else [],
        _solve_pair,
    ),
    "gesture": Theme(
        "Your partner has made a gesture. Which card do you play?",
        "The gesture names the step of their card. Which of yours fits it, with these tokens?",
        lambda view: _replies(view, "gestures"),
        _solve_reply,
    ),
    "pair": Theme(
        "You can see both hands. Which pair of cards do you suggest?",
        "Look for a combo, and check that there are tokens enough for all of it.",
        lambda view: _pairs(view) if view.public.turn < view.public.last_turn - 2 else [],
        _solve_pair,
    ),
    "look": Theme(
        "Your partner has given you a look. Which card do you play?",
        "A look shows where their tokens will go. Their discards show what they can't hold.",
        lambda view: _replies(view, "eyes"),
        _solve_reply,
    ),
    "opening": Theme(
        "Do you keep this hand, or redraw?",
        "The first turns need cards that build or share Trust. How many do you hold?",
        lambda view: view.legal_moves() if view.public.phase == "redraw" else [],
        _solve_redraw,
        wanted=2,
    ),
}
