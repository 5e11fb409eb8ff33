"""H1 to H4 on the readable engine, and for the bots and the coach."""

import pytest

import tentacles_nb as tn
from support.reef_play import after, cards
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.reef.bots import Tactics
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.finale import arrange

CORNERS = ["5r 2g", "2b 3r"]


@pytest.mark.parametrize("size", [0, 8])
def test_h1_deals_that_many_and_then_the_reef(size):
    game = tn.reef.new_game(seed=1, hand_size=size)
    assert game.view(1).hand == game.setup.deal[size : 2 * size]
    assert game.view(0).public.drifters == 72 - 24 - 2 * size
    assert after(game, "peek red a1 b1").view(0).known["a1"] == game.setup.deal[2 * size]
    assert tn.reef.position("? ?", hand_size=size).view(0).public.hand_sizes == (0, size)


def test_h2_lets_a_chain_turn_a_corner_but_not_jump():
    with pytest.raises(tn.IllegalMove, match="share an edge"):
        after(tn.reef.position(CORNERS), "offer red a1", "share b2")
    game = after(tn.reef.position(["5r 2g 2r", "2b 3r ?"], diagonals=True), "offer red a1")
    with pytest.raises(tn.IllegalMove, match="c1 doesn't touch a1"):
        after(game, "share c1")
    assert after(game, "share b2", "share c1", "done").scores == (10, 0)


def test_h3_goes_once_to_the_first_offer_that_scores_a_critter():
    game = tn.reef.position(CORNERS, "2y", opening_bonus=6, head_start=[1, 2])
    game = after(game, "offer green a1", "done")
    assert (game.scores, game.view(None).public.bonus) == ((1, 2), 6)
    game = after(game, "offer yellow a1", "add 2y")
    assert (game.scores, game.view(None).public.gain) == ((1, 2), 8)
    view = after(game, "done").view(1)
    assert view.tell(view.log[-1]).startswith("Inky gains 8 pearls, with the opening bonus of 6.")
    assert after(game, "done", "offer red a1", "done").scores == (14, 2)


def test_h3_counts_a_critter_of_no_pearls():
    options = {"cols": 2, "rows": 1, "hand_size": 0, "opening_bonus": 6, "cards": cards("0w 0w")}
    run = simulate("reef", ["grabber"] * 2, 1, **options)
    assert run.game(0).scores == tuple(run.scores[0]) == (6, 0)


def test_h3_is_gone_in_a_position_where_someone_has_scored():
    assert tn.reef.position(CORNERS, scores=[0, 3], opening_bonus=6).view(0).public.bonus == 0


def test_h4_decides_a_game_in_which_nobody_scores_and_is_paid_to_a_learner():
    assert after(tn.reef.new_game(head_start=[0, 1]), "call", "call").outcome == (1,)
    env = tn.adapters.pettingzoo.env("reef", head_start=[0, 4])
    env.reset()
    env.step("call")
    assert env.rewards == {"player_0": -4, "player_1": 4}


def test_h7_grows_after_each_turn_with_no_offer_until_an_offer_scores():
    game = after(tn.reef.position(CORNERS, oyster=2), "pass", "call")
    assert game.view(None).public.oyster == 4
    game = after(game, "offer green a1", "done", "pass")  # A refusal neither takes nor feeds it.
    assert (game.scores, game.view(None).public.oyster) == ((0, 0), 4)
    game = after(game, "offer red a1", "done")
    view = game.view(0)
    assert "gains 9 pearls, with the oyster's 4." in " ".join(map(view.tell, view.log))
    assert after(game, "pass").view(None).public.oyster == 0


def test_h7_does_not_grow_for_a_player_with_no_rival():
    alone = tn.reef.new_game(players=1, finale=False, oyster=2)
    assert after(alone, "pass").view(None).public.bonus == 0


@pytest.mark.parametrize("bot", ["greedy", "strong", "search"])
def test_bots_take_a_full_oyster_in_time(bot):
    run = simulate("reef", [bot, lambda view: "pass"], 1, oyster=9, cols=3, rows=2)
    assert run.turns().query("pearls > 0").turn.min() < 12


@pytest.mark.parametrize("bot", ["gentle", "strong", "search"])
def test_bots_follow_a_diagonal(bot):
    game = after(tn.reef.position(CORNERS, diagonals=True), "offer red a1")
    assert str(tn.bots.make("reef", bot, 0).choose(game.view(0))) == "share b2"


@pytest.mark.parametrize("bot", ["greedy", "strong"])
def test_bots_offer_sooner_for_a_bonus(bot):
    def choice(bonus):
        game = tn.reef.position(["5r 3r ?", "? ? ?"], used="green blue yellow", opening_bonus=bonus)
        return tn.bots.make("reef", bot).choose(game.view(0)).kind

    assert (choice(0), choice(40)) == ("peek", "offer")


def test_strong_gains_by_minding_the_bonus():
    result = tournament("reef", ["strong", Tactics(grabs=0)], 400, opening_bonus=15)
    assert result.result("strong").low > 0.65


@pytest.mark.parametrize("bot", ["greedy", "strong", "search"])
def test_bots_agree_to_end_a_game_only_with_the_head_start(bot):
    def choice(head_start):
        game = after(tn.reef.new_game(seed=1, head_start=head_start), "call")
        return tn.bots.make("reef", bot, 0).choose(game.view(1)).kind

    assert choice([0, 5]) == "call" != choice([5, 0])


def test_the_odds_count_diagonals_and_the_bonus_by_its_chance():
    def expected(hand="", **options):
        game = tn.reef.position(["5r 2g ?", "2b 3r 2y"], hand, seed=0, **options)
        return {spot: route.pearls for spot, route in odds.offers(game.view(0), "red").items()}

    plain, bonus = expected(), expected(opening_bonus=10)
    assert [bonus[spot] - plain[spot] for spot in ("a1", "b1", "c1")] == pytest.approx(
        [10, 0, 10 * 28 / 67]
    )
    assert expected("2r", opening_bonus=10)["b1"] == 12
    assert plain["a1"] == 5 and expected(diagonals=True)["a1"] > 8


def test_the_coach_tells_of_the_bonus_and_counts_it():
    game = tn.reef.position(CORNERS, used="green blue yellow", drifters=0, opening_bonus=50)
    best = tn.coach.hint(game.view(0), moves=["pass"])[0]
    assert (str(best.move), "opening bonus of 50" in best.reason) == ("offer red a1", True)
    assert best.value > 40
    solo = tn.reef.position(CORNERS, players=1, diagonals=True, opening_bonus=50)
    plan = arrange(solo.view(0), "red")
    assert (len(plan.moves), plan.pearls) == (3, 58)
    assert after(solo, *plan.moves).scores == (58,)


def test_the_printed_cards_come_with_their_house_rules(tmp_path):
    tn.reef.print_and_play(tmp_path / "a.html")
    tn.reef.print_and_play(tmp_path / "b.html", cols=4, hand_size=1)
    plain, changed = (
        (tmp_path / name).read_text(encoding="utf-8") for name in ("a.html", "b.html")
    )
    assert "house rules" not in plain
    assert "4 columns and 4 rows" in changed and "Each player is dealt 1 critter. (H1)" in changed
