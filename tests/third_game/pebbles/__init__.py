from tentacles_nb.pebbles.game import new_game as new_game
