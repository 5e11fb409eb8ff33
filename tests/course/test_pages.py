"""The list of pages against the notebooks themselves."""

import json
import re
import subprocess
import sys
from functools import cache

import pytest
from bs4 import BeautifulSoup

import tentacles_nb as tn
from support.browser import write_notebook
from support.documents import ROOT
from tentacles_nb import games
from tentacles_nb.course.catalogue import find, steps
from tentacles_nb.course.pages import pages
from tentacles_nb.hosts.notebooks import bundled

PAGES = [page for game in games.NAMES for page in pages(game)]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.path)
LESSONS = [page for page in PAGES if steps(page)]


@cache
def cells(page):
    notebook = json.loads((bundled() / page.path).read_text(encoding="utf-8"))
    return [("".join(c["source"]), c["metadata"].get("tags", [])) for c in notebook["cells"]]


def test_the_list_holds_every_notebook():
    found = {path.relative_to(bundled()).as_posix() for path in bundled().glob("[!.]*/*.ipynb")}
    assert {page.path for page in PAGES} == found - {f"{p.game}/index.ipynb" for p in PAGES}


@each_page
def test_a_page_ends_with_its_own_navigation(page):
    source, tags = cells(page)[-1]
    assert source.endswith(f'nav("{page.game}/{page.name}")')
    assert tags == ["finish"] * (page in LESSONS)


@each_page
def test_the_games_are_kept_apart(page):
    if page.game == "consentacle":
        source, tags = cells(page)[0]
        assert source.endswith('notice("consentacle")')
        assert "notice" in tags
    else:
        for file in (page.path, "reef/index.ipynb"):
            text = (bundled() / file).read_text(encoding="utf-8").lower()
            assert "consentacle" not in text and "../index" not in text


def test_previous_and_next_follow_the_list_and_stay_in_the_game():
    def links(page):
        return re.findall(r'href="([^"]+)"', tn.course.nav(page.path)._repr_html_())

    reef, home = pages("reef"), "index.ipynb"
    assert links(reef[0]) == [home, home, reef[1].file]
    assert links(reef[3]) == [reef[2].file, home, reef[4].file]
    assert links(reef[-1]) == [reef[-2].file, home, home]
    with pytest.raises(tn.SetupError, match="reef/nowhere"):
        tn.course.nav("reef/nowhere")


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.path)
def test_a_lesson_shows_its_steps_in_order_each_under_its_heading(page):
    shown, before = [], ""
    for source, _ in cells(page):
        if found := re.fullmatch(r'exercise\("(.+)"\)', source):
            assert before.startswith(f"## {find(found[1]).title}\n")
            shown.append(found[1])
        elif found := re.fullmatch(r'(guided_game|quiz)\("(.+)"\)', source):
            shown.append(f"{found[2]}/{found[1].replace('_', '-')}")
        before = source
    assert tuple(shown) == steps(page)
    assert any("lab-only" in tags for _, tags in cells(page))


def test_lessons_load_no_heavy_library():
    code = (
        "import sys; from tentacles_nb import course, games\n"
        "for g in games.NAMES:\n"
        "    course.hub(g), course.quiz(g).presenter.picture(), course.guided_game(g)\n"
        "    course.exercise(course.exercises(g)[0].id).presenter.picture()\n"
        "print({'numba', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_manuals_command_gives_a_page_with_its_pictures(tmp_path):
    command = re.search(
        r"`jupyter (nbconvert .*) NOTEBOOK`", (ROOT / "docs/teaching.md").read_text("utf-8")
    )
    calls = 'exercise("reef/swap")', 'hand_in("reef")', 'hub("reef")', 'reference.search("reef")'
    write_notebook(
        tmp_path / "a.ipynb", "import tentacles_nb as tn", *(f"tn.course.{c}" for c in calls)
    )
    subprocess.run([sys.executable, "-m", *command[1].split(), "a.ipynb"], cwd=tmp_path, check=True)
    page = BeautifulSoup((tmp_path / "a.html").read_text(encoding="utf-8"), "html.parser")
    picture, *texts = page.select(".jp-OutputArea-output")
    assert picture.select("img, svg") and len(texts) == 3
    assert all(each.text.strip() and not each.text.strip().startswith("<") for each in texts)
