"""A class's tournament goes on, whatever its bots do."""

import csv
import io
import pickle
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
from tentacles_nb import cli
from tentacles_nb.analysis import tournament
from tentacles_nb.analysis.tournaments import contest, processes, referee
from tentacles_nb.bots.worker import ViewPickler

PATIENT = {"forfeit": True, "seconds": 90}  # No honest bot is late, however busy the machine is.
PASSES = "def my_bot(view): return 'pass'"
CLASS = {
    "fine": (PASSES, None),
    "=2+2": ("class Mine:\n def choose(self, view): return 'call'\ndef aid(): 0", None),
    "random": ("import random, _aid\ndef any_name(view): return random.choice(_aid.ENDS)", None),
    "shallow": (f"import sys\nsys.setrecursionlimit(120)\nprint('ready')\n{PASSES}", None),
    "thinker": ("def f(n): return n and f(n - 1)\ndef bot(view): return f(500) or 'pass'", None),
    "typo": ("def bot(view:", "It didn't load. Line 1 raised SyntaxError"),
    "two": ("def a(v): return 'pass'\ndef b(v): return 'call'", "Its bot could be a or b."),
    "asks": ("import sys\ninput()", "It didn't load. Line 2 raised EOFError"),
    "crash": ("def bot(view):\n return 1 / 0", "Line 2 raised ZeroDivisionError"),
    "deep": ("def bot(view): return bot(view)", "Line 1 raised RecursionError"),
    "exit": ("import sys\ndef bot(view): sys.exit()", "It called exit()."),
    "gone": ("import os\ndef bot(view): os._exit(0)", "It ended its process."),
    "illegal": ("def bot(view): return 'done'", "It played 'done'. No offer is open"),
    "none": ("def bot(view): pass", "It played None."),
    "chatty": ("def bot(view):\n print('hm')\n return 'pass'", "It printed 'hm'."),
    "escape": ("def bot(view): raise ValueError('\\x1b[2J')", "Line 1 raised ValueError:  [2J"),
}


@pytest.fixture
def few_strikes(monkeypatch):
    monkeypatch.setattr(contest, "STRIKES", 1)


def command(folder, *options):
    return cli.main(["tournament", str(folder), "--games", "2", "--seconds", "90", *options])


def hand_in(folder, files):
    for name, source in files.items():
        (folder / name).write_text(source, encoding="utf-8")


def standings(folder):
    with (folder / "standings.csv").open(encoding="utf-8-sig") as file:
        return {row["bot"]: row for row in csv.DictReader(file)}


def test_a_class_with_every_kind_of_fault(tmp_path, capfd, few_strikes):
    hand_in(tmp_path, {f"{name}.py": source for name, (source, _) in CLASS.items()})
    hand_in(tmp_path, {"_aid.py": "ENDS = ['pass', 'call']"})
    assert command(tmp_path) == 0
    said = capfd.readouterr()
    assert "no sandbox" in said.out and not said.err
    assert "hm\n" not in said.out and not (tmp_path / "__pycache__").exists()
    rows = standings(tmp_path)
    rows["=2+2"] = rows.pop("'=2+2")
    for name, (_, cause) in CLASS.items():
        assert rows[name]["games"] == "30"
        assert (cause or "") in rows[name]["cause"]
        assert (f"{name} forfeited" in said.out) == bool(cause) == (rows[name]["forfeits"] != "0")
    assert rows["typo"]["win_rate"] == "0.0"
    assert float(rows["fine"]["win_rate"]) == pytest.approx(26 / 30, abs=1e-3)
    (line,) = (line for line in said.out.splitlines() if line.startswith("  fine "))
    assert line.endswith("22 won by forfeit") and rows["fine"]["won_by_forfeit"] == "22"


def test_every_file_is_accounted_for_and_my_bot_plays(tmp_path, capsys):
    files = {
        "ada.py": (
            f"import aids\ndef bot(view): return 'done'\n{PASSES}",
            "Its entry is my_bot. It could also have been bot.",
        ),
        "bo.py": ("def count(view): return 3\ndef go(view): return 'pass'", "Its entry is go."),
        "aids.py": ("def idle(view): return 'pass'", "Left out. It has no my_bot, and is a helper"),
        "utils.py": ("def double(x): return 2 * x", "Left out. It has no my_bot, and double gave"),
        "empty.py": ("from random import choice", "Left out. It has no my_bot, nor anything"),
        "_emma.py": (PASSES, "Left out. Its name begins with _"),
        "cy.py.txt": (PASSES, "Left out. It is not a .py file."),
    }
    hand_in(tmp_path, {name: source for name, (source, _) in files.items()})
    (tmp_path / "late").mkdir()
    assert command(tmp_path) == 0
    said = capsys.readouterr().out
    for name, (_, words) in files.items():
        assert f"{name}: {words}" in said
    assert "late: Left out. It is a folder." in said
    assert {(bot, row["entry"], row["forfeits"]) for bot, row in standings(tmp_path).items()} == {
        ("ada", "my_bot", "0"),
        ("bo", "go", "0"),
    }


def test_no_name_breaks_printing_and_a_teachers_notes_are_kept(tmp_path, monkeypatch):
    hand_in(tmp_path, {"Łucja.py": PASSES, "007.py": PASSES, "standings.csv": "my notes"})
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    assert command(tmp_path) == command(tmp_path, "--max-moves", "3") == 0
    said = console.buffer.getvalue().decode("cp1252")
    assert "\\u0141ucja" in said and "Left out" not in said and "as it stood: 2 games" in said
    assert set(standings(tmp_path)) == {"Łucja", "'007"}
    assert [path.read_text() for path in tmp_path.glob("*.old-*")] == ["my notes"]


def test_the_results_are_on_disk_before_they_are_printed(tmp_path, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            if "wins" in text:
                raise BrokenPipeError

    hand_in(tmp_path, {"a.py": PASSES, "b.py": PASSES})
    monkeypatch.setattr(sys, "stdout", Closed())
    assert command(tmp_path) == 1
    assert len(standings(tmp_path)) == 2 and (tmp_path / "tournament.html").stat().st_size


def test_a_bots_process_holds_its_own_views_and_no_game():
    def inventory(view):
        import gc

        from tentacles_nb.reef.state import State

        if view.moves_made < 4:
            return "pass"
        things = gc.get_objects()
        seats = {each.player for each in things if type(each) is type(view) and each.moves_made}
        raise ValueError(sum(type(each) in (tn.reef.Game, State) for each in things), seats)

    result = tournament("reef", {"a": inventory, "b": "greedy"}, 2, threads=1, **PATIENT)
    for fault in result.faults:
        assert fault.cause.endswith(f"(0, {{{fault.seats.index('a')}}})")
    assert len(result.faults) == 2


def test_views_arrive_whole_and_a_late_one_costs_no_more_than_an_early_one():
    game, wire = tn.analysis.simulate("reef", ["strong"] * 2, 1).game(0), io.BytesIO()
    now, pickler, views, sizes = game.setup.start(), ViewPickler(wire), [], []
    for player, move in game.history:
        views.append((now := now.play(player, move)).view(0))
        pickler.dump(views[-1])
        sizes.append(wire.tell())
    unpickler = pickle.Unpickler(io.BufferedReader(io.BytesIO(wire.getvalue())))
    assert [unpickler.load() for _ in views] == views
    assert np.median(np.diff(sizes[-50:])) < len(pickle.dumps(views[-1])) / 10


def test_a_bot_that_eats_memory_harms_only_itself(monkeypatch, tmp_path):
    monkeypatch.setattr(processes, "MOST_MEMORY", 150_000_000)
    monkeypatch.setattr(processes, "LEAK", 20_000_000)
    leak = "kept = []\ndef bot(view):\n if view.moves_made < 2: kept.append(b'x' * 50_000_000)\n"
    glut = "import threading\ndef bot(view):\n kept = b'x' * 200_000_000\n threading.Event().wait()"
    hand_in(tmp_path, {"leaky.py": leak + " return 'pass'", "glutton.py": glut})
    result = tournament("reef", tn.bots.from_folder(tmp_path) | {"g": "greedy"}, 2, **PATIENT)
    assert {(fault.bot, fault.cause) for fault in result.faults} == {
        ("glutton", "It took more than 0.15 GB of memory.")
    }


def test_entries_that_call_our_bots_are_marked(tmp_path):
    ours = "from tentacles_nb.reef.bots import Tactics\n"
    files = {
        "bound.py": f"{ours}my_bot = Tactics().choose",
        "late.py": "def my_bot(view):\n import tentacles_nb as tn\n"
        " return tn.bots.make('reef', 'greedy').choose(view) if view.moves_made > 5 else 'pass'",
        "copied.py": "from tentacles_nb.reef.lessons.solutions import my_bot",
        "own.py": f"{ours}from tentacles_nb.reef.lessons.unit import imagine\n"
        "def my_bot(view): return imagine(view, 1) and 'pass'",
        "checked.py": "from tentacles_nb.course import exercise\n"
        "from tentacles_nb.reef.lessons.solutions import margin\n"
        "def my_bot(view): return margin([1, 2]) and 'pass'\n"
        "exercise('reef/code/my_bot').check(my_bot)",
    }
    hand_in(tmp_path, files)
    entrants = tn.bots.from_folder(tmp_path) | {"house": "greedy"}
    result = tournament("reef", entrants, 2, max_moves=12, **PATIENT)
    marks = {"bound": ("Tactics",), "late": ("Style",), "copied": ("the unit's solutions",)}
    assert result.borrowed == marks and not result.faults
    assert "calls our bots (Tactics)" in repr(result)


def test_a_large_class_plays_in_groups_that_fit_in_memory(monkeypatch):
    bots, most = dict.fromkeys("abcde", "random"), []
    whole = tournament("reef", bots, 2, cols=2, rows=2, progress=False)
    monkeypatch.setattr(contest, "GROUP", 2)
    ready = contest.Contest._ready
    monkeypatch.setattr(
        contest.Contest, "_ready", lambda c, name: (ready(c, name), most.append(len(c.processes)))
    )
    grouped = tournament("reef", bots, 2, cols=2, rows=2, forfeit=True)
    assert max(most) == 4 and list(grouped.runs) == list(whole.runs) and not grouped.faults
    assert all(run.game(0).is_over for run in grouped.runs.values())


def test_good_bots_play_the_games_that_they_play_without_forfeits():
    def local(view, rng):
        return rng.choice(view.legal_moves())

    bots = {"local": local, "greedy": "Greedy", "object": tn.bots.make("reef", "random", 0)}
    here, there = (tournament("reef", bots, 4, cols=3, **terms) for terms in ({}, PATIENT))
    assert there.faults == () and there.standings == here.standings
    for seats, run in here.runs.items():
        assert np.array_equal(run.scores, there.runs[seats].scores)
        assert run.game(1) == there.runs[seats].game(1)


def test_a_fault_costs_only_its_game_which_can_be_seen_as_it_stood(monkeypatch):
    monkeypatch.setattr(referee, "MOST_IN_A_ROW", 200)
    greedy, lock = tn.bots.make("reef", "greedy"), threading.Lock()

    def fails_in_seat_one(view):
        print("thinking")
        return 1 / 0 if view.player and view.scores[1] else greedy.choose(view)

    def swapper(view):
        swaps = [move for move in view.legal_moves() if move.kind == "swap"]
        return swaps[view.player * view.moves_made % len(swaps)]

    bots = {"frail": fails_in_seat_one, "swapper": swapper, "locked": lambda view: lock}
    bots["greedy"] = "greedy"
    result = tournament("reef", bots, 2, allow_print=True, **PATIENT)
    assert Counter(f.bot for f in result.faults) == {"locked": 6, "frail": 2, "swapper": 3}
    causes = " ".join(fault.cause for fault in result.faults)
    assert all(words in causes for words in ("can't be sent", "200 moves in a row", "in circles"))
    (frail,) = (f for f in result.faults if f.seats == ("swapper", "frail"))
    run = result.runs[frail.seats]
    game = run.game(frail.game)
    assert (game.moves_made, game.to_act) == (frail.move, (1,))
    assert game.scores == tuple(run.scores[0]) and game.scores[1] > game.scores[0]
    assert (run.wins(0)[0], run.wins(1)[0]) == (1, 0)


@pytest.mark.parametrize(
    ("source", "start"),
    [("while True: pass", "It didn't load."), ("def bot(view): 10**10**10", "It had held up")],
)
def test_a_bot_that_never_answers_costs_one_wait(tmp_path, monkeypatch, few_strikes, source, start):
    if "bot" not in source:
        monkeypatch.setattr(processes, "LOADING_SECONDS", 0.3)
    hand_in(tmp_path, {"stuck.py": source})
    bots = {**tn.bots.from_folder(tmp_path), "greedy": "greedy"}
    result = tournament("reef", bots, 50, forfeit=True, seconds=0.3)
    assert all(fault.cause.endswith("It took more than 0.3 s.") for fault in result.faults)
    assert sum(fault.cause.startswith(start) for fault in result.faults) >= 49
    assert result.result("greedy") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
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
        script.send_signal(signal.Signals[how])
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
        ({"forfeit": True, "cols": 99}, "cols must be"),
        ({"forfeit": True, "game": "consentacle"}, "nobody can forfeit"),
    ],
)
def test_bad_terms_are_named(arguments, cause):
    with pytest.raises(tn.SetupError, match=cause):
        tournament(**{"game": "reef", "bots": ["random", "greedy"], **arguments})
