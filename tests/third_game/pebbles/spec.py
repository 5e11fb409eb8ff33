from tentacles_nb.pebbles.game import new_game

from tentacles_nb.core.spec import GameSpec

SPEC = GameSpec("pebbles", "Pebbles", ("Crab", "Snail"), new_game)
