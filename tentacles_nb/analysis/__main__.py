"""`python -m tentacles_nb.analysis` compiles every kernel now, so that nobody waits later."""

import time

from tentacles_nb import games
from tentacles_nb.analysis.engines import fast_of

if __name__ == "__main__":
    for spec in games.having("fast"):
        began = time.perf_counter()
        fast_of(spec.name).warm()
        print(f"{spec.title} is ready ({time.perf_counter() - began:.1f} s).")
