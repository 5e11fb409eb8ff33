"""The end screen: who won, why the game ended, and how the pearls came."""

from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb.boards.scores import line_sample, score_chart
from tentacles_nb.reef import telling
from tentacles_nb.reef.board import art
from tentacles_nb.reef.board.clicks import ACTIONS
from tentacles_nb.reef.referee import RULE_OF
from tentacles_nb.reef.view import View
from tentacles_nb.screens.html import h, join


def scores_by_turn(view: View) -> list[list[int]]:
    """Everyone's pearls at the start, and after each turn."""
    moves = [event for event in view.log if event.kind in RULE_OF]
    turns = [list(view.scores)]
    for event in moves:
        turns[0][event.player or 0] -= event.pearls
    mover: int | None = None
    used: set[str | None] = set()
    for event in moves:
        colours = {event.colour} - {None} if event.kind in ACTIONS else set()
        if event.player != mover or colours & used:
            turns.append(list(turns[-1]))
            used = set()
        turns[-1][event.player or 0] += event.pearls
        mover, used = None if event.kind in ("pass", "call") else event.player, used | colours
    return turns


def ending(view: View, names: Sequence[str]) -> Markup:
    turns, offers = scores_by_turn(view), [event for event in view.log if event.kind == "done"]
    charted = len(turns) > 2

    def line(player: int) -> Markup:
        gains = [str(event.pearls) for event in offers if event.player == player]
        sums = [f"{turns[0][player]} to start"] * bool(turns[0][player]) + gains
        return h(
            "li",
            charted and line_sample(player, art.OCTOPUS_PAINT[player]),
            h("span", h("b", names[player]), " ", h("small", " + ".join(sums) or "no offer")),
            h("b", view.scores[player], cls="rf-score"),
        )

    ranked = sorted(range(view.players), key=lambda player: -view.scores[player])
    return join(
        h("div", [art.octopus(player) for player in view.outcome or ()], cls="rf-winners"),
        h("div", f"{telling.result(view.public, names)}!", cls="tn-headline"),
        h("div", f"{telling.ending(view.public)}."),
        h("ol", map(line, ranked), cls="rf-ranks"),
        charted and score_chart(turns, names, art.OCTOPUS_PAINT),
    )
