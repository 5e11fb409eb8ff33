"""The disk cache, tried on a tiny package of kernels, and the way that other numbas compile."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tentacles_nb as tn
from tentacles_nb.compiled.compiling import NOTICE

HELPER = """
from tentacles_nb.compiled.compiling import helper
@helper
def bonus(x):
    return x + {}
"""
KERNELS = """
import sys
from tentacles_nb.compiled.compiling import kernel
from bonus import bonus
{}
if "full disk" in sys.argv:
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
kernels = [{}]
print(sum(each(1) for each in kernels), sum(bool(each.stats.cache_misses) for each in kernels))
"""
KERNEL = "@kernel\ndef twice{}(x):\n    return 2 * bonus(x)\n"
DAMAGE = [
    lambda path: path.write_bytes(b""),
    lambda path: os.truncate(path, path.stat().st_size // 2),
    lambda path: path.write_bytes(zeroed(path.read_bytes())),
    lambda path: (path.unlink(), path.mkdir()),
    lambda path: path.unlink(),
]


def zeroed(data):
    start = len(data) // 8
    return data[:start] + bytes(len(data[start:][:4096])) + data[start + 4096 :]


def python(*arguments, **env):
    command, env = [sys.executable, *arguments], os.environ | env
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True)


class Package:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        (folder / "__pycache__").write_text("A file in the way stops even root from writing here.")

    def write(self, bonus=1, kernels=1):
        (self.folder / "bonus.py").write_text(HELPER.format(bonus))
        names = ", ".join(f"twice{n}" for n in range(kernels))
        source = KERNELS.format("".join(map(KERNEL.format, range(kernels))), names)
        (self.folder / "main.py").write_text(source)

    def run(self, *arguments):
        """The kernels' answers together, and how many of them had to be compiled."""
        done = python(self.folder / "main.py", *arguments, NUMBA_CACHE_DIR=str(self.cache))
        answer, compiled = map(int, done.stdout.split())
        assert NOTICE in done.stderr or not compiled
        return answer, compiled


@pytest.fixture
def package(tmp_path):
    package = Package(tmp_path)
    package.write()
    return package


def test_visitors_to_a_cold_cache_compile_once_and_again_when_a_helper_changes(package):
    with ThreadPoolExecutor(4) as visitors:
        assert sorted(visitors.map(package.run, "abcd")) == [(4, 0)] * 3 + [(4, 1)]
    (package.folder / "bonus.py").write_text(HELPER.format(2))
    assert package.run() == (6, 1)


def test_any_damage_to_any_cached_file_compiles_again_and_mends_it(package):
    cases = [(name, damage) for name in ("*.nbi", "*.nbc", "checksum") for damage in DAMAGE]
    package.write(kernels=len(cases) + 1)
    answer, _ = package.run()
    for number, (name, damage) in enumerate(cases):
        (path,) = package.cache.glob(f"**/twice{number}/**/{name}")
        damage(path)
    assert [package.run(), package.run()] == [(answer, len(cases)), (answer, 0)]


def test_kernels_work_when_the_cache_cant_be_written(package):
    if sys.platform != "win32":  # It has no limit on a file's size.
        assert package.run("full disk") == (4, 1)
    package.cache = package.folder / "main.py"
    assert package.run() == (4, 1)


def test_an_untried_numba_plays_the_same_games(tmp_path):
    """Without LLVM's optimiser, which takes most of the time and is the same either way."""
    play = "[tn.analysis.simulate(g, ['greedy', 'random'], 20).scores.tolist() for g in {}]"
    play = play.format(tn.games.NAMES)
    code = f"""
import tentacles_nb as tn
from tentacles_nb.compiled import jitable
jitable.TRIED_WITH.clear()
del jitable._link_late
print({play})
"""
    done = python("-c", code, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_OPT="0")
    assert "a minute or two" in done.stderr
    assert done.stdout.strip() == str(eval(play))


def test_the_command_leaves_nothing_to_compile():
    code = """
import tentacles_nb as tn
from numba.core import event
from tentacles_nb.analysis.engines import fast_of
with event.install_recorder("numba:compile") as compilations:
    for name in ("reef", "consentacle"):
        tn.analysis.simulate(name, ["greedy", "random"], 2).game(0)
        fast_of(name).rank_moves(tn.games.get(name).new_game().view(0))
print(len(compilations.buffer))
"""
    assert python("-m", "tentacles_nb.analysis").stdout.count("is ready") == 2
    assert python("-c", code).stdout.strip() == "0"
