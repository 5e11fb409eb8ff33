"""A class's tournament goes on, whatever its bots do."""

import csv
import signal
import subprocess
import sys
import threading
import time
from collections import Counter

import numpy as np
import psutil
import pytest

import tentacles_nb as tn
from tentacles_nb.analysis import tournament
from tentacles_nb.analysis.tournaments import forfeits
from tentacles_nb.app import cli

CLASS = {
    "fine": ("def bot(view): return 'pass'", None),
    "=2+2": ("class Mine:\n def choose(self, view): return 'call'\ndef aid(): 0", None),
    "random": ("import random, _aid\ndef any_name(view): return random.choice(_aid.ENDS)", None),
    "typo": ("def bot(view:", "It didn't load. Line 1 raised SyntaxError"),
    "empty": ("import os", "It didn't load. It has no bot."),
    "two": ("def a(view): 0\ndef b(view): 0", "It didn't load. Its bot could be a or b."),
    "asks": ("import sys\ninput()", "It didn't load. Line 2 raised EOFError"),
    "crash": ("def bot(view):\n return 1 / 0", "Line 2 raised ZeroDivisionError"),
    "deep": ("def bot(view): return bot(view)", "Line 1 raised RecursionError"),
    "exit": ("import sys\ndef bot(view): sys.exit()", "It called exit()."),
    "gone": ("import os\ndef bot(view): os._exit(0)", "It ended its process."),
    "illegal": ("def bot(view): return 'done'", "It played 'done'. No offer is open"),
    "none": ("def bot(view): pass", "It played None."),
    "chatty": ("def bot(view):\n print('hm')\n return 'pass'", "It printed 'hm'."),
    "loops": ("def bot(view):\n while True: pass", "It took more than 0.3 s."),
    "escape": ("def bot(view): raise ValueError('\\x1b[2J')", "Line 1 raised ValueError:  [2J"),
}


@pytest.fixture
def few_strikes(monkeypatch):
    monkeypatch.setattr(forfeits, "STRIKES", 1)


def test_a_class_with_every_kind_of_fault(tmp_path, capfd, few_strikes):
    for name, (source, _) in CLASS.items():
        (tmp_path / f"{name}.py").write_text(source)
    (tmp_path / "_aid.py").write_text("ENDS = ['pass', 'call']")
    (tmp_path / "late.ipynb").touch()
    assert cli.main(["tournament", str(tmp_path), "--games", "2", "--seconds", "0.3"]) == 0
    said = capfd.readouterr()
    assert "no sandbox" in said.out and "late.ipynb" in said.out and not said.err
    assert "hm\n" not in said.out and not (tmp_path / "__pycache__").exists()
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        rows = {row["bot"]: row for row in csv.DictReader(file)}
    rows["=2+2"] = rows.pop("'=2+2")
    for name, (_, cause) in CLASS.items():
        assert rows[name]["games"] == "30"
        assert (cause or "") in rows[name]["cause"]
        assert (f"{name} forfeited" in said.out) == bool(cause) == (rows[name]["forfeits"] != "0")
    assert rows["typo"]["win_rate"] == "0.0"
    assert float(rows["fine"]["win_rate"]) == pytest.approx(28 / 30, abs=1e-3)


def test_good_bots_play_the_games_that_they_play_without_forfeits():
    def local(view, rng):
        return rng.choice(view.legal_moves())

    bots = {"local": local, "greedy": "Greedy", "object": tn.bots.make("reef", "random", 0)}
    here, there = (tournament("reef", bots, 4, forfeit=f, cols=3) for f in (False, True))
    assert there.faults == () and repr(there) == repr(here)
    for seats, run in here.runs.items():
        assert np.array_equal(run.scores, there.runs[seats].scores)
        assert run.game(1) == there.runs[seats].game(1)


def test_a_fault_costs_only_its_game_which_can_be_seen_as_it_stood(few_strikes, monkeypatch):
    monkeypatch.setattr(forfeits, "STRIKES", 3)
    greedy, lock = tn.bots.make("reef", "greedy"), threading.Lock()

    def slow_in_seat_one(view):
        print("thinking")
        if view.player and view.scores[1]:
            10**10**10
        return greedy.choose(view)

    def swapper(view):
        return view.legal_moves()[0]

    bots = {"slow": slow_in_seat_one, "swapper": swapper, "locked": lambda view: lock}
    result = tournament("reef", bots, 2, forfeit=True, seconds=0.3, allow_print=True)
    assert Counter(fault.bot for fault in result.faults) == {"locked": 4, "slow": 1, "swapper": 1}
    locked, *_, slow, swaps = result.faults
    assert "can't be sent" in locked.cause and "1,000 moves in a row" in swaps.cause
    run = result.runs[slow.seats]
    game = run.game(slow.game)
    assert (slow.seats, game.moves_made, game.to_act) == (("swapper", "slow"), slow.move, (1,))
    assert game.scores == tuple(run.scores[0]) and game.scores[1] > game.scores[0]
    assert (run.wins(0)[0], run.wins(1)[0]) == (1, 0)
    assert list(result.to_frame().forfeits) == [1, 1, 4]


def test_a_file_that_never_loads_costs_one_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(forfeits, "LOADING_SECONDS", 0.3)
    (tmp_path / "stuck.py").write_text("while True: pass")
    bots = {**tn.bots.from_folder(tmp_path), "greedy": "greedy"}
    result = tournament("reef", bots, 50, forfeit=True, seconds=0.3)
    assert {fault.cause for fault in result.faults} == {"It didn't load. It took more than 0.3 s."}
    assert result.result("greedy") == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_script_needs_no_guard_and_leaves_no_worker_behind(tmp_path, how):
    (tmp_path / "main.py").write_text(f"""
import os, pathlib, signal, tentacles_nb as tn
signal.signal(signal.SIGINT, signal.default_int_handler)

def stuck(view):
    pathlib.Path({str(tmp_path)!r}, f"{{os.getpid()}}.pid").touch()
    while True: pass

tn.analysis.tournament("reef", [stuck, "greedy"], forfeit=True, seconds=100, threads=1)""")
    line = [sys.executable, tmp_path / "main.py"]
    with subprocess.Popen(line, stderr=subprocess.DEVNULL, env={"TMPDIR": str(tmp_path)}) as script:
        while not (found := list(tmp_path.glob("*.pid"))):
            assert script.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(found[0].stem))
        script.send_signal(how)
    for _ in range(200):
        try:
            if worker.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.05)
    worker.kill()
    pytest.fail("The worker went on.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seconds": 1}, "need forfeit=True"),
        ({"forfeit": True, "seconds": 0}, "above 0"),
        ({"forfeit": True, "cols": 99}, "columns"),
        ({"forfeit": True, "game": "consentacle"}, "nobody can forfeit"),
    ],
)
def test_bad_terms_are_named(arguments, cause):
    with pytest.raises(tn.SetupError, match=cause):
        tournament(**{"game": "reef", "bots": ["random", "greedy"], **arguments})
