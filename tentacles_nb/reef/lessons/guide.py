"""When each rule of Reef Friends first matters."""

from collections.abc import Iterator, Sequence

from tentacles_nb.course.syllabus import Guide, Tip
from tentacles_nb.reef import View
from tentacles_nb.reef.spec import SPEC

GOOD_HAUL = 15


def at_stake(view: View) -> Iterator[str]:
    public, offer, kinds = view.public, view.public.offer, {event.kind for event in view.log}
    yield from ("R2", "R1", "R3")
    yield from (event.rule for event in view.log)
    now = {
        "R4": bool(public.used),
        "R8": "offer" in kinds,
        "R9": bool(offer and offer.chain),
        "R11": bool(offer and any(critter.likes(offer.colour) for critter in view.hand)),
        "R12": any(critter.wild for critter in (*view.hand, *view.known.values())),
        "R13": bool(offer) and public.turn == view.player,
        "R15": "done" in kinds,
        "R16": not offer and not public.finale and any(public.faces),
        "R17": len(public.holders) < view.players,
        "R18": not view.hand,
        "R22": 2 * public.quiet >= (public.options.patience or 0) * len(public.holders) > 0,
        "R23": view.is_over,
    }
    yield from (rule for rule, matters in now.items() if matters)


def stars(view: View) -> int:
    pearls = view.scores[0]
    return (pearls > 0) * (1 + (pearls >= GOOD_HAUL) + (0 in (view.outcome or ())))


def tips(view: View, names: Sequence[str]) -> Iterator[Tip]:
    return (Tip(id, id, f"{SPEC.rules[id].title}.") for id in at_stake(view))


GUIDE = Guide(tips, stars)
