"""`tentacles-nb tournament` on a class of 30 simple bots, of which three always stall."""

import os
import tempfile
import time
from pathlib import Path

from tentacles_nb import cli

TEN_LINES = """
def bot(view, enough=%d):
    known, offer, moves = view.known, view.public.offer, view.legal_moves()
    peeks = [m for m in moves if m.kind == "peek" and known.keys().isdisjoint(m.spots)]
    if peeks and len(known) < enough:
        return peeks[0]
    for move in moves:
        critter = known.get(move.spots[0]) if move.kind in ("offer", "share") else None
        if move.kind == "add" or (critter and critter.likes((offer or move).colour)):
            return move
    return "done" if offer else "pass"
"""
RANDOM = "import random\ndef bot(view): return random.choice(view.legal_moves())"
FIRST = "def bot(view): return view.legal_moves()[0]"
STUCK = "def bot(view):\n    while True: pass"

if __name__ == "__main__":
    sources = [TEN_LINES % enough for enough in range(2, 22)] + [RANDOM] * 5 + [FIRST] * 2
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources + [STUCK] * 3):
            Path(folder, f"pupil_{number}.py").write_text(source)
        began = time.perf_counter()
        cli.main(["tournament", folder])
    print(f"{time.perf_counter() - began:.0f} s, and {sum(os.times()[:4]):.0f} s of processor time")
