"""What the course needs to know of Consentacle: its positions and its facts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tentacles_nb.consentacle import View, new_game
from tentacles_nb.consentacle.cards import house_cards
from tentacles_nb.consentacle.lessons.guide import GUIDE
from tentacles_nb.consentacle.lessons.quiz import MAKERS
from tentacles_nb.consentacle.lessons.reference import REFERENCE
from tentacles_nb.consentacle.public import Event
from tentacles_nb.consentacle.rules import PLAYER_NAMES
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.shuffle import shuffled, stream
from tentacles_nb.core.words import listed
from tentacles_nb.course.script import Facts, run
from tentacles_nb.course.syllabus import Banner, Syllabus

TONIGHT = (
    "ask-first redraw play-together share create take-in-time more a-combo withdraw "
    "share-less divide final-turn"
)
HANDS = ("gaze wink touch lick release", "gaze wink touch stroke release")


def position(
    hands: Sequence[str] = HANDS,
    played: str = "",
    left: int | None = None,
    opening: str = "yes; yes; keep; keep",
    before: str = "",
    **options: Any,
) -> Game:
    """A real game, played up to the position.

    After the `opening` and the turns in `played` ("gaze+gaze touch+kiss"), the players hold
    `hands`, with the rest of their decks, or just `left` cards, to draw. Then comes `before`.
    """
    turns = [pair.split("+") for pair in played.split()]
    decks = []
    for player, hand in enumerate(hands):
        top = [*(pair[player] for pair in turns), *hand.split()]
        whole = Counter(house_cards().deck(player))
        if extra := Counter(top) - whole:
            raise SetupError(f"{PLAYER_NAMES[player]}'s deck has too few of {listed(extra)}.")
        rest = shuffled((whole - Counter(top)).elements(), stream(player, "lesson"))
        decks.append([*top, *rest[:left]])
    game = run(new_game(deal=decks, **options), opening)
    for human, alien in turns:
        game = run(game, f"play {human}; play {alien}; go; go")
    return run(game, before)


def facts(view: View, events: Sequence[Event]) -> Facts:
    """The position as the learner sees it, and counts of what has happened in the exercise."""
    public, me = view.public, view.player or 0
    said = {event.kind: event.words for event in events if event.player == me}
    withdrawn = sum(event.kind == "withdraw" for event in events)
    draws = sum((event.kind, event.player) == ("draw", me) for event in events)
    turns = draws + (public.ended_by == "cards")  # The final turn has no draw.
    combo = view.cards.combo(*public.played[-1]) if turns else None
    piles = len(view.hand), public.deck_sizes[me], len(public.discards[me])
    return {
        "trust": view.trust[me],
        "partner_trust": view.trust[1 - me],
        "trusts": tuple(map(str, view.trust)),
        "red": view.pool[0],
        "pool": view.pool[2],
        "satisfaction": view.scores[me],
        "shares": tuple(map(str, (*view.scores, view.pool[2]))),  # Kit's, Dup's, the pool's.
        "total": sum(view.scores),
        "hand": view.hand,
        "piles": tuple(map(str, piles)),
        "phase": public.phase,
        "turn": public.turn,
        "turns": turns,
        "withdrawals": withdrawn,
        "card": public.played[-1][me] if turns else "none",
        "combo": combo.name if combo else "none",
        "suggested": said.get("suggest", ()),
        "signal": said.get("signal", ()),
        "used": said.get("use", ()),
        "revealed": public.revealed[me],
        "paid": public.paid[me] or "none",
        "ended": public.ended_by or "not yet",
    }


def highlights(events: Sequence[Event], learner: int) -> list[Event]:
    """The events that show why a try fell short: the last turn's cards and steps."""
    latest = max((at for at, event in enumerate(events) if event.kind == "cards"), default=0)
    steps = [event for event in events[latest:] if event.kind in ("cards", "divide", "step")]
    return steps or [event for event in events if event.player == learner][-1:]


SYLLABUS = Syllabus(
    position,
    facts,
    highlights,
    paths={"00-play-tonight": TONIGHT.split(), "07-whole-game": ("guided-game", "quiz")},
    quiz=MAKERS,
    guide=GUIDE,
    reference=REFERENCE,
    banner=Banner(
        "Naomi Clark's cooperative game, for two adults.",
        "#3d2a5c",
        (
            ("cs-red", 50, 30, 50, None),
            ("cs-satisfaction", 112, 17, 76, None),
            ("cs-blue", 200, 30, 50, None),
        ),
    ),
    idle=("yes", "keep", "go"),
    rationed=("turns",),
    talk=("suggest", "signal"),
    always_fine={
        "no": "C1 No is always a good answer, and it ends things here. Start again if "
        "you'd like to.",
        "stop": "C1 You can always stop, and it costs nothing. Start again whenever you like.",
        "withdraw": "C9 Withdrawing is always yours to choose, and it cancels the turn. This "
        "exercise is about a turn that goes ahead, so start again when you'd like to see one.",
    },
)
