"""Each rule of Consentacle, by its id."""

from collections import Counter

import pytest

from support.consentacle_play import pair, turns
from support.engine import moves, refusal
from tentacles_nb import SetupError, consentacle
from tentacles_nb.consentacle.outcome import read_outcome

HAND = "gaze touch kiss release bite"


@pytest.fixture
def game():
    return pair(HAND, HAND)


def with_pool(human="release", alien="release", **options):
    """4 Satisfaction and 1 blue Trust in the pool, and no Trust held."""
    game = pair(f"restrain penetrate {human}", f"kiss touch {alien}", **options)
    return turns(game, "restrain kiss; penetrate touch")


def tokens(game):
    return game.view(None).public.tokens


def test_c1_a_no_ends_it_with_no_outcome():
    game = consentacle.new_game()
    assert (game.to_act, moves(game, "1 yes").to_act) == ((0, 1), (0,))
    assert refusal(game, "1 yes; 1 no").rule == "C1"
    for script in ("0 yes; 1 no", "1 stop"):
        assert (moves(game, script).is_over, moves(game, script).outcome) == (True, None)


def test_c1_stop_at_any_moment_at_no_cost():
    before = moves(turns(with_pool(), "release wink"), "0 play wink")
    game = before.play(0, "stop")
    assert game.is_over
    assert tokens(game) == tokens(before)
    assert game.outcome.total.span == "2-4"


def test_c2_starting_trust(game):
    assert (game.view(0).trust, game.view(0).pool, game.scores) == ((4, 5), (0, 0, 0), (0, 0))


def test_c3_own_deck_of_nineteen():
    game = consentacle.new_game(seed=1)
    assert [len(game.view(player).hand) for player in (0, 1)] == [5, 5]
    assert game.view(0).public.deck_sizes == (14, 14)
    assert game.setup.decks[0] != game.setup.decks[1]
    assert Counter(game.setup.decks[0]) == Counter(game.setup.decks[1])


def test_c4_redraw_draws_first_and_shuffles_after():
    deck = ["release"] * 5 + ["gaze"] * 5 + ["wink"] * 9
    game = moves(consentacle.new_game(deal=(deck, deck)), "yes; yes; 0 redraw")
    assert game.view(0).hand == ("gaze",) * 5
    assert Counter(game.setup.redraws[0]) == {"release": 5, "wink": 9}
    assert game.setup == consentacle.new_game(deal=(deck, deck), seed=0).setup
    assert refusal(game, "0 redraw").rule == refusal(game, "1 keep; 0 redraw").rule == "C4"


def test_c5_open_hands_and_suggestions(game):
    assert game.view(0).hands[1] == tuple(HAND.split())
    game = moves(game, "0 suggest gaze kiss; 0 suggest touch touch; 1 suggest kiss kiss")
    assert game.view(1).public.suggestions == ((0, ("touch", "touch")), (1, ("kiss", "kiss")))
    assert refusal(game, "suggest gaze wink").rule == "C5"
    assert refusal(game, "0 play gaze; 0 suggest gaze gaze").rule == "C5"


@pytest.mark.parametrize(
    ("mode", "signals"),
    [("gestures", "build share create take more"), ("eyes", "me pool you"), ("stare", "")],
)
def test_c6_each_level_has_its_signals(mode, signals):
    game = pair(HAND, HAND, mode)
    assert game.view(0).hands[1] is None
    assert [m.words[0] for m in game.legal_moves(0) if m.kind == "signal"] == signals.split()
    assert refusal(game, "suggest gaze gaze").rule == "C6"
    for signal in signals.split():
        assert refusal(game, f"0 signal {signal}; 0 signal {signal}").rule == "C6"
        assert refusal(game, f"0 play gaze; 0 signal {signal}").rule == "C6"


def test_c7_a_face_down_card_still_shows_in_its_hand(game):
    game = moves(game, "1 play kiss")
    assert game.view(0).hands[1] == tuple(HAND.split())
    assert game.view(0).public.face_up == (None, None)
    assert refusal(game, "1 play gaze").rule == refusal(game, "0 play wink").rule == "C7"
    assert moves(game, "0 play gaze").view(None).public.face_up == ("gaze", "kiss")


def test_c8_a_combo_replaces_both_cards_either_way_round():
    assert tokens(turns(pair("gaze", "gaze"), "gaze gaze")).trust == (9, 10)
    assert tokens(turns(pair("", ""), "wink wink")).trust == (5, 6)
    assert tokens(turns(pair("restrain", "bite"), "restrain bite")).pool == (4, 4, 0)
    assert tokens(turns(pair("bite", "restrain"), "bite restrain")).pool == (4, 5, 0)


def test_c9_withdrawing_cancels_the_turn():
    start = pair(HAND, HAND, "eyes")
    game = moves(start, "0 signal me; play gaze; play kiss; 0 go; 1 withdraw")
    view = game.view(1)
    assert (view.trust, view.hand, view.public.turn) == ((4, 4), start.view(1).hand, 1)
    assert view.public.shown == (("gaze",), ("kiss",))
    assert moves(game, "0 signal you").to_act == (0, 1)
    assert refusal(start, "withdraw").rule == "C9"
    assert refusal(start, "play gaze; play kiss; 0 go; 0 withdraw").rule == "C9"


def test_c9_withdrawing_with_no_trust_is_free():
    game = moves(with_pool(), "play wink; play wink; withdraw")
    assert tokens(game) == tokens(with_pool())


def test_c10_steps_run_in_order_across_both_cards():
    game = turns(pair("kiss penetrate", "wink touch"), "kiss wink; penetrate touch")
    assert tokens(game).pool == (1, 0, 2)


def test_c11_build(game):
    assert tokens(turns(game, "gaze release")).trust == (7, 5)


def test_c12_share(game):
    assert tokens(turns(game, "touch kiss"))[:2] == ((2, 2), (2, 3, 0))


def test_c13_create_needs_a_pair_for_each():
    assert tokens(with_pool()).pool == (0, 1, 4)
    game = turns(pair("kiss lick", "touch stroke"), "kiss touch; lick stroke")
    assert tokens(game).pool == (1, 0, 2)


def test_c14_take():
    assert tokens(turns(with_pool(), "wink release"))[1:] == ((0, 1, 1), (0, 3))


def test_c15_more_costs_a_satisfaction(game):
    assert tokens(turns(game, "bite release")) == tokens(game)
    game = turns(with_pool("release bite"), "release wink; bite release")
    assert (tokens(game).trust, game.scores) == ((0, 10), (2, 1))


def test_c16_as_much_as_you_can_or_less(game):
    assert tokens(turns(pair("restrain", ""), "restrain wink")).pool == (4, 0, 0)
    game = moves(game, "play kiss; play gaze")
    assert tokens(moves(game, "go share=1 take=0; go")).pool == (1, 0, 0)
    for caps in ("0 go share=4", "0 go take=1", "0 go share=-1", "1 go build=1"):
        assert refusal(game, caps).rule == "C16"
    game = turns(with_pool("release bite"), "release wink")
    assert moves(game, "play bite; play wink; go more=0; go").scores == (3, 0)


@pytest.mark.parametrize(
    ("script", "scores"),
    [
        ("go; go; split 3 1; split 3 1", (3, 1)),
        ("go; go; split 1 1; split 1 1", (1, 1)),
        ("go; go; split 4 0; split 0 4", (2, 2)),
        ("go take=1; go; split 1 3; split 0 4", (1, 2)),
        ("go take=1; go take=3", (1, 3)),
        ("go take=0; go", (0, 4)),
    ],
)
def test_c17_dividing(script, scores):
    game = moves(with_pool(), f"play release; play release; {script}")
    assert (game.scores, game.view(0).pool[2]) == (scores, 4 - sum(scores))
    assert game.view(0).public.phase == "play"


def test_c17_limits_and_an_empty_pool(game):
    assert turns(game, "release release").view(0).public.phase == "play"
    game = moves(with_pool(), "play release; play release; go take=1; go")
    assert refusal(game, "split 2 1").rule == refusal(game, "split 1 4").rule == "C17"
    assert moves(game, "0 split 1 3").view(1) == moves(game, "0 split 0 0").view(1)


def test_c18_discard_and_draw(game):
    view = turns(game, "gaze kiss").view(0)
    assert view.hand == ("touch", "kiss", "release", "bite", "wink")
    assert view.public.discards == (("gaze",), ("kiss",))


def test_c19_the_fifteenth_turn_is_the_last():
    game = turns(pair("", ""), ";".join(["wink wink"] * 14))
    assert game.view(0).public.final_turn
    assert moves(game, "play wink; play wink; withdraw").to_act == (0, 1)
    assert turns(game, "wink wink").is_over


def test_c20_the_chart():
    totals = [read_outcome(total, 0).total.band for total in range(26)]
    assert totals == [0] * 2 + [1] * 3 + [2] * 5 + [3] * 6 + [4] * 5 + [5] * 3 + [6] * 2
    leads = [read_outcome(7 + lead, 7).balance for lead in range(-7, 8)]
    assert [mine.band for mine, _ in leads] == [0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 6, 6]
    assert all(mine.band + theirs.band == 6 for mine, theirs in leads)
    assert with_pool().play(0, "stop").outcome.total.span == "0-1"


def test_c21_choosing_and_revealing_extensions():
    with pytest.raises(SetupError, match="up to three"):
        consentacle.new_game(extensions=(["eyes", "hand", "tongue", "enthusiastic-consent"], []))
    with pytest.raises(SetupError, match="'maw' is not one of the human's extensions"):
        consentacle.new_game(extensions=(["maw"], []))
    game = pair(HAND, HAND, extensions=(["hand", "tongue"], []))
    assert tokens(moves(game, "reveal tongue")).trust == (1, 5)
    for script in ("reveal eyes", "reveal tongue; reveal hand", "play gaze; 0 reveal hand"):
        assert refusal(game, script).rule == "C21"


def test_c22_triggers_fire_once_revealed_in_a_combo_too():
    game = pair("touch", "touch", extensions=([], ["tentacle"]))
    assert moves(game, "play touch; play touch").view(0).public.effects[1].share == 4
    game = moves(game, "1 reveal tentacle; play touch; play touch")
    assert [effect.share for effect in game.view(0).public.effects] == [4, 5]
    game = turns(with_pool("gaze", "gaze bite", extensions=([], ["maw"])), "gaze gaze")
    assert turns(moves(game, "1 reveal maw"), "wink bite").scores == (1, 0)


def test_c23_eyes_shows_exactly_three_as_often_as_you_pay():
    game = moves(pair(HAND, HAND, "stare", extensions=(["eyes"], [])), "reveal eyes")
    assert refusal(game, "use eyes gaze kiss").rule == "C23"
    assert refusal(game, "use eyes gaze gaze kiss").rule == "C23"
    game = moves(game, "use eyes kiss gaze bite; use eyes gaze touch bite")
    assert game.view(1).public.shown[0] == ("bite", "gaze", "kiss", "touch")
    assert tokens(game).trust == (1, 5)


def test_c23_play_face_up_and_take_back():
    game = pair(HAND, HAND, "stare", extensions=(["enthusiastic-consent"], ["like-that-again"]))
    game = moves(game, "0 reveal enthusiastic-consent; 1 reveal like-that-again")
    assert refusal(game, "1 use like-that-again kiss").rule == "C23"
    game = moves(game, "0 use enthusiastic-consent gaze")
    assert (game.to_act, game.view(1).public.face_up) == ((1,), ("gaze", None))
    game = moves(game, "play gaze; go; go; 1 use like-that-again wink")
    assert ("gaze" in game.view(1).hand, game.view(0).public.discards[1]) == (True, ("wink",))
    assert refusal(game, "1 use like-that-again kiss").rule == "C23"
    assert moves(game, "play wink; play kiss; withdraw; 1 use like-that-again kiss").to_act


def test_c24_a_desire_is_secret_until_it_pays_once():
    game = turns(pair("gaze " * 3, "gaze " * 3, "eyes", desires=("seen", None)), "gaze gaze")
    game = moves(game, "play gaze; play gaze; withdraw")
    assert (game.scores, game.view(1).desires) == ((0, 0), (None, None))
    game = turns(game, "gaze gaze; gaze gaze")
    assert (game.scores, game.view(1).desires) == ((2, 0), ("seen", None))


def test_c24_counting_kinds():
    game = pair("kiss " * 4, "touch " * 5, desires=("held", "first-contact"))
    game = turns(game, "kiss touch; kiss touch; kiss touch; kiss touch")
    assert (game.scores, turns(game, "wink touch").scores) == ((0, 2), (2, 2))
    game = turns(pair("", "wink " + "gaze " * 9, desires=(None, "in-tune")), "wink wink")
    game = turns(game, ";".join(["wink gaze"] * 8))
    assert (game.scores, turns(game, "wink gaze").scores) == ((0, 0), (0, 2))


def test_c24_end_kinds_see_the_same_tokens_and_skip_a_stop():
    human, alien = "gaze kiss penetrate release", "gaze kiss envelop"
    game = pair(human, alien, size=8, desires=("in-reserve", "balance"))
    game = moves(turns(game, "gaze gaze; kiss kiss; penetrate envelop"), "play wink; play wink")
    assert (moves(game, "0 stop").scores, moves(game, "go; go").scores) == ((2, 2), (3, 2))
    deck = "gaze kiss kiss release"
    game = pair(f"{deck} penetrate", f"{deck} envelop", size=9, desires=("in-reserve", "balance"))
    game = turns(game, "gaze gaze; kiss kiss; kiss kiss; penetrate envelop")
    game = moves(game, "play release; play release; go take=1; go take=1")
    assert game.scores == (3, 5)
