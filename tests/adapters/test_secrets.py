"""An observation doesn't change with what its player hasn't seen, and does with what they have."""

from random import Random

import pyspiel
import pytest

import tentacles_nb as tn
from tentacles_nb.adapters import openspiel, pettingzoo
from tentacles_nb.core.protocol import play_all

openspiel.register()
DECK = list(tn.consentacle.new_game(seed=0).setup.decks[0])
PARAMETERS = {"reef": {"cols": 3, "rows": 1}, "consentacle": {"mode": "eyes"}}


def observed(game, player):
    """All that either adapter gives this player."""
    table = pettingzoo.env(game.name, **PARAMETERS[game.name])
    table.reset()
    table.unwrapped.game, table.unwrapped.agent_selection = game, f"player_{player}"
    state = pyspiel.load_game(f"tentacles_{game.name}", PARAMETERS[game.name]).new_initial_state()
    state.at = openspiel.Position((), game, player)
    observation, _, _, _, info = table.last()
    return {
        "observation": observation["observation"].tolist(),
        "tensor": state.observation_tensor(player),
        "string": state.observation_string(player),
        "information": state.information_state_string(player),
        "the rest": (observation["action_mask"].tolist(), info, state.legal_actions()),
    }


def reef(hidden):
    """Player 0 is dealt 2r 2g 2b and sees a1 and b1; `hidden` shuffles all else."""
    rest = list(tn.reef.new_game(seed=0).setup.deal)
    seen = [rest.pop(list(map(str, rest)).index(name)) for name in ("2r", "2g", "2b", "5r", "1w")]
    Random(hidden).shuffle(rest)
    game = tn.reef.new_game(cols=3, rows=1, deal=seen[:3] + rest[:3] + seen[3:] + rest[3:])
    moves = ["peek red a1 b1", "pass"], ["peek red b1 c1", f"trade blue {rest[0]} c1", "pass"]
    return play_all(game, [(player, move) for player in (0, 1) for move in moves[player]])


def consentacle(hidden):
    """The human's hand is fixed; the decks and the alien's card and advanced cards are not."""
    rng = Random(hidden)
    deal = DECK[:5] + rng.sample(DECK[5:], 14), rng.sample(DECK, 19)
    game = tn.consentacle.new_game(
        "eyes",
        deal=deal,
        extensions=(["eyes"], [["maw"], []][hidden]),
        desires=("seen", ["balance", "in-tune"][hidden]),
    )
    moves = [(0, "yes"), (1, "yes"), (0, "keep"), (1, "redraw"), (1, f"play {deal[1][5]}")]
    return play_all(game, moves)


@pytest.mark.parametrize("deal", [reef, consentacle])
def test_an_observation_changes_only_with_what_its_player_saw(deal):
    one, other = deal(0), deal(1)
    assert observed(one, 0) == observed(other, 0)
    first, second = observed(one, 1), observed(other, 1)
    for kind in ("observation", "tensor", "string", "information"):
        assert first[kind] != second[kind]
