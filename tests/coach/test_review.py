from random import Random

import pytest

import tentacles_nb as tn
from support.boards import press, send, shown, tap
from tentacles_nb import coach
from tentacles_nb.analysis.advice import Advice
from tentacles_nb.coach import judging
from tentacles_nb.coach.mistakes import Review
from tentacles_nb.core.protocol import play_all

AGREED = [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep")]


def reef(spots, *moves):
    game = tn.reef.new_game(1, 3, 2, deal=["1w"] * 3 + spots.split(), finale=False)
    return play_all(game, [(0, move) for move in moves])


def wrong_turn():
    """From b1, a1 and c1 are both rich, and the tentacle goes to a known refuser."""
    looks = "peek green a1 c1", "peek blue a2 c2", "peek yellow b1 b2"
    return reef("9r 2r 9r 2g 2g 2g", *looks, "offer red b1", "share b2", "done")


def reviewed(game, player=0):
    review = Review(game, player)
    parts = list(review.steps())
    assert parts == sorted(parts) and all(0 < part <= 1 for part in parts)
    return review


def opened(*arguments):
    panel = coach.review_panel(*arguments)
    send(panel, open=True)
    return panel


def played(game, bots):
    players = [tn.bots.make(game.name, bot, seed=0) for bot in bots]
    while game.to_act:
        player = game.to_act[0]
        game = game.play(player, players[player].choose(game.view(player)))
    return game


def test_a_retry_hides_the_answer_and_accepts_any_move_about_as_good():
    panel = opened(wrong_turn(), 0, ["<b>Ada"])
    moves = [str(lesson.decision.move) for lesson in panel.screen.review.mistakes]
    number = moves.index("share b2") + 1
    assert "Review for &lt;b&gt;Ada" in shown(panel) and "<polyline" in shown(panel)
    panel.click(f"retry:{number}")
    board = panel
    assert "marked" not in shown(board) and "tentacle to a1" not in shown(panel) + shown(board)
    for move, reply in (("share b2", "Try again"), ("share a1", "Yes!"), ("share c1", "Yes!")):
        press(board, move)
        assert reply in shown(board)
    tap(panel, "back")
    assert "You found it" in shown(panel)
    panel.click(f"answer:{number}")
    assert "The coach&#39;s move" in shown(board) and "marked" in shown(board)


def test_bad_luck_is_no_mistake_and_good_luck_no_excuse():
    def lessons(spots):
        review = reviewed(reef(spots, "offer red b1", "share a1"))
        found = [(lesson.decision.move, lesson.comparison) for lesson in review.mistakes]
        return review.forecasts, found

    assert lessons("9r 2r 2g 2g 2g 2g") == lessons("2g 2r 9r 2g 2g 2g")


@pytest.mark.parametrize(("true_loss", "found"), [(0, 0), (12, 3)])
def test_noise_alone_makes_no_lesson(monkeypatch, true_loss, found):
    """With many moves and a noisy judge, some always look bad at first sight."""

    def noisy(view, seed, effort=1, include=(), only=False):
        rng, error = Random(f"{seed} {view.moves_made}"), 2 / effort**0.5
        other = view.legal_moves()[-1]
        gap = true_loss + rng.gauss(0, error)
        values = {**dict.fromkeys(include, 0), other: gap}
        ranked = sorted(values, key=values.get, reverse=True)
        return [Advice(move, values[move], error * (move != ranked[0]), "") for move in ranked]

    monkeypatch.setattr(judging, "rank", noisy)
    game = tn.reef.new_game(seed=0, patience=None)
    game = play_all(game, [(turn % 2, "pass") for turn in range(400)])
    assert len(reviewed(game).mistakes) == found


@pytest.mark.parametrize(
    "moves",
    [
        [(0, "no")],
        [(0, "yes"), (1, "yes"), (0, "stop")],
        [*AGREED, (0, "play kiss"), (1, "play kiss"), (0, "withdraw"), (0, "play bite")],
        [*AGREED, (0, "play kiss"), (1, "play kiss"), (0, "go share=0"), (1, "go"), (0, "stop")],
    ],
)
def test_no_withdrawing_lowering_and_stopping_are_never_judged(moves):
    deck = ["kiss", "bite", "envelop", "release", "gaze", "gaze", "touch"]
    game = play_all(tn.consentacle.new_game(deal=[deck, deck]), moves)
    panel = opened(game, 0)
    assert {str(decision.move) for decision in panel.screen.review.decisions} <= {
        "keep",
        "play kiss",
    }
    assert "data-reviewed" in shown(panel)


def test_a_careless_partner_learns_something_and_may_stop_in_a_retry():
    game = played(tn.consentacle.new_game("gestures", seed=3), ["greedy", "random"])
    panel = opened(game, 1)
    lessons = panel.screen.review.mistakes
    assert len(lessons) == 3 and all(lesson.comparison.is_costly for lesson in lessons)
    assert panel.screen.review.standings[-1] == sum(game.scores)
    panel.click("retry:1")
    press(panel, "stop")
    assert "Stopping is always" in shown(panel)
    press(panel, lessons[0].comparison.best.move)
    assert "Yes!" in shown(panel)


def test_a_player_who_is_not_in_the_game_is_refused():
    with pytest.raises(tn.SetupError, match="player"):
        coach.review_panel(wrong_turn(), 1)
