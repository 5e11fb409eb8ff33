"""The exercise widget. It is a single surface, since a lesson has a dozen and must load quickly."""

import re
import textwrap
from typing import Any

from markupsafe import Markup

from tentacles_nb.boards.design import design_for
from tentacles_nb.boards.html import asset, classes, h
from tentacles_nb.boards.surface import Surface
from tentacles_nb.boards.svg import text
from tentacles_nb.core.protocol import Game
from tentacles_nb.course.catalogue import find
from tentacles_nb.course.model import Exercise
from tentacles_nb.course.panel import script
from tentacles_nb.course.sitting import HINTS, Sitting

KINDS = {
    "move": "Make the move",
    "target": "Reach the target",
    "predict": "Predict, then watch",
    "spot": "Spot the illegal move",
}


class Lesson(Surface):
    """A surface with a game's art, on which `heading` saves and shows stars."""

    _esm = f"{asset('tentacles_nb.boards', 'surface.js')}{{{script('stars.js')}}}"

    def __init__(self, game: str) -> None:
        design = design_for(game)
        css = design.css + asset(__package__, "exercise.css")
        super().__init__(self.click, css=css, sprite=design.sprite)

    def click(self, target: str) -> None:
        raise NotImplementedError

    def picture(self) -> str | None:
        return None

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = {"image/svg+xml": picture} if (picture := self.picture()) else {}
        return {**data, "text/plain": repr(self), **still}, metadata


def heading(label: str, id: str, earned: int, aside: str = "") -> Markup:
    stars = h("tn-stars", for_=id, earned=earned)
    return h("div", h("b", label), h("span", aside), stars, cls="tn-heading")


def button(target: str, label: str, primary: bool = False) -> Markup:
    return h("button", label, cls=classes("tn-button lit", primary=primary), data_click=target)


def captioned(exercise: Exercise, picture: str) -> str:
    """A board's picture under its task, for a static viewer."""
    size = re.search(r'viewBox="0 0 (\d+) (\d+)"', picture)
    assert size
    inner, height = map(int, size.groups())
    width = max(inner, 560)
    words = [exercise.task, *(f"○ {choice.text}" for choice in exercise.choices)]
    lines = [line for part in words for line in textwrap.wrap(part, width // 8)]
    top = 20 * len(lines) + 16
    sized = re.sub(r' style="[^"]*"', f' y="{top}" height="{height}"', picture, count=1)
    return str(
        h(
            "svg",
            h("title", exercise.title),
            h("rect", width=width, height=top, rx=8, fill="#edf6f7"),
            [text(line, 10, 23 + 20 * n, 15, fill="#1d1b2b") for n, line in enumerate(lines)],
            Markup(sized),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {top + height}",
            width=width,
            role="img",
            font_family="system-ui, sans-serif",
            style="max-width:100%;height:auto",
        )
    )


class ExerciseBoard(Lesson):
    """A board that judges tries at its `exercise`. Its `game` is the try so far."""

    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise.game)
        self.exercise, self.sitting = exercise, Sitting(exercise)
        self._draw()

    @property
    def game(self) -> Game:
        return self.sitting.match.game

    def click(self, target: str) -> None:
        self.sitting.click(target)
        self._draw(self.sitting.hint_texts()[-1] if target == "hint" else "")

    def _draw(self, announce: str = "") -> None:
        exercise, sitting = self.exercise, self.sitting
        aside = f"Moves: {exercise.count(self.game)} (par {exercise.par})"
        top = heading(
            KINDS[exercise.kind], exercise.id, sitting.stars, aside * (exercise.kind == "target")
        )
        question, help = sitting.question(), self._help()
        cls = "tn-exercise"
        frames = [
            frame._replace(
                html=h("div", top, question, h("div", frame.html), help, cls=cls, id=exercise.id)
            )
            for frame in sitting.frames()
        ]
        self.show(frames, announce=announce or sitting.spoken(), stamp=sitting.screen.stamp)

    def _help(self) -> Markup:
        sitting = self.sitting
        solved = bool(sitting.stars)
        hint = "Another hint" if sitting.hints else "Hint"
        buttons = [
            button("again", "Start again"),
            not solved and sitting.hints < HINTS and button("hint", hint),
            not solved and h("button", "Show the solution", cls="tn-link", data_click="solution"),
        ]
        hints = [] if solved else [h("li", words) for words in sitting.hint_texts()]
        return h("div", h("div", buttons, cls="tn-row"), hints and h("ol", hints), cls="tn-help")

    def picture(self) -> str:
        screen = self.sitting.screen
        return captioned(self.exercise, screen.design.picture(screen.view, screen.look))

    def __repr__(self) -> str:
        return repr(self.exercise)


def exercise(id: str) -> ExerciseBoard:
    """A live board for the exercise with this id, such as "reef/make-an-offer"."""
    return ExerciseBoard(find(id))
