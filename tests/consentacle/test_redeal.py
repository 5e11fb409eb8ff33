from collections import Counter
from random import Random

import pytest

from support.consentacle_play import odd_options, play_out, wander
from tentacles_nb import consentacle
from tentacles_nb.consentacle.fast.redeal import redeal
from tentacles_nb.core.protocol import play_all


@pytest.mark.parametrize("seed", range(24))
def test_a_redealt_game_gives_the_same_view_and_plays_on(seed):
    rng = Random(seed)
    games = list(wander(consentacle.new_game(seed=seed, **odd_options(seed)), seed))
    for game in [*rng.sample(games, 8), games[-1], games[len(games) // 2].play(0, "stop")]:
        for player in (0, 1, None):
            other = redeal(game.view(player), rng)
            assert other.view(player) == game.view(player)
            assert other.view(player).decks == game.view(player).decks
    assert play_out(redeal(games[10].view(0), rng), ["random", "random"]).is_over


def test_what_is_unseen_is_dealt_evenly():
    game = consentacle.new_game("stare", seed=1, desires=True)
    game = play_all(game, [(0, "yes"), (1, "yes"), (0, "keep"), (1, "redraw")])
    rng = Random(0)
    partners = [redeal(game.view(0), rng).view(1) for _ in range(400)]
    held = Counter(card for view in partners for card in view.hand)
    for card, copies in Counter(game.view(0).decks[1]).items():
        assert held[card] / 400 == pytest.approx(5 * copies / 19, abs=0.12)
    assert len({view.desires[1] for view in partners}) == 4
