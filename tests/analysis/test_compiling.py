"""The disk cache, tried on a tiny package of kernels."""

import os
import subprocess
import sys

import pytest

from tentacles_nb.analysis.compiling import NOTICE

HELPER = """
from tentacles_nb.analysis.compiling import helper
@helper
def bonus(x):
    return x + {}
"""
KERNEL = """
import sys
from tentacles_nb.analysis import jitable
jitable.TRIED_WITH *= "untried" not in sys.argv
from tentacles_nb.analysis.compiling import kernel
from bonus import bonus
@kernel
def twice(x):
    return 2 * bonus(x)
print(twice(1))
"""


@pytest.fixture
def run(tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    (package / "main.py").write_text(KERNEL)
    (package / "__pycache__").write_text("A file in the way stops even root from writing here.")

    def run(bonus, *arguments, cache=tmp_path / "cache"):
        (package / "bonus.py").write_text(HELPER.format(bonus))
        env = os.environ | {"XDG_CACHE_HOME": str(cache), "NUMBA_CACHE_DIR": str(cache)}
        command = [sys.executable, package / "main.py", *arguments]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return int(done.stdout), NOTICE in done.stderr

    return run


def test_a_read_only_package_compiles_once_and_again_when_a_helper_changes(run):
    assert [run(1), run(1), run(2)] == [(4, True), (4, False), (6, True)]


def test_kernels_work_with_nowhere_to_cache_and_with_an_untried_numba(run, tmp_path):
    assert run(1, "untried", cache=tmp_path / "package" / "main.py") == (4, True)


def test_the_command_leaves_nothing_to_compile():
    code = """
import tentacles_nb as tn
for name in ("reef", "consentacle"):
    tn.analysis.simulate(name, ["greedy", "random"], 2).game(0)
    tn.games.get(name).fast.rank_moves(tn.games.get(name).new_game().view(0))
"""
    options = {"capture_output": True, "text": True, "check": True}
    warming = subprocess.run([sys.executable, "-m", "tentacles_nb.analysis"], **options)
    assert warming.stdout.count("is ready") == 2
    assert NOTICE not in subprocess.run([sys.executable, "-c", code], **options).stderr
