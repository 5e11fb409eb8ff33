"""When each rule of Consentacle first matters."""

from collections.abc import Iterator, Sequence

from tentacles_nb.consentacle import View
from tentacles_nb.consentacle.spec import SPEC
from tentacles_nb.course.syllabus import Guide, Tip

_ASKED = {
    "consent": ("C1",),
    "redraw": ("C2", "C3", "C4"),
    "play": ("C7", "C5"),
    "confirm": ("C9",),
    "split": ("C17",),
    "over": (),
}


def at_stake(view: View) -> Iterator[str]:
    public = view.public
    yield from (event.rule for event in view.log if event.kind != "deal")
    yield from _ASKED[public.phase]
    if public.effects:
        if len({step for effect in public.effects for step in effect.steps()}) > 1:
            yield "C10"
        if set(public.effects[0].steps()) - {"build"}:
            yield "C16"
    if view.outcome:
        yield "C20"


def stars(view: View) -> int:
    """Any game that was begun is a whole one, however it went and wherever it was stopped."""
    return 3 if view.outcome else 0


def tips(view: View, names: Sequence[str]) -> Iterator[Tip]:
    return (Tip(id, id, f"{SPEC.rules[id].title}.") for id in at_stake(view))


GUIDE = Guide(tips, stars)
