"""The product on the oldest version of each dependency that `pyproject.toml` allows."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

import tentacles_nb as tn
from support import browser as web
from support.course import board_of, solve

FIRST = tn.course.exercises("reef")[0]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("floors"), find_uv_bin()
    subprocess.run([uv, "venv", "-q", "-p", sys.executable, folder], check=True)
    install = [uv, "pip", "install", "-q", "-p", folder, "--resolution=lowest-direct"]
    subprocess.run([*install, "-e", web.ROOT], check=True)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "python"


def test_a_lesson_works_in_the_app(python, page):
    with web.serve(command=(python, *web.COMMAND[1:])) as app:
        app.open(page, f"reef/{FIRST.lesson}.ipynb")
        solve(board_of(page, FIRST.id), FIRST)
        expect(page.get_by_text("Solved!").first).to_be_visible()


def test_a_board_works_in_jupyterlab(python, page, tmp_path):
    cell = f"import tentacles_nb as tn\ntn.course.exercise({FIRST.id!r})"
    web.write_notebook(tmp_path / "mine.ipynb", cell)
    with web.jupyterlab(tmp_path, command=(python, *web.COMMAND[1:])) as lab:
        lab.run_all(lab.open(page, "mine.ipynb"))
        solve(page.locator(".jp-OutputArea"), FIRST)
        expect(page.get_by_text("Solved!").first).to_be_visible()


def test_kernels_tables_and_workbooks_give_the_same_answers(python, tmp_path):
    book = next((web.ROOT / "tests/files/libreoffice").glob("*.xlsx"))
    answers = f"""[
        tn.analysis.simulate("reef", ["greedy", "random"], 20).turns().pearls.tolist(),
        tn.files.write_cards(tn.load_cards({str(book)!r}), "toml"),
    ]"""
    env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_OPT": "0"}
    line = [python, "-c", f"import tentacles_nb as tn; print({answers})"]
    assert subprocess.check_output(line, env=env, text=True).strip() == str(eval(answers))
