"""Games that begin from what one player knows."""

import pickle
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import tentacles_nb as tn
from support.boards import press, words
from tentacles_nb.files import records
from tentacles_nb.reef import position
from tentacles_nb.reef.fast import odds
from tentacles_nb.reef.fast.advice import rank_moves
from tentacles_nb.reef.fast.redeal import redeal

DECK = tn.reef.house_cards().critters
POSITIONS = {
    "plain": {"reef": ["3r ? ?", "? 2gb ?"], "hand": "2g 2b 1w"},
    "midgame": {
        "reef": ["3r (5r) ?", "2y 2gb ?"],
        "hand": "1w",
        "face_up": "a2",
        "tentacles": ["red green", "blue", ""],
        "used": "green",
        "scores": [9, 14, 20],
        "rival_hands": ["? 3g", "(2y)"],
        "gone": "5b 5g 3r",
        "drifters": 5,
    },
    "holes": {"reef": "3r . ? / . 2g ?", "hand": ["2r"], "tentacles": "red blue"},
    "finale": {"reef": ["3r 2g 2r"], "tentacles": ["red", ""], "drifters": "5r"},
    "alone": {"reef": ["3r ?"], "players": 1, "finale": False, "patience": 2},
}
each_position = pytest.mark.parametrize("given", POSITIONS.values(), ids=POSITIONS)


def played(game, moves, rng):
    for _ in range(moves):
        if game.to_act:
            legal = game.legal_moves(game.to_act[0])
            kind = rng.choice(sorted({move.kind for move in legal} - {"pass", "call"}) or ["pass"])
            game = game.play(game.to_act[0], rng.choice([m for m in legal if m.kind == kind]))
    return game


def test_the_table_is_as_it_was_written():
    game = position(**POSITIONS["midgame"])
    view = game.view(0)
    assert str((view.known, view.hand)) == "({'a1': 3r, 'a2': 2y, 'b2': 2gb}, (1w,))"
    assert list(game.view(1).known) == list(game.view(None).known) == ["a2"]
    assert (view.scores, view.public.hand_sizes, view.public.drifters) == (
        (9, 14, 20),
        (1, 2, 1),
        5,
    )
    assert {move.colour for move in view.legal_moves()} == {"red", None}
    assert game.history == ()
    game = game.play(0, "offer red a1").play(0, "share b1").play(0, "done")
    assert (game.scores, game.to_act) == ((17, 14, 20), (1,))


@each_position
def test_the_deal_is_the_real_deck_and_no_view_depends_on_it(given):
    games = [position(**given, seed=seed) for seed in range(6)]
    assert all(Counter(game.setup.deal) == Counter(DECK) for game in games)
    assert len({game.setup.deal for game in games}) == 6
    assert position(**given, seed=3) == games[3]
    again = games[0].setup.reshuffled().start()
    assert all(
        game.view(0) == again.view(0) and game.view(None) == again.view(None) for game in games
    )


def test_the_odds_count_just_what_the_player_has_seen():
    view = position(**POSITIONS["midgame"]).view(0)
    # It has seen eight: 3r 2y 2gb in the reef, 1w, a rival's 3g, and 5b 5g 3r. Three like red.
    chances = odds.chances(view).likes
    assert [chances[spot]["red"] for spot in ("b1", "c1")] == pytest.approx([27 / 64] * 2)
    dealt = [position(**POSITIONS["midgame"], seed=n)._state.reef[2] for n in range(1000)]
    # The dealer also knows the secret 5r and 2y.
    assert sum(c.likes("red") for c in dealt) / 1000 == pytest.approx(26 / 62, abs=0.05)


@pytest.mark.parametrize("name", ["plain", "midgame", "holes", "finale"])
def test_hints_are_the_same_however_it_was_dealt(name):
    one, other = (
        rank_moves(position(**POSITIONS[name], seed=n).view(0), budget=50) for n in (1, 2)
    )
    assert one and one == other


@each_position
def test_it_plays_on_redeals_and_saves(given):
    for seed in range(8):
        rng = Random(seed)
        game = played(position(**given, seed=seed), rng.randrange(14), rng)
        for player in (*range(game.players), None):
            assert redeal(game.view(player), rng).view(player) == game.view(player)
        for copy in (records.loads(records.dumps(game)).game, pickle.loads(pickle.dumps(game))):
            assert copy == game and copy.view(0) == game.view(0)
        bot = tn.bots.make("reef", "greedy")
        while game.to_act:
            game = game.play(game.to_act[0], bot.choose(game.view(game.to_act[0])))


def test_it_goes_on_a_board_and_is_replayed():
    board = tn.board(position(**POSITIONS["plain"], seed=1), seats=["human", "grabber"], pace=0)
    bot = tn.bots.make("reef", "grabber")
    while not board.game.is_over:
        press(board, bot.choose(board.view))
    assert board.view.tell(board.view.log[-1]).split(".")[0] in words(board)
    assert f"Move 0 of {board.game.moves_made}" in words(tn.studio.replay(board.game))


def test_a_saved_position_keeps_opening():
    game = tn.load(Path(__file__).with_name("position-1.json"))
    assert game.setup.start().view(0) == position(**POSITIONS["midgame"]).view(0)
    assert game.scores == (17, 14, 20)


@pytest.mark.parametrize("change", [{"hand": "2g"}, {"reef": ["3r"]}, {"used": 7}, {"colour": 1}])
def test_a_record_whose_position_was_changed_is_refused(change):
    record = records.to_record(position(**POSITIONS["plain"]))
    record["options"]["position"] |= change
    with pytest.raises(tn.RecordError):
        records.from_record(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"reef": ["5r ?"], "hand": "5r"}, "2 of 5r, and the deck has only 1"),
        ({"gone": "9r"}, "1 of 9r, and the deck has none"),
        ({"reef": ["3r ?", "?"]}, "Row 2 of reef has 1 spot, and row 1 has 2"),
        ({"reef": ["3r crab"]}, "At b1, 'crab' is not a critter"),
        ({"reef": []}, "no spots"),
        ({"reef": 5}, "reef must be a list"),
        ({"reef": ["? " * 9] * 8}, "needs 75 critters, and the deck has 72"),
        ({"reef": ["? " * 27]}, "cols must be a whole number from 1 to 26"),
        ({"reef": [". ."]}, "The reef is empty"),
        ({"reef": ["3r ."], "drifters": 2}, "b1 can't be empty while there are drifters"),
        ({"hand": "2r 2r 2r 2r"}, "Your hand has 4"),
        ({"hand": "2r ?"}, "hand holds only critters that you know"),
        ({"rival_hands": ["? ? ? ?"]}, "A rival's hand has 4"),
        ({"face_up": "b1"}, "b1 is in face_up, so you know it"),
        ({"face_up": "z9"}, "face_up has 'z9'"),
        ({"tentacles": ["red", ""]}, "b1 is face up in a finale"),
        ({"tentacles": ""}, "You have no tentacles"),
        ({"tentacles": "red pink"}, "'pink'"),
        ({"tentacles": "red red"}, "red twice"),
        ({"tentacles": "red", "used": "blue"}, "used has blue"),
        ({"tentacles": "red", "used": "red"}, "your turn would be over"),
        ({"scores": [1, 2, 3], "players": 2}, "2 by players and 3 by scores"),
        ({"scores": [-1, 0]}, "scores must be a whole number"),
        ({"scores": [0] * 7}, "players"),
        ({"drifters": 99}, "drifters must be a whole number from 0 to 67"),
    ],
)
def test_an_impossible_position_names_the_cause(change, cause):
    with pytest.raises(tn.SetupError, match=cause):
        position(**{"reef": ["3r ?"], **change})
