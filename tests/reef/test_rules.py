"""Each rule of Reef Friends, by its id."""

import pytest

from support.engine import moves, refusal
from support.reef_play import small_reef
from tentacles_nb import SetupError, reef

GRID = "3r 2r 5g / 1rb 2b 1w / 2y 5r 3g"
SPEND_ALL = "offer red c1; done; offer green a1; done; offer blue b1; done; offer yellow a2; done"


@pytest.fixture
def game():
    return small_reef(GRID, drifters="5y 5b")


def known(game, player):
    return {spot: str(critter) for spot, critter in game.view(player).known.items()}


def hand(game, player):
    return [str(critter) for critter in game.view(player).hand]


def test_r1_one_to_six_players_with_four_tentacles():
    for players in range(1, 7):
        held = reef.new_game(players).view(None).public.tentacles
        assert held == (("red", "green", "blue", "yellow"),) * players
    for players in (0, 7):
        with pytest.raises(SetupError, match=f"players must be .* 1 to 6, not {players}"):
            reef.new_game(players)


def test_r2_hands_then_reef_then_drifters(game):
    assert (hand(game, 0), hand(game, 1)) == (["2r", "2g", "1w"], ["2b", "2y", "3y"])
    assert known(game, 0) == {}
    assert reef.new_game().view(0).public.drifters == 72 - 6 - 24
    assert reef.new_game(cols=26, rows=2).view(0).public.grid.spots[-1] == "z2"
    with pytest.raises(SetupError, match="need 87 critters, and the deck has 72"):
        reef.new_game(cols=9, rows=9)
    with pytest.raises(SetupError, match="cols must be a whole number from 1 to 26"):
        reef.new_game(cols=27, rows=1)


def test_r3_each_tentacle_acts_once(game):
    assert game.to_act == (0,)
    assert refusal(game, "1 pass").rule == "R3"
    assert refusal(game, "peek red a1 b1; offer red a1").rule == "R3"
    assert refusal(game, "swap a1 b1").rule == "R3"
    assert moves(game, "peek red a1 b1; pass; pass; offer red a1").view(0).public.offer


def test_r4_a_turn_ends_with_its_last_tentacle_or_a_pass(game):
    three = moves(game, "swap red a1 b1; swap blue a1 b1; swap green a1 b1")
    assert three.to_act == (0,)
    assert moves(three, "swap yellow a1 b1").to_act == moves(game, "pass").to_act == (1,)
    for move in ("pass", "call", "peek blue b1 b2", "offer blue b2"):
        assert refusal(game, f"offer red a1; {move}").rule == "R4"


def test_r4_an_offer_leaves_the_other_tentacles_their_action(game):
    game = moves(game, "swap red a1 b1; offer green a3; done; swap blue a1 b1")
    assert game.to_act == (0,)
    assert moves(game, "offer yellow b3; done").to_act == (1,)


def test_r5_a_peek_is_private(game):
    game = moves(game, "peek red a1 b2")
    assert known(game, 0) == {"a1": "3r", "b2": "2b"}
    assert known(game, 1) == known(game, None) == {}
    for spots in ("a1 a1", "a1", "a1 d1"):
        assert refusal(game, f"peek blue {spots}").rule == "R5"


def test_r5_the_last_face_down_critter_can_be_peeked_alone():
    game = moves(small_reef("3r 2g"), "offer blue a1; done; peek red b1")
    assert known(game, 0)["b1"] == "2g"


def test_r6_trade(game):
    game = moves(game, "peek red c1 a1; pass; trade red 3y c1")
    assert hand(game, 1) == ["2b", "2y", "5g"]
    assert (known(game, 0), known(game, 1)) == ({"a1": "3r"}, {"c1": "3y"})
    assert refusal(game, "trade blue 3y a1").rule == "R6"


def test_r6_face_up_critters_need_the_switch():
    script = "offer blue a1; done; trade red 2g a1"
    assert refusal(small_reef(GRID), script).rule == "R6"
    game = moves(small_reef(GRID, trade_face_up=True), script)
    assert "3r" in hand(game, 0)
    assert (known(game, 0), known(game, 1)) == ({"a1": "2g"}, {})


def test_r7_knowledge_follows_a_swap(game):
    game = moves(game, "peek red a1 b1; pass; swap red a1 c3")
    assert known(game, 0) == {"c3": "3r", "b1": "2r"}
    assert refusal(game, "swap blue a1 a1").rule == "R7"
    assert refusal(small_reef(GRID), "offer red a1; done; swap blue a1 b1").rule == "R7"


def test_r8_an_offer_turns_a_critter_up(game):
    game = moves(game, "offer red a1")
    assert known(game, None) == {"a1": "3r"}
    assert game.view(1).public.offer.chain == ("a1",)


def test_r9_a_chain_goes_on_from_its_last_critter(game):
    game = moves(game, "offer red a1; share b1")
    error = refusal(game, "share a3")
    assert error.rule == "R9"
    assert error.reason == "a3 doesn't share an edge with b1, the last critter in the chain."
    for spot in ("a2", "c2", "a1", "b1"):
        assert refusal(game, f"share {spot}").rule == "R9"
    assert refusal(small_reef(GRID), "offer blue a2; done; offer red a1; share a2").rule == "R9"


def test_r10_a_refusal_ends_the_chain_but_not_its_pearls(game):
    game = moves(game, "offer red a1; share b1; share c1")
    assert refusal(game, "share b2").rule == "R10"
    assert moves(game, "done").scores == (5, 0)


def test_r11_add_even_after_the_first_critter_refused(game):
    game = moves(game, "offer red c1")
    assert refusal(game, "add 2g").rule == refusal(game, "add 5r").rule == "R11"
    game = moves(game, "add 2r; done")
    assert (game.scores, hand(game, 0)) == ((2, 0), ["2g", "1w"])


def test_r12_wild_critters_score_in_the_reef_only(game):
    assert moves(game, "offer yellow c2; done").scores == (1, 0)
    assert refusal(game, "offer red a1; add 1w").rule == "R12"
    assert moves(small_reef(GRID, wild_from_hand=True), "offer red a1; add 1w; done").scores[0] == 4


def test_r13_an_offer_never_closes_by_itself(game):
    game = moves(game, "offer yellow a1")
    assert [str(move) for move in game.legal_moves(0)] == ["done"]
    assert refusal(game, "done; done").rule == "R13"


def test_r14_refill_in_reading_order_until_the_drifters_run_out(game):
    game = moves(game, "offer red a2; share a1; share b1; done")
    assert known(game, 0) == {}
    assert game.view(0).public.empty == ("a2",)
    assert known(moves(game, "peek blue a1 b1"), 0) == {"a1": "5y", "b1": "5b"}


def test_r15_an_offered_tentacle_is_gone(game):
    game = moves(game, "offer yellow a1; done")
    assert game.to_act == (0,)
    assert refusal(game, "pass; pass; peek yellow b1 b2").rule == "R15"


def test_r16_face_up_stays_face_up(game):
    game = moves(game, "offer yellow a1; done; swap red a1 c3")
    assert known(game, None) == {"c3": "3r"}
    assert refusal(game, "peek blue c3 a1").rule == "R16"


def test_r17_a_player_without_tentacles_is_skipped_and_can_win():
    game = small_reef(GRID, hands=["2r 2g 1w"] * 3)
    game = moves(game, SPEND_ALL.replace("red c1", "red b3") + "; pass; pass")
    assert game.to_act == (1,)
    assert refusal(game, "0 pass").rule == "R17"
    assert moves(game, "call; call").outcome == (0,)


def test_r18_an_empty_hand():
    game = small_reef(GRID, hands=["2r 2r 2r", "2b 2b 2b"])
    game = moves(game, "offer red a1; add 2r; add 2r; add 2r")
    assert refusal(game, "add 2r").rule == refusal(game, "done; trade blue 2r b1").rule == "R18"


def test_r19_the_finale(game):
    game = moves(game, SPEND_ALL)
    assert game.to_act == (1,)
    assert len(known(game, None)) == 9
    game = moves(game, "swap a1 b1; swap a1 b1; trade 2b a1; offer red b3; done")
    assert (known(game, None)["a1"], known(game, None)["b3"]) == ("2b", "5y")
    for move in ("swap blue a1 b1", "trade blue 2y a1", "peek blue a1 b1"):
        assert refusal(game, move).rule == "R19"
    assert refusal(game, "call").rule == "R21"
    assert moves(game, "pass").is_over


def test_r19_a_solo_game_is_all_finale_unless_it_is_switched_off():
    assert len(reef.new_game(1).view(None).known) == 24
    game = moves(small_reef(GRID, finale=False), SPEND_ALL + "; peek red b2 c3; pass")
    assert game.to_act == (1,)
    assert len(known(game, None)) == 4


def test_r20_no_tentacles_or_no_critters(game):
    assert moves(game, f"{SPEND_ALL}; {SPEND_ALL}").view(0).public.ended_by == "R20"
    game = moves(small_reef("3r 2r"), "offer red a1; share b1; done")
    assert (game.is_over, game.to_act, game.legal_moves(0)) == (True, (), ())
    assert refusal(game, "0 pass").rule == "R20"
    assert not moves(small_reef("3r", drifters="2r"), "offer red a1; done").is_over


@pytest.mark.parametrize(
    ("script", "over"),
    [
        ("call; call", True),
        ("call; peek red a1 b1; call", True),
        ("call; pass; call", False),
        ("call; offer red a1; done; call", False),
        ("call; offer red a1; done; call; call", True),
    ],
)
def test_r21_calls_in_a_row(game, script, over):
    assert moves(game, script).is_over == over


def test_r22_patience(game):
    assert not moves(game, "pass;" * 23).is_over
    assert moves(game, "pass;" * 24).view(0).public.ended_by == "R22"
    assert not moves(game, "pass;" * 22 + "offer red a1; done;" + "pass;" * 24).is_over
    assert not moves(small_reef(GRID, patience=None), "pass;" * 100).is_over


def test_r23_most_pearls_or_a_shared_win(game):
    assert game.outcome is None
    assert moves(game, "call; call").outcome == (0, 1)
    assert moves(game, "pass; offer red a1; done; call; call").outcome == (1,)
