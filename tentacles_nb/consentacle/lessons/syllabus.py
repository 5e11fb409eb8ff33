"""What the course needs to know of Consentacle: its positions and its facts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tentacles_nb.consentacle import View, new_game
from tentacles_nb.consentacle.cards import house_cards
from tentacles_nb.consentacle.lessons.fresh import fresh_view
from tentacles_nb.consentacle.lessons.guide import GUIDE
from tentacles_nb.consentacle.lessons.lookahead import LOOKAHEAD
from tentacles_nb.consentacle.lessons.quiz import MAKERS
from tentacles_nb.consentacle.lessons.reference import REFERENCE
from tentacles_nb.consentacle.moves import EXAMPLES
from tentacles_nb.consentacle.public import Event
from tentacles_nb.consentacle.rules import PLAYER_NAMES
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.protocol import Game
from tentacles_nb.core.shuffle import shuffled, stream
from tentacles_nb.core.words import listed
from tentacles_nb.course.script import Facts, run
from tentacles_nb.course.syllabus import Banner, Syllabus
from tentacles_nb.course.tasks import WrittenTask

TONIGHT = (
    "ask-first redraw play-together share create take-in-time more a-combo withdraw "
    "share-less divide final-turn"
)
HANDS = ("gaze wink touch lick release", "gaze wink touch stroke release")


def position(
    hands: Sequence[str] = HANDS,
    played: str = "",
    opening: str = "yes; yes; keep; keep",
    before: str = "",
    **options: Any,
) -> Game:
    """A real game, played up to the position.

    After the `opening` and the turns in `played` ("gaze+gaze touch+kiss"), the players hold
    `hands`, with the rest of their decks to draw. Then comes `before`.
    """
    turns = [pair.split("+") for pair in played.split()]
    decks = []
    for player, hand in enumerate(hands):
        top = [*(pair[player] for pair in turns), *hand.split()]
        whole = Counter(house_cards().deck(player))
        if extra := Counter(top) - whole:
            raise SetupError(f"{PLAYER_NAMES[player]}'s deck has too few of {listed(extra)}.")
        rest = shuffled((whole - Counter(top)).elements(), stream(player, "lesson"))
        decks.append([*top, *rest])
    game = run(new_game(deal=decks, **options), opening)
    for human, alien in turns:
        game = run(game, f"play {human}; play {alien}; go; go")
        if (view := game.view(0)).public.phase == "split":
            game = run(game, f"{idle(view, 0)}; {idle(view, 0)}")
    return run(game, before)


def facts(start: View, view: View, events: Sequence[Event]) -> Facts:
    """The position as the learner sees it, and counts of what has happened in the exercise."""
    public, me = view.public, view.player or 0
    said = {event.kind: event.words for event in events if event.player == me}
    withdrawn = sum(event.kind == "withdraw" for event in events)
    draws = sum((event.kind, event.player) == ("draw", me) for event in events)
    turns = draws + (public.ended_by == "cards")  # The final turn has no draw.
    combo = view.cards.combo(*public.played[-1]) if turns else None
    piles = len(view.hand), public.deck_sizes[me], len(public.discards[me])
    steps = [event for event in events if event.kind == "step"]
    pairs = [start.public.face_up, *(event.words for event in events if event.kind == "cards")]

    def done(step: str, *players: int) -> int:
        return sum(event.amounts[p] for event in steps if step in event.words for p in players)

    return {
        "shared": done("share", me),
        "created": done("create", 0, 1),
        "taken": done("take", me),
        "lowered": said.get("go", ()),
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
        "card": pairs[-1][me] or "none",
        "combo": combo.name if combo else "none",
        "suggested": said.get("suggest", ()),
        "signal": said.get("signal", ()),
        "used": said.get("use", ()),
        "revealed": public.revealed[me],
        "paid": public.paid[me] or "none",
        "ended": public.ended_by or "not yet",
    }


def highlights(events: Sequence[Event], learner: int) -> list[Event]:
    """The learner's latest move, or what the cards that it belongs to did."""
    own = [event for event in events if event.player == learner and event.kind in EXAMPLES]
    if own and own[-1].kind not in ("play", "go", "split"):
        return own[-1:]
    latest = max((at for at, event in enumerate(events) if event.kind == "cards"), default=0)
    told = [e for e in events[latest:] if e.kind in ("cards", "withdraw", "divide", "step")]
    return [event for event in told if event.kind != "step" or any(event.amounts)] or own[-1:]


def idle(view: View, learner: int) -> str:
    """A partner agrees, stays with a card that was withdrawn, and divides all of it evenly."""
    public = view.public
    if public.phase == "play":
        return f"play {(*public.shown[1 - learner], *view.hand)[0]}"
    if public.phase == "split":
        splits = [move.split for move in view.legal_moves()]
        return "split {} {}".format(*max(splits, key=lambda split: (sum(split), min(split))))
    return {"consent": "yes", "redraw": "keep", "confirm": "go"}[public.phase]


def tasks() -> Sequence[WrittenTask]:
    from tentacles_nb.consentacle.lessons import tasks

    return tasks.TASKS


SYLLABUS = Syllabus(
    position,
    facts,
    highlights,
    paths={"00-play-tonight": TONIGHT.split(), "07-whole-game": ("guided-game", "quiz")},
    quiz=MAKERS,
    tasks=tasks,
    fresh_view=fresh_view,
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
    idle=idle,
    lookahead=LOOKAHEAD,
    talk=("suggest", "signal"),
    always_fine={
        "no": "C1 No is always a good answer, and it ends things here. Start again if "
        "you'd like to.",
        "stop": "C1 You can always stop, and it costs nothing. Start again whenever you like.",
        "withdraw": "C9 Withdrawing is always yours to choose. This time it leaves no way to "
        "finish the task, so start again when you'd like to.",
    },
)
