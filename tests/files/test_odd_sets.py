"""Boards, bots, kernels, records and the gallery work with any valid set."""

import json
from xml.etree import ElementTree

import pytest
from markupsafe import escape

import tentacles_nb as tn
from support.boards import shown
from support.files import MARKUP, ODD_SETS, random_game
from tentacles_nb import games, studio
from tentacles_nb.course import reference
from tentacles_nb.files import records

pytestmark = pytest.mark.parametrize("cards", ODD_SETS.values(), ids=ODD_SETS)


def options(cards):
    """Every advanced card that the set allows."""
    if cards.game == "reef":
        return {"cards": cards}
    roles = ("human", "alien")
    chosen = [[e.name for e in cards.extensions if role in e.roles][:3] for role in roles]
    return {"cards": cards, "extensions": chosen, "desires": bool(cards.desires)}


def start(cards):
    return games.get(cards.game).new_game(seed=1, **options(cards))


def test_a_board_plays_them_and_keeps_their_names_text(cards):
    game = random_game(start(cards), 60)
    board = tn.board(game.setup.start(), names=[MARKUP, "Bo"])
    for player, move in game.history:
        if board.view.player != player:  # The screen shows the other seat.
            board.presenter.match.play(player, move)
        else:
            for target in board.presenter.design.clicks(board.view, move):
                assert f'data-click="{escape(target)}"' in shown(board)
                board.click(target)
        assert "<img" not in shown(board).lower()
    assert board.game == game
    assert not ElementTree.fromstring(board.presenter.picture()).findall(".//{*}img")
    assert records.loads(records.dumps(game)).game == game


def test_the_gallery_and_the_replay_keep_their_names_text(cards):
    assert "<img" not in reference.gallery(cards.game, cards).html.lower()
    game = random_game(start(cards), 12)
    viewer = studio.replay(game, [MARKUP, "Bo"], at=game.moves_made)
    assert "&lt;img" in viewer.scene
    assert all("<img" not in html.lower() for html, *_ in json.loads(viewer.scene)["frames"])


def test_every_bot_plays_them(cards):
    for name in tn.bots.names(cards.game):
        game, bot = start(cards), tn.bots.make(cards.game, name, seed=0)
        moves = 10 if name == "search" else 2000
        while game.to_act and game.moves_made < moves:
            player = game.to_act[0]
            game = game.play(player, bot.choose(game.view(player)))
        assert game.is_over or name == "search"


def test_kernels_agree_with_the_readable_engine(cards):
    run = tn.analysis.simulate(cards.game, ["greedy", "random"], 10, **options(cards))
    assert [list(run.game(index).scores) for index in range(10)] == run.scores.tolist()
