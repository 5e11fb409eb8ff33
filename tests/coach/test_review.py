from random import Random

import pytest

import tentacles_nb as tn
from support.boards import press, send, shown, tap, targets, words
from tentacles_nb import coach
from tentacles_nb.analysis.advice import Advice
from tentacles_nb.coach import judging
from tentacles_nb.core.protocol import play_all, rewind

AGREED = [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep")]


def reef(spots, *moves):
    game = tn.reef.new_game(1, 3, 2, deal=["1w"] * 3 + spots.split(), finale=False)
    return play_all(game, [(0, move) for move in moves])


def wrong_turn():
    """From b1, a1 and c1 are both rich, and the tentacle goes to a known refuser."""
    looks = "peek green a1 c1", "peek blue a2 c2", "peek yellow b1 b2"
    return reef("9r 2r 9r 2g 2g 2g", *looks, "offer red b1", "share b2", "done")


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


def test_giving_up_is_never_the_better_move():
    game = tn.reef.position(
        ["2b 5r 3r"], tentacles=["blue", "red green"], scores=[0, 30], drifters=0
    )
    game = play_all(game, [(0, "pass"), (1, "call")])
    assert str(judging.rank(game.view(0))[0].move) == "call"
    assert "call" not in [str(each.move) for each in coach.hint(game.view(0))]
    game = play_all(game, [(0, "offer blue a1"), (0, "done")])
    assert "call" not in [str(each.better) for each in coach.review(game, 0).mistakes]


def test_an_idle_swap_in_the_finale_does_not_pass_for_the_better_move():
    game = tn.reef.position(["5r 2g 2b 3r 3r"], tentacles=["red", ""], drifters=0)
    panel = opened(play_all(game, [(0, "offer red a1"), (0, "done")]), 0)
    tap(panel, "retry:1")
    press(panel, "swap b1 c1")
    assert "No offer is richer" in words(panel)
    press(panel, "swap a1 c1")
    assert "Yes!" in words(panel)


def test_a_retry_hides_the_answer_and_accepts_any_move_about_as_good():
    panel = opened(wrong_turn(), 0, ["<b>Ada"])
    moves = [str(lesson.move) for lesson in panel.screen.review.mistakes]
    number = moves.index("share b2") + 1
    assert "Review for &lt;b&gt;Ada" in shown(panel) and "<polyline" in shown(panel)
    panel.click(f"retry:{number}")
    board = panel
    assert "marked" not in shown(board) and "tentacle to a1" not in shown(panel) + shown(board)
    for move, reply in {
        "share b2": "b2 doesn't like red, so the chain would end there. In the end that is about",
        "done": "You collect 2 pearls. Going on could expect 9.0 more.",
        "share a1": "Yes!",
        "share c1": "Yes!",
    }.items():
        press(board, move)
        assert reply in words(board)
    tap(panel, "back")
    assert "You found it" in shown(panel)
    panel.click(f"answer:{number}")
    assert "The coach&#39;s move" in shown(board) and "marked" in shown(board)


def test_bad_luck_is_no_mistake_and_good_luck_no_excuse():
    def lessons(spots):
        review = coach.review(reef(spots, "offer red b1", "share a1"), 0)
        return review.forecasts, [mistake.comparison for mistake in review.mistakes]

    assert lessons("9r 2r 2g 2g 2g 2g") == lessons("2g 2r 9r 2g 2g 2g")


@pytest.mark.parametrize(("true_loss", "found"), [(0, 0), (14, 3)])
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
    assert len(coach.review(game, 0).mistakes) == found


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
    assert {moves[at][1] for at in panel.screen.review.forecasts} <= {"keep", "play kiss"}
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


def test_a_mistake_has_its_position_both_moves_the_loss_and_a_reason():
    game = wrong_turn()
    review = coach.review(game, 0)
    (mistake,) = [each for each in review.mistakes if str(each.move) == "share b2"]
    assert mistake.position == rewind(game, 4) and mistake.view == mistake.position.view(0)
    assert str(mistake.better) in ("share a1", "share c1") and mistake.loss == pytest.approx(
        9, abs=1
    )
    assert mistake.reason.startswith("b2 doesn't like red") and "It was better to" in mistake.reason
    assert repr(mistake).startswith("<Move 5: share b2, ") and "Move 5: share b2" in repr(review)
    assert review.mistakes == opened(game, 0).screen.review.mistakes


@pytest.mark.parametrize("review", [coach.review, coach.review_panel])
def test_a_view_and_a_player_who_is_not_in_the_game_are_refused(review):
    with pytest.raises(tn.SetupError, match="player"):
        review(wrong_turn(), 1)
    with pytest.raises(tn.SetupError, match="takes a game"):
        review(wrong_turn().view(0), 0)


def test_a_review_of_the_largest_reef_draws_before_any_work_and_lists_no_moves(monkeypatch):
    game = tn.reef.new_game(2, 26, 26, deal=["1r", "2g"] * 341)
    game = play_all(game, [(0, "call"), (1, "call")])
    monkeypatch.setattr(tn.reef.View, "legal_moves", None)
    panel = coach.review_panel(game, 0)
    assert "<progress" in shown(panel)
    assert next(panel.screen.review.steps()).call() == ([0, 0, 0], [0])


def test_a_review_is_closed_before_a_move_can_be_undone():
    board = tn.board(wrong_turn().play(0, "pass"))
    press(board, "call")
    tap(board, "review")
    assert "undo" not in targets(board)
    tap(board, "back", "undo")
    assert "Review for" not in words(board) and not board.game.is_over
