"""The spread of scores with a set of cards, beside that with the house cards."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from tentacles_nb import analysis, games
from tentacles_nb.analysis.estimates import Estimate, mean
from tentacles_nb.analysis.plots import histogram
from tentacles_nb.boards.html import h, join
from tentacles_nb.core.protocol import Cards
from tentacles_nb.studio.parts import Trial

GAMES = 2000


class Spread(NamedTuple):
    scores: NDArray[np.int32]
    average: Estimate


@lru_cache(maxsize=16)
def spread(cards: Cards, bots: tuple[str, ...], options: tuple[tuple[str, Any], ...]) -> Spread:
    run = analysis.simulate(cards.game, bots, GAMES, progress=False, cards=cards, **dict(options))
    if games.get(cards.game).cooperative:
        return Spread(run.scores.sum(axis=1), run.total())
    return Spread(run.scores.ravel(), mean(run.scores.mean(axis=1)))


def compare(cards: Cards, trial: Trial) -> Markup:
    spec = games.get(cards.game)
    game, fitted = spec.studio, spec.studio.form.fitted(cards, len(trial.bots))
    note = f"The deck is small, so it is played {' by '.join(map(str, fitted.values()))}."
    options = tuple({**trial.options, **fitted}.items())
    house, own = (spread(each, trial.bots, options) for each in (spec.house_cards(), cards))
    sets = {"Your cards": own, "House cards": house}
    scores = {label: found.scores for label, found in sets.items()}
    rows = [
        h(
            "tr",
            h("th", label, scope="row"),
            h("td", f"{found.average:.1f}"),
            h("td", "{} to {}".format(*np.percentile(found.scores, [10, 90], method="nearest"))),
        )
        for label, found in sets.items()
    ]
    heads = [h("th", words, scope="col") for words in ("Set", "Average", "Middle 80% of scores")]
    return join(
        histogram(scores, _verdict(own.average, house.average, game.measure), game.measure).html(),
        h("table", h("thead", h("tr", heads)), h("tbody", rows)),
        h(
            "p",
            f"{GAMES:,} games with each set; ± is a 95% interval. {note if fitted else ''}",
            cls="tn-muted",
        ),
    )


def _verdict(own: Estimate, house: Estimate, measure: str) -> str:
    if own == house:
        return "The same scores as the house cards. Change a number, and watch."
    gap = own.value - house.value
    if abs(gap) <= float(np.hypot(own.margin, house.margin)):
        return "No clear change in the average."
    return f"{abs(gap):.1f} {'more' if gap > 0 else 'less'} than the house cards, in {measure}."
