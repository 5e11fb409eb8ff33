"""Consentacle's kinds of puzzle. None is about whether to consent.

The final turn is counted exactly, and the others are played out. Until the last turns, an answer
must also be best by looking one turn ahead, which is what a person can do from the board.
"""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random

from tentacles_nb.coach.puzzles import Theme
from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.bots import Greedy, Judge
from tentacles_nb.consentacle.fast.odds import result
from tentacles_nb.consentacle.fast.reasons import reason
from tentacles_nb.consentacle.moves import Move

FEWEST_CARDS = 4


def _pairs(turns_after: range) -> Callable[[View], list[Move]]:
    def moves(view: View) -> list[Move]:
        public = view.public
        if (public.mode, public.phase, public.to_act) != ("practice", "play", (0, 1)):
            return []
        if public.suggestions or public.last_turn - public.turn not in turns_after:
            return []
        hands = (dict.fromkeys(hand or ()) for hand in view.hands)
        return [Move("suggest", pair) for pair in product(*hands)]

    return moves


def _replies(mode: str) -> Callable[[View], list[Move]]:
    def moves(view: View) -> list[Move]:
        signals, me = view.public.signals, view.own.player
        heard = view.public.mode == mode and signals[1 - me] and not signals[me]
        cards = [move for move in view.legal_moves() if move.kind == "play"]
        return cards if heard and len(cards) >= FEWEST_CARDS else []

    return moves


def _tell(view: View, move: Move) -> str:
    return reason(view, (move,))


def _taken(view: View, move: Move) -> int:
    return sum(done.take for done in result(view, move.words).done)


def _is_plain_pair(view: View, answers: Sequence[Move]) -> bool:
    return answers[0].words == Judge(view).best_pair()


def _is_plain_reply(view: View, answers: Sequence[Move]) -> bool:
    return answers[0].words == (Judge(view).best_reply(),)


def _waits(view: View, answers: Sequence[Move]) -> bool:
    """Something could be taken now, and the answer takes less."""
    most = max(_taken(view, move) for move in _pairs(range(3))(view))
    return _taken(view, answers[0]) < most


def _takes_steps(view: View, answers: Sequence[Move]) -> bool:
    """More is taken than lies in the pool, so it has to be created first."""
    return _taken(view, answers[0]) > view.pool[2]


THEMES: dict[str, Theme[View]] = {
    "opening": Theme(
        "Do you keep this hand, or redraw?",
        "The first turns need cards that build or share Trust. How many do you hold?",
        (0, 30),
        4,
        lambda view: view.legal_moves() if view.public.phase == "redraw" else [],
        _tell,
        lambda view, answers: answers[0] == Greedy(Random(0)).choose(view),
    ),
    "last turn": Theme(
        "It is the final turn. Which pair of cards do you suggest, to take the most?",
        "Only Satisfaction that is taken counts. Follow the tokens through the steps, in order.",
        (0, 50),
        9,
        _pairs(range(1)),
        _tell,
        _takes_steps,
        _taken,
        "The best pair takes {}.",
    ),
    "gesture": Theme(
        "Your partner has made a gesture. Which card do you play?",
        "The gesture names the step of their card. Which of yours fits it, with these tokens?",
        (5, 70),
        11,
        _replies("gestures"),
        _tell,
        _is_plain_reply,
    ),
    "pair": Theme(
        "You can see both hands. Which pair of cards do you suggest?",
        "See what the tokens allow at each step, and whether a combo would do more.",
        (20, 90),
        12,
        _pairs(range(3, 99)),
        _tell,
        _is_plain_pair,
    ),
    "look": Theme(
        "Your partner has given you a look. Which card do you play?",
        "A look shows where their tokens will go. Their discards show what they can't hold.",
        (40, 95),
        10,
        _replies("eyes"),
        _tell,
        _is_plain_reply,
    ),
    "ending": Theme(
        "The game is nearly over. Which pair of cards do you suggest, to end with the most?",
        "Plan every turn that is left. A card that takes may do more once the pool is fuller.",
        (65, 100),
        8,
        _pairs(range(1, 3)),
        _tell,
        _waits,
    ),
}
