"""What the course needs to know of Reef Friends: its positions and its facts."""

from collections.abc import Sequence
from typing import Any

from tentacles_nb import reef
from tentacles_nb.core.protocol import Game
from tentacles_nb.course.script import Facts, run
from tentacles_nb.course.syllabus import Banner, Syllabus
from tentacles_nb.course.tasks import WrittenTask
from tentacles_nb.reef import View
from tentacles_nb.reef.lessons.fresh import fresh_view
from tentacles_nb.reef.lessons.guide import GUIDE
from tentacles_nb.reef.lessons.lookahead import LOOKAHEAD
from tentacles_nb.reef.lessons.quiz import MAKERS
from tentacles_nb.reef.lessons.reference import REFERENCE
from tentacles_nb.reef.public import Event

TONIGHT = (
    "make-an-offer grow-a-chain turn-a-corner a-refusal peek-then-offer two-offers swap "
    "trade add plant-a-wild free-swaps who-wins"
)


def position(before: str = "", seed: int = 0, **given: Any) -> Game:
    """`reef.position`, or with no `reef` a new game, and then the moves in `before`."""
    game = (
        reef.position(seed=seed, **given) if "reef" in given else reef.new_game(seed=seed, **given)
    )
    return run(game, before)


def facts(start: View, view: View, events: Sequence[Event]) -> Facts:
    """The position as the learner sees it, and what they have done in the exercise."""
    public, me, known = view.public, view.player or 0, view.known
    own = [event for event in events if event.player == me]
    offers = [event for event in own if event.kind == "done"]
    latest = offers[-1] if offers else Event(0, "done", "R13")
    chain = [critter for critter in latest.critters[: len(latest.spots)] if critter]

    def spots(*kinds: str) -> tuple[str, ...]:
        return tuple([spot for event in own if event.kind in kinds for spot in event.spots])

    def critters(*kinds: str) -> tuple[str, ...]:
        return tuple([str(c) for event in own if event.kind in kinds for c in event.critters])

    return {
        "turns": _turns(start, own),
        "pearls": view.scores[me],
        "offers": len(offers),
        # Of the latest offer that was closed.
        "colour": latest.colour or "none",
        "offer_pearls": latest.pearls,
        "chain_pearls": sum([critter.pearls for critter in chain]),
        "chain": tuple(map(str, chain)),
        # Of the one that is open.
        "offering": public.offer.colour if public.offer else "none",
        "refused": (public.offer and public.offer.refused) or "none",
        "scored": critters("done"),
        "shown": critters("offer", "share", "add"),
        "peeked": spots("peek"),
        "moved": spots("swap", "trade"),
        "used": public.used if public.turn == me else (),
        "tentacles": len(public.tentacles[me]),
        "hand": tuple(map(str, view.hand)),
        "known": tuple(known),
        "richest": max(known, key=lambda spot: known[spot].pearls, default="none"),
        "face_up": len(public.faces) - public.faces.count(None),
        "empty": public.empty,
        "turn": public.turn,
        "calls": public.calls,
        "ended": public.ended_by or "no",
        "winners": tuple(map(str, public.winners or ())),
    }


def _turns(start: View, own: Sequence[Event]) -> int:
    """How many of the learner's turns have ended."""
    public, me, turns = start.public, start.player or 0, 0
    held = len(public.tentacles[me])
    ready = len(public.unused) if public.turn == me else held
    for event in own:
        held -= event.kind == "done"
        ready -= event.kind in ("peek", "trade", "swap", "done") and event.colour is not None
        if event.kind in ("pass", "call") or not ready:
            turns, ready = turns + 1, held
    return turns


def idle(view: View, learner: int) -> str:
    """A rival leaves the reef alone, and calls the end once the learner is out of the game."""
    public = view.public
    if public.offer:
        return "done"
    return "pass" if public.tentacles[learner] or public.finale else "call"


def highlights(events: Sequence[Event], learner: int) -> list[Event]:
    """The learner's latest move, and a refusal just before it."""
    own = [event for event in events if event.player == learner and event.kind != "finale"]
    told = [event for event in own[-2:-1] if event.rule == "R10"] + own[-1:]
    # What a peek or a trade found is on the board, and takes many words.
    return [e._replace(critters=()) if e.kind in ("peek", "trade") else e for e in told]


def tasks() -> Sequence[WrittenTask]:
    from tentacles_nb.reef.lessons import tasks, unit_tasks

    return (*tasks.TASKS, *unit_tasks.TASKS)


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
        "Octopuses make friends on a reef. A game of memory and chains, for 1 to 6 of any age.",
        "#0d5f78",
        (
            ("rf-crab", 0, 48, 60, None),
            ("rf-clownfish", 42, 2, 54, None),
            ("rf-octopus", 95, 0, 110, "#c39bf5"),
            ("rf-turtle", 205, 2, 56, None),
            ("rf-starfish", 242, 52, 56, None),
        ),
    ),
    idle=idle,
    lookahead=LOOKAHEAD,
)
