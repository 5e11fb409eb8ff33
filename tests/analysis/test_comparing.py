"""Settings are compared on the same deals, or on the nearest that their cards allow."""

from collections import Counter

import numpy as np
import pytest

import tentacles_nb as tn
from tentacles_nb.analysis import compare, simulate, sweep
from tentacles_nb.consentacle.fast.bot import Habits

DECK, CARDS = tn.reef.house_cards(), tn.consentacle.house_cards()
GREEDY = ["greedy"] * 2


def passer(view):
    return "pass"


def differences(both, decks=lambda setup: [setup.deal]):
    """For each deck of each game, the (before, after) of each place that differs."""
    for index in range(len(both.a)):
        for one, other in zip(*(decks(r.game(index).setup) for r in (both.a, both.b)), strict=True):
            yield [(str(x), str(y)) for x, y in zip(one, other, strict=False) if x != y]


@pytest.mark.parametrize("bots", [GREEDY, [passer, passer]])
@pytest.mark.parametrize(
    ("critter", "change", "becomes"),
    [
        ("1w", {"pearls": 4}, "4w"),
        ("2r", {"pearls": 5}, "5r"),
        ("5g", {"pearls": 2}, "2g"),
        ("3b", {"likes": "blue yellow"}, "3by"),
    ],
)
def test_a_changed_critter_takes_its_old_places(bots, critter, change, becomes):
    both = compare("reef", bots, 6, b={"cards": DECK.changed(critter, **change)})
    copies = list(map(str, DECK.critters)).count(critter)
    assert all(found == [(critter, becomes)] * copies for found in differences(both))


def test_with_more_pearls_on_every_critter_each_keeps_its_place():
    richer = DECK._replace(critters=tuple(c._replace(pearls=c.pearls + 1) for c in DECK.critters))
    for found in differences(compare("reef", GREEDY, 3, b={"cards": richer})):
        assert len(found) == 72 and all(int(x[0]) + 1 == int(y[0]) for x, y in found)


@pytest.mark.parametrize("count", [0, 5, 7, 10])
def test_each_critter_more_or_fewer_changes_one_place_at_most(count):
    cards = DECK.changed("1w", count=count)
    both = compare("reef", GREEDY, 20, a={"cards": DECK}, b={"cards": cards})
    assert max(map(len, differences(both))) <= abs(count - 6)
    assert sorted(both.b.game(0).setup.deal) == sorted(cards.critters)


@pytest.mark.parametrize(("before", "after"), [(1, 3), (3, 1)])
def test_a_matched_deal_is_still_a_fair_shuffle(before, after):
    small = DECK._replace(critters=DECK.critters[:3]).changed("5g", count=1)
    a, b = ({"cards": small.changed("1w", count=count)} for count in (before, after))
    run = compare("reef", ["grabber"], 1400, a=a, b=b, cols=1, rows=1).b
    places = Counter(list(map(str, run.game(n).setup.deal)).index("5g") for n in range(1400))
    expected = 1400 / (4 + after)
    assert len(places) == 4 + after
    assert sum((seen - expected) ** 2 / expected for seen in places.values()) < 22


@pytest.mark.parametrize(
    ("change", "most"), [({"build": 4}, 0), ({"count": 4}, 1), ({"count": 1}, 2)]
)
def test_consentacle_keeps_its_deals_desires_and_redraws(change, most):
    bots, cards = [Habits(redraw_below=6)] * 2, CARDS.changed("Gaze", **change)
    both = compare("consentacle", bots, 30, b={"cards": cards}, desires=True)
    assert max(map(len, differences(both, lambda setup: setup.decks))) <= most
    assert max(map(len, differences(both, lambda setup: setup.redraws))) <= 2 * most
    assert not any(differences(both, lambda setup: [setup.desires]))
    assert sorted(both.b.game(0).setup.decks[1]) == sorted(cards.deck(1))


@pytest.mark.parametrize("name", ["reef", "consentacle"])
def test_a_python_bot_gets_the_deals_of_a_compiled_one(name):
    greedy = tn.bots.make(name, "greedy")
    both = compare(name, GREEDY, 12, b={"bots": [lambda view: greedy.choose(view), "greedy"]})
    assert np.array_equal(both.a.scores, both.b.scores)
    assert np.array_equal(both.a.scores, simulate(name, GREEDY, 12).scores)


def test_matching_narrows_the_interval():
    both = compare("reef", ["grabber"] * 2, 500, b={"cards": DECK.changed("1w", pearls=2)})
    assert both.total() == pytest.approx(both.b.total() - both.a.total())
    assert both.total().low > 0 and both.total().margin < both.a.total().margin / 2
    assert both.win_rate(0) == pytest.approx(-both.win_rate(1))
    assert f"together {both.total():+.2f}" in repr(both)


def test_a_sweep_has_a_row_for_each_setting():
    measures = {"moves": lambda run: run.moves}
    frame = sweep(
        "reef", GREEDY, 50, patience=(1, 12), cols=np.array([5, 6]), rows=3, measures=measures
    )
    assert frame[["patience", "cols"]].to_numpy().tolist() == [[1, 5], [1, 6], [12, 5], [12, 6]]
    run, last = simulate("reef", GREEDY, 50, rows=3), frame.iloc[-1]
    assert (last.total, last.win_rate_1_low) == (run.total(), run.win_rate(1).low)
    assert list(frame.change) == pytest.approx(list(frame.total - frame.total[0]))
    assert last.moves == run.moves.mean() > frame.moves[1]


def test_a_sweep_takes_labels_and_leaves_one_value_whole():
    frame = sweep(
        "consentacle",
        {"any": ["random"] * 2, "greedy": GREEDY},
        20,
        mode=("eyes", "stare"),
        cards={"usual": CARDS},
        extensions=(["hand"], []),
        desires=("seen", None),
    )
    assert list(frame.columns[:4]) == ["bots", "mode", "cards", "total"]
    assert list(frame.bots) == ["any", "any", "greedy", "greedy"]
    assert len(sweep("reef", games=2, cards=DECK)) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: compare("reef", b=DECK), "b must be a dict"),
        (lambda: compare("reef", games=10**7, b={"colls": 3}), "no option 'colls'"),
        (lambda: sweep("reef", games=10**7, cols=[6, 99]), "not 99"),
        (lambda: sweep("reef", cols=[]), "no values"),
        (lambda: sweep("reef", patience=range(10**9)), "10,000 settings"),
        (lambda: DECK.changed("9w", pearls=1), "has no 9w"),
        (lambda: DECK.changed("1w", perls=1), "unknown field 'perls'"),
        (lambda: CARDS.changed("gaze", build=-1), "build must be"),
        (lambda: CARDS.changed("shrug", build=1), "called 'shrug'"),
    ],
)
def test_a_mistake_is_named_before_any_game(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_one_line_changes_one_card_and_no_other():
    hand = CARDS.changed("Hand", cost=1, you={"build": 2, "share": 1})
    assert hand.extension["hand"][2:5] == (1, "hand", (2, 1, 0, 0, 0))
    assert hand.changed("hand", cost=2, you={"share": 1}) == CARDS
    assert CARDS.changed("wink", icon=None).card["wink"].icon is None
    assert CARDS.changed("Together", oops=True).combo("release", "release").oops
    assert len(DECK.changed("9ry", count=2).critters) == 74
