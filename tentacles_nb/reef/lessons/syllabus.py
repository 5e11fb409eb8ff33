"""What the course needs to know of Reef Friends: its positions and its facts."""

from collections.abc import Sequence
from typing import Any

from tentacles_nb.core.protocol import Game
from tentacles_nb.course.script import Facts, run
from tentacles_nb.course.syllabus import Banner, Syllabus
from tentacles_nb.reef import View, new_game
from tentacles_nb.reef.cards import COLOURS, read_critter
from tentacles_nb.reef.lessons.guide import GUIDE
from tentacles_nb.reef.lessons.quiz import MAKERS
from tentacles_nb.reef.lessons.reference import REFERENCE
from tentacles_nb.reef.public import Event

TONIGHT = (
    "make-an-offer grow-a-chain turn-a-corner a-refusal peek-then-offer two-offers swap "
    "trade add plant-a-wild free-swaps who-wins"
)
HAND = "2g 2b 2y"
DRIFTERS = "2y 1gb 2r 2g 1ry 2b"


def position(
    reef: Sequence[str] = (),
    hands: Sequence[str] = (),
    drifters: str = DRIFTERS,
    players: int = 2,
    known: str = "",
    spent: Sequence[str] = (),
    before: str = "",
    **options: Any,
) -> Game:
    """A real game, played up to the position. With no `reef`, the house deck is dealt.

    Player 0 first peeks at the `known` spots (or "all"), then each player wastes the tentacles in
    `spent`, and then the moves in `before` are made.
    """
    critters = " ".join(reef).split()
    if reef:
        held = [*hands, *[HAND] * players][:players]
        deal = " ".join([*held, *reef, drifters]).split()
        options |= {"cols": len(critters) // len(reef), "rows": len(reef), "deal": deal}
    game = new_game(players, **options)
    spots = game.view(None).public.grid.spots
    seen = list(spots) if known == "all" else known.split()
    for first, second in list(zip(seen, [*seen[1:], *seen[:1]], strict=True))[::2]:
        game = game.play(0, f"peek red {first} {second}")
        for player in range(players):
            game = game.play(player, "pass")
    for player, colours in enumerate(spent):
        for colour in colours.split():
            refusers = (
                s for s, c in zip(spots, critters, strict=True) if not read_critter(c).likes(colour)
            )
            game = game.play(player, f"offer {colour} {next(refusers)}").play(player, "done")
        if game.to_act == (player,) and not game.view(None).public.finale:
            game = game.play(player, "pass")
    return run(game, before)


def facts(view: View, events: Sequence[Event]) -> Facts:
    """The position as the learner sees it, and counts of what they have done in the exercise."""
    public, me = view.public, view.player or 0
    own = [event for event in events if event.player == me]
    chains = [event.critters[: len(event.spots)] for event in own if event.kind == "done"]
    known = view.known
    return {
        "pearls": view.scores[me],
        "chain_pearls": max((sum(c.pearls for c in chain if c) for chain in chains), default=0),
        "offers": len(chains),
        "refusals": sum(event.rule == "R10" for event in own),
        "offering": public.offer.colour if public.offer else "none",
        "used": public.used if public.turn == me else (),
        "tentacles": sum(colour in public.tentacles[me] for colour in COLOURS),
        "hand": tuple(map(str, view.hand)),
        "known": tuple(known),
        "richest": max(known, key=lambda spot: known[spot].pearls, default="none"),
        "face_up": len(public.filled) - len(public.face_down),
        "empty": public.empty,
        "turn": public.turn,
        "calls": public.calls,
        "ended": public.ended_by or "no",
        "winners": tuple(map(str, public.winners or ())),
    }


def highlights(events: Sequence[Event], learner: int) -> list[Event]:
    """The events that show why a try fell short."""
    own = [event for event in events if event.player == learner]
    return [event for event in own[-2:-1] if event.rule == "R10"] + own[-1:]


SYLLABUS = Syllabus(
    position,
    facts,
    highlights,
    paths={"00-play-tonight": TONIGHT.split(), "07-whole-game": ("guided-game", "quiz")},
    quiz=MAKERS,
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
    idle=("done", "pass"),
    rationed=("offers", "replies"),
)
