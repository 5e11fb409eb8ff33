import subprocess
import sys
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from support.consentacle_play import odd_options, play_out, started, wander
from tentacles_nb import analysis, bots, consentacle
from tentacles_nb.consentacle.bots.policy import fair_split
from tentacles_nb.consentacle.cards import from_data, house_cards
from tentacles_nb.consentacle.fast.bot import Search
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.consentacle.tokens import Tokens
from tentacles_nb.core.protocol import play_all

HAND = ["gaze", "touch", "release", "bite", "lick"]
THINKERS = ["greedy", "planner", "search"]


def choice(name, game, player=1):
    return bots.make("consentacle", name, seed=0).choose(game.view(player))


def simulate(bot, games, **options):
    return analysis.simulate("consentacle", [bot, bot], games, progress=False, **options)


@pytest.mark.parametrize("name", ["random", *THINKERS])
@pytest.mark.parametrize("seed", range(8))
def test_bots_finish_any_game_in_any_order_and_never_withdraw(name, seed):
    ask = [max, Random(seed).choice][seed // 4]
    game = play_out(consentacle.new_game(seed=seed, **odd_options(seed)), [name] * 2, seed, ask)
    assert game.view(None).public.ended_by == "cards"
    assert not any(move.kind == "withdraw" for _, move in game.history)


@pytest.mark.parametrize("name", ["random", *THINKERS])
@pytest.mark.parametrize("seed", range(8))
def test_a_choice_is_legal_and_blind_to_the_unseen_wherever_a_partner_leads(name, seed):
    games = list(wander(consentacle.new_game(seed=seed, **odd_options(seed)), seed))
    for game in Random(seed).sample(games[:-1], 8):
        player = game.to_act[-1]
        move = game.view(player).check(choice(name, game, player))
        assert choice(name, redeal(game.view(player), Random(seed)), player) == move


@pytest.mark.parametrize("name", bots.ladder("consentacle")[:-1])
def test_the_simple_bots_load_no_numpy(name):
    code = (
        "import sys, tentacles_nb as tn, tentacles_nb.consentacle.fast.redeal;"
        f"game, bot = tn.consentacle.new_game('eyes'), tn.bots.make('consentacle', '{name}')\n"
        "while game.to_act: game = game.play(p := game.to_act[0], bot.choose(game.view(p)))\n"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", THINKERS)
def test_it_suggests_once_then_sticks_to_that_or_follows_its_partner(name):
    game = started(first=(HAND, HAND))
    suggestion = choice(name, game)
    game = game.play(1, suggestion)
    assert suggestion.kind == "suggest"
    assert choice(name, game.play(0, "play bite")).words == suggestion.words[1:]
    game = play_all(
        game, [(0, "suggest gaze touch"), (0, "suggest bite release"), (0, "play bite")]
    )
    assert str(choice(name, game)) == "play release"


@pytest.mark.parametrize("name", THINKERS)
def test_it_signals_then_keeps_its_word_or_answers_its_partners_signal(name):
    hand = ["gaze", "kiss", "release", "bite", "penetrate"]
    game = started(
        "gestures", first=(["gaze", "gaze", "touch", "touch", "kiss"], ["gaze", *hand[:4]])
    )
    game = play_all(game, [(0, "play gaze"), (1, "play gaze"), (0, "go"), (1, "go")])
    signal = choice(name, game)
    game = game.play(1, signal)
    kept = choice(name, game.play(0, "play touch"))
    assert getattr(house_cards().card[kept.words[0]].effect, signal.words[0])
    build, share = (
        choice(name, play_all(game, [(0, f"signal {step}"), (0, "play touch")])).words[0]
        for step in ("build", "share")
    )
    assert build == "gaze"
    assert share == ("bite" if name == "search" else "kiss")  # Search saves Kiss for a combo.


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize("mode", ["practice", "eyes", "stare"])
def test_after_a_withdrawal_it_offers_another_card(name, mode):
    game, offered = started(mode, first=(HAND, HAND)), []
    for _ in range(7):
        while 1 in game.to_act:
            game = game.play(1, choice(name, game))
        offered.append(game.view(1).down)
        game = play_all(game, [(0, "play gaze"), (0, "withdraw")])
    assert sorted(offered[:5]) == sorted(HAND)
    assert offered[4] != offered[5] != offered[6]


@pytest.mark.parametrize("name", THINKERS)
def test_it_answers_a_signal_that_fits_no_card_of_a_hand_that_it_has_seen(name):
    cards = from_data(
        {
            "cards": {"give": {"count": 6, "share": 1}, "grow": {"count": 6, "build": 1}},
            "extensions": {"all": {"cost": 0, "ability": "show", "cards": 5}},
        }
    )
    deal = [["give"] * 6 + ["grow"] * 6] * 2
    game = started("gestures", cards=cards, deal=deal, extensions=(["all"], []))
    for move in ("reveal all", "use all" + " give" * 5, "signal build", "play give"):
        game = game.play(0, move)
    assert str(choice(name, game)) == "play give"


@pytest.mark.parametrize(
    ("pool", "held", "takes", "split"),
    [
        (6, (0, 9), (4, 4), (3, 3)),
        (5, (2, 1), (4, 4), (2, 3)),
        (5, (1, 1), (4, 4), (3, 2)),
        (1, (0, 3), (3, 3), (1, 0)),
        (4, (0, 0), (1, 4), (1, 3)),
        (4, (0, 0), (4, 1), (3, 1)),
    ],
)
def test_a_split_is_even_with_the_odd_one_to_whoever_has_less(pool, held, takes, split):
    assert fair_split(Tokens(pool=(0, 0, pool), satisfaction=held), *takes) == split


@pytest.mark.parametrize("name", THINKERS)
def test_it_declines_step_five_when_no_turn_is_left(name):
    steps = {"count": 5, "share": 2, "create": 1, "take": 1, "more": 3}
    game = started(cards=from_data({"cards": {"all": steps}}))
    assert play_out(game, [name] * 2).scores == (1, 1)


def test_greedy_pairs_score_what_they_should():
    totals = [simulate("greedy", 2000, mode=mode).total() for mode in consentacle.game.MODES]
    assert 17 < totals[0].value < 18.5 and 12.5 < totals[-1].value < 13.5
    assert all(richer.low > poorer.high for richer, poorer in pairwise(totals))


@pytest.mark.parametrize("mode", ["practice", "stare"])
def test_each_rung_of_the_ladder_scores_more_and_shares_fairly(mode):
    runs = [simulate(name, 50, mode=mode) for name in bots.ladder("consentacle")]
    for lower, higher in pairwise(runs):
        assert analysis.mean(higher.totals() - lower.totals()).low > 0
        assert np.abs(higher.leads(0)).mean() < 2.5


def test_search_takes_the_habits():
    eager = Search(budget=10, redraw_below=6, withdraw_for=0, reveal_from=1)
    never = Search(budget=10, redraw_below=0, reveal_from=99)
    options = {"mode": "stare", "extensions": (["hand"], ["tentacle"])}
    facts = [simulate(bot, 5, **options).facts for bot in (eager, never)]
    for fact in ("redrew", "withdrawals", "reveals"):
        assert facts[0][fact].any(axis=1).all() and not facts[1][fact].any()


def test_search_pursues_its_desire():
    wishes = {"desires": ("held", "balance")}
    trying, not_trying = (
        simulate(Search(budget=80), 60, **wishes),
        simulate("planner", 600, **wishes),
    )
    gain = trying.facts["fulfilled"].mean(axis=0) - not_trying.facts["fulfilled"].mean(axis=0)
    assert (gain > 0.1).all()


@pytest.mark.parametrize(("cost", "wanted"), [(1, True), (4, False)])
def test_search_reveals_a_trigger_only_if_it_repays_its_cost(cost, wanted):
    card = {"count": 8, "icon": "hand", "share": 1, "create": 1, "take": 1}
    extra = {"build": 1, "share": 1}
    # More red Trust makes no pairs unless there is more blue too.
    trigger = {"cost": cost, "on_icon": "hand", "you": extra, "partner": extra if wanted else {}}
    cards = from_data({"cards": {"all": card}, "extensions": {"help": trigger}})
    game = play_out(started(cards=cards, extensions=(["help"], [])), ["search"] * 2)
    assert bool(game.view(0).public.revealed[0]) == wanted
