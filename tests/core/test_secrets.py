"""Two games that differ only in what a player hasn't seen are the same game to that player."""

import pickle
import random

from hypothesis import given, settings

from support.consentacle_play import consentacle_games, pair
from support.engine import moves, seeds, wander
from support.reef_play import reef_games
from tentacles_nb import IllegalMove, bots, consentacle, reef
from tentacles_nb.boards.board import Board
from tentacles_nb.boards.match import Match
from tentacles_nb.core.protocol import play_all
from tentacles_nb.screens.widget import Widget
from tentacles_nb.studio.playing import Playing


def reaction(game, player, text):
    try:
        return bool(game.play(player, text))
    except IllegalMove as error:
        return str(error)


def screen(game, player):
    board = Widget(Board(Playing(Match(game, held=[player]))))
    state = board.get_state(["scene", "assets"])
    board.close()
    return state, board.presenter.picture(), repr(board)


def assert_alike(one, other, player, probes):
    view, twin = one.view(player), other.view(player)
    assert view == twin
    assert view.to_dict() == twin.to_dict()
    assert pickle.loads(pickle.dumps(view)) == twin
    assert one.legal_moves(player) == other.legal_moves(player)
    assert (repr(one), one._repr_svg_()) == (repr(other), other._repr_svg_())
    assert screen(one, player) == screen(other, player)
    for probe in probes:
        assert reaction(one, player, probe) == reaction(other, player, probe)
    if player in one.to_act:
        for name in ("random", "greedy"):
            assert len({bots.make(one.name, name, 1).choose(v) for v in (view, twin)}) == 1


@settings(max_examples=40)
@given(reef_games(), seeds)
def test_reef_critters_that_were_never_seen_can_be_anywhere(start, seed):
    *_, game = wander(start, seed, most=seed % 40)
    deal, rng = list(start.setup.deal), random.Random(seed)
    named = {move.critter for _, move in game.history}
    seen = {critter for event in game.view(0).log for critter in event.critters} | named
    places = [index for index, critter in enumerate(deal) if critter not in seen]
    for place, critter in zip(
        places, rng.sample([deal[p] for p in places], len(places)), strict=True
    ):
        deal[place] = critter
    other = play_all(start.setup._replace(deal=tuple(deal)).start(), game.history)
    probes = [
        f"{verb} {c}{end}" for c in set(deal) for verb, end in [("add", ""), ("trade red", " a1")]
    ]
    assert_alike(game, other, 0, [*probes, "share a1", "offer red a1", "peek red a1 b1"])


@settings(max_examples=40)
@given(consentacle_games(), seeds)
def test_consentacle_cards_that_were_never_drawn_can_be_anywhere(start, seed):
    *_, game = wander(start, seed, most=seed % 50)
    setup, left = start.setup, game.view(0).public.deck_sizes[0]
    redrew = [(p, "redraw") in [(q, str(m)) for q, m in game.history] for p in (0, 1)]

    def turned(cards):
        return cards[: len(cards) - left] + cards[len(cards) - left :][::-1]

    decks = tuple(deck if redrew[p] else turned(deck) for p, deck in enumerate(setup.decks))
    other = setup._replace(decks=decks, redraws=tuple(map(turned, setup.redraws)))
    other = play_all(other.start(), game.history)
    assert_alike(game, other, seed % 2, [f"play {card}" for card in setup.cards.card])


def test_a_partners_hand_card_extensions_and_desire_are_hidden():
    one = pair("gaze", "kiss " * 5 + "bite " * 5, "eyes", extensions=([], ["maw"]))
    other = pair("gaze", "bite " * 5 + "kiss " * 5, "eyes", desires=(None, "balance"))
    one, other = moves(one, "1 play kiss"), moves(other, "1 play bite")
    assert_alike(one, other, 0, ["suggest gaze kiss", "reveal maw", "use maw kiss", "play kiss"])
    assert one.view(None) == other.view(None)
    assert one.view(1) != other.view(1)


def test_a_face_down_card_is_hidden_even_with_open_hands():
    game = pair("gaze", "kiss bite")
    assert_alike(moves(game, "1 play kiss"), moves(game, "1 play bite"), 0, ["suggest gaze kiss"])


def test_which_critter_a_rival_traded_is_hidden():
    game = moves(reef.new_game(seed=1), "pass")
    one, other = (moves(game, f"trade red {c} a1; pass") for c in game.view(1).hand[:2])
    assert_alike(one, other, 0, ["offer red a1"])


def test_a_view_holds_no_way_back_to_the_game():
    for game in (reef.new_game(seed=987654321), consentacle.new_game("eyes", seed=987654321)):
        stored = pickle.dumps(game.view(0))
        assert not any(word in stored for word in (b"Setup", b"State", b"987654321"))
