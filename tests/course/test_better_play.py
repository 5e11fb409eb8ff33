"""Reef Friends' lesson "Play better": its habits in play, and its endgames against every reply."""

import pytest

from tentacles_nb.analysis import tournament
from tentacles_nb.course import script
from tentacles_nb.course.catalogue import find
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.lessons.lookahead import key


def endings(finale):
    """Every way that a finale can end, the shortest first."""
    games, seen = [finale], set()
    for game in games:
        if game.is_over:
            yield game
        elif (position := key(game)) not in seen:
            seen.add(position)
            games += after_each_move(game)


def after_each_move(game):
    (player,) = game.to_act
    return (game.play(player, move) for move in game.legal_moves(player))


def wins(game, known):
    """Whether player 0 can make sure of winning alone. Nothing hidden matters in these games."""
    if game.is_over:
        return game.outcome == (0,)
    if (position := key(game)) not in known:
        later = endings(game) if game.view(None).public.finale else after_each_move(game)
        known[position] = (any if 0 in game.to_act else all)(wins(each, known) for each in later)
    return known[position]


def start(name):
    """With little patience, which keeps the search small."""
    exercise = find(f"reef/{name}")
    return exercise.syllabus.position(**{**exercise.position, "patience": 2})


@pytest.mark.parametrize(
    ("name", "advised", "tempting"),
    [
        ("spoil", None, "swap yellow b1 a2"),
        ("last-tentacle", "pass", "offer yellow a2; done"),
        ("overtake", None, "offer green c1; share c2; add 2g; done; offer yellow b2; add 2y; done"),
        ("clock", None, "offer yellow a2; share b2; done"),
        ("count", None, "offer red a1; share a2; done"),
    ],
)
def test_the_advice_wins_and_the_tempting_move_does_not(name, advised, tempting):
    assert wins(script.run(start(name), advised or find(f"reef/{name}").moves), {})
    assert not wins(script.run(start(name), tempting), {})


@pytest.mark.parametrize(
    ("change", "reef", "pays"),
    [
        ({"hoards": 0}, {}, False),
        ({"spoils": 0}, {}, False),
        ({"enough": 13, "opening": 14}, {}, False),
        ({"enough": 25, "opening": 26}, {}, False),
        ({"enough": 13, "opening": 14}, {"cols": 4, "rows": 3}, True),
    ],
)
def test_dropping_a_habit_loses_except_where_the_lesson_says_so(change, reef, pays):
    bots = {"changed": Tactics(**change), "strong": "strong"}
    won = tournament("reef", bots, 600, **reef).result("changed")
    assert won.low > 0.5 if pays else won.high < 0.5
