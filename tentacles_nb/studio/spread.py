"""The spread of scores with a set of cards, beside that with the house cards on the same deals."""

import time
from collections.abc import Callable
from functools import cache

import numpy as np
from markupsafe import Markup

from tentacles_nb import analysis, games
from tentacles_nb.analysis.engines import fast_of
from tentacles_nb.analysis.estimates import Estimate, mean
from tentacles_nb.analysis.plots import histogram
from tentacles_nb.core.protocol import Cards
from tentacles_nb.screens.html import h, join
from tentacles_nb.studio.parts import Trial, studio_of

FEWEST_GAMES, MOST_GAMES = 50, 1600
SECONDS = 0.4


@cache
def strong_bot(game: str) -> str:
    """The best of the ladder that plays whole games in a kernel. Search is too slow to wait for."""
    spec = games.get(game)
    quick = (b for b in reversed(list(spec.ladder)) if b != "search")
    return next(bot for bot in quick if fast_of(spec.name).compiled([bot] * 2, {}))


def compare(cards: Cards, trial: Trial) -> Markup:
    spec = games.get(cards.game)
    studio, bot = studio_of(spec.name), trial.bot or strong_bot(spec.name)
    fitted = studio.form.fitted(cards, trial.players)
    plan = studio.trial_plan(cards, bot)
    sides = {"a": {**plan.house, "cards": spec.house_cards()}, "b": {**plan.own, "cards": cards}}

    def play(count: int) -> analysis.Comparison:
        options = {**trial.options, **fitted, **sides, "progress": False}
        return analysis.compare(spec.name, [plan.bot] * trial.players, count, **options)  # type: ignore[arg-type]

    both = play(_affordable(play))
    # A rival's pearls are counted for each player, and the partners' Satisfaction together.
    runs = {"Your cards": both.b, "House cards": both.a}
    scores = {
        label: run.totals()[:, None] if spec.cooperative else run.scores
        for label, run in runs.items()
    }
    own, house = (found.mean(axis=1) for found in scores.values())
    same = np.array_equal(both.a.scores, both.b.scores)
    verdict = _verdict(None if same else mean(own - house), studio.measure)
    rows = [
        h(
            "tr",
            h("th", label, scope="row"),
            h("td", f"{mean(found.mean(axis=1)):.1f}"),
            h("td", "{} to {}".format(*np.percentile(found, [10, 90], method="nearest"))),
        )
        for label, found in scores.items()
    ]
    heads = [h("th", words, scope="col") for words in ("Set", "Average", "Middle 80% of scores")]
    notes = [
        f"The {bot} bot plays the same {len(own):,} deals with each set; ± is a 95% interval.",
        f"The deck is small, so it is played {' by '.join(map(str, fitted.values()))}."
        * bool(fitted),
        plan.note,
    ]
    return join(
        histogram(scores, verdict, studio.measure).html(),
        h("table", h("thead", h("tr", heads)), h("tbody", rows)),
        h("p", " ".join(filter(None, notes)), cls="tn-muted"),
    )


def _affordable(play: Callable[[int], object]) -> int:
    """How many games fit in a moment. The counts double, so that the figures seldom jump."""
    play(1)  # It may compile.
    count, began = FEWEST_GAMES, time.perf_counter()
    play(count)
    spent = time.perf_counter() - began
    while count < MOST_GAMES and spent * count / FEWEST_GAMES < SECONDS:
        count *= 2
    return count


def _verdict(change: Estimate | None, measure: str) -> str:
    if change is None:
        return "The same scores as the house cards. Change a number, and watch."
    if change.low <= 0 <= change.high:
        return "No clear change in the average."
    size = f"{change:.1f}".lstrip("-")
    return f"{size} {'more' if change > 0 else 'less'} than the house cards, in {measure}."
