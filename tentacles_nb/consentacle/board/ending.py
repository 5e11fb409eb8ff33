"""The end of a game: its readings, and something to talk over. Nobody wins."""

import math
from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb.consentacle.board import art
from tentacles_nb.consentacle.cards import ROLES
from tentacles_nb.consentacle.outcome import TOTALS, Reading
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.words import counted
from tentacles_nb.screens.html import classes, h
from tentacles_nb.screens.svg import use

MOST_STARS = 40
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
UNEVEN = 3  # A difference from which the readings say that one gave more.


def ending(view: View, names: Sequence[str]) -> Markup:
    outcome, total = view.outcome, sum(view.scores)
    if outcome is None:
        words = h("p", "It takes two yeses, and no is always a fine answer.")
        return h("div", _sky(0), h("h3", "Not this time"), words, cls="cs-ending")
    asked = h("small", "Nobody wins or loses. To talk over:"), h("p", _question(view))
    talk, why = h("div", asked, cls="cs-talk"), _why(view, names)
    together, readings = f"{total} Satisfaction together", _readings(view, names, outcome.balance)
    if view.public.ended_by == "stop":  # That choice comes first, and is placed on no scale.
        so_far = [h("small", f"{together} so far: {outcome.total.title}"), readings]
        choice = [h("h3", "A good place to stop"), h("p", why)]
        parts = [*choice, *(so_far if view.public.played else ()), talk]
    else:
        bands = [h("span", r.span, cls=classes(here=r is outcome.total)) for r in TOTALS]
        parts = [
            h("div", h("small", together), h("h3", outcome.total.title), cls="tn-headline"),
            h("p", outcome.total.text),
            h("div", bands, cls="cs-bands", aria_hidden="true"),
            readings,
            talk,
            h("small", why),
        ]
    return h("div", _sky(total), parts, cls="cs-ending")


def _readings(view: View, names: Sequence[str], balance: Sequence[Reading]) -> Markup:
    each = [
        h(
            "div",
            h("small", f"{name} holds {score}"),
            h("b", reading.title),
            h("p", reading.text),
            cls=role,
        )
        for name, role, score, reading in zip(names, ROLES, view.scores, balance, strict=True)
    ]
    return h("div", each, cls="cs-readings")


def _sky(total: int) -> Markup:
    """A star for each Satisfaction, between the two colours of Trust."""
    count, stars = min(total, MOST_STARS), []
    for n in range(count):
        reach, size = math.sqrt(n / max(count, 8)), 26 - 16 * (n / max(count, 3)) ** 0.5
        x, y = (
            150 + 112 * reach * math.cos(n * GOLDEN_ANGLE),
            32 + 26 * reach * math.sin(n * GOLDEN_ANGLE),
        )
        stars.append(use(art.SATISFACTION, round(x - size / 2), round(y - size / 2), round(size)))
    apart = 136 if total else 20
    trust = [use(art.TRUST[p], 139 + side * apart, 21, 22) for p, side in enumerate((-1, 1))]
    return h("svg", trust, stars, viewBox="0 0 300 64", aria_hidden="true")


def _why(view: View, names: Sequence[str]) -> str:
    if view.public.ended_by == "cards":
        return f"The decks ran out, after {counted(len(view.public.played), 'turn')}."
    stop = view.log_since(view.log_size - 2)[0]
    return f"{view.tell(stop, names)} That is a whole game."


def _question(view: View) -> str:
    """One that fits this game. It never asks anybody to account for a no."""
    public = view.public
    combos = Counter(
        c.name for pair in public.played if (c := view.cards.combo(*pair)) and not c.oops
    )
    if public.ended_by == "stop":
        return "What would each of you like to do now?"
    if abs(view.scores[0] - view.scores[1]) >= UNEVEN:
        return "One of you gave more than the other. Was that what you both wanted?"
    if any(event.kind == "withdraw" for event in view.log):
        return "What made it easy to say no tonight, and easy to hear it?"
    if combos and (often := combos.most_common(1)[0])[1] > 1:
        return "You found {} {} times. How did you know what your partner had in mind?".format(
            *often
        )
    return "When did you feel most understood? What had your partner done?"
