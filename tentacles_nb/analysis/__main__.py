"""`python -m tentacles_nb.analysis` compiles every kernel now, so that nobody waits later."""

import time

from tentacles_nb import games
from tentacles_nb.analysis.simulator import simulation_of

if __name__ == "__main__":
    for name in games.NAMES:
        began = time.perf_counter()
        simulation_of(name).warm()
        print(f"{games.title(name)} is ready ({time.perf_counter() - began:.1f} s).")
