"""`tentacles-nb site`. Each start of Python in the browser costs 15 seconds, so there are two."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from support.boards import click, settle
from support.browser import wait_until
from support.course import solve
from support.site import UNDER, alive, cut_off_page, file_server
from tentacles_nb import games
from tentacles_nb.cli import main
from tentacles_nb.course.catalogue import exercises
from tentacles_nb.course.pages import pages
from tentacles_nb.hosts.site import build, contents

LESSON = "reef/06-ending.ipynb"
*_, LAST = (each for each in exercises("reef") if each.lesson in LESSON)
TASK = """\
def winners(scores): return [n for n, s in enumerate(scores) if s == max(scores)]
exercise("reef/code/winners").check(winners)"""
PLAY = 'from tentacles_nb.studio.play import play_page\nplay_page("reef")'
STORED = """async (path) => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const { name } = (await indexedDB.databases()).find((db) => db.name.startsWith("JupyterLite"));
  const database = await done(indexedDB.open(name));
  const file = await done(database.transaction("files").objectStore("files").get(path));
  database.close();
  return JSON.stringify(file ?? null);
}"""


@pytest.fixture(scope="module")
def site(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / UNDER
    assert main(["site", str(folder), "--only", "reef"]) == 0
    return folder


@pytest.fixture
def page(browser, site):
    with file_server(site.parents[1]) as address, cut_off_page(browser) as page:
        page.goto(address)
        yield page


def cells(site, path):
    return json.loads((site / "files" / path).read_bytes())["cells"]


def saved_from(site, path):
    """The cells that a page shows and can't run."""
    found = cells(site, path)
    return found[[*(cell["id"] for cell in found), "saved"].index("saved") :]


def run(cell, source):
    editor = cell.locator(".cm-content")
    cell.scroll_into_view_if_needed()
    editor.fill(source)
    editor.press("Control+Enter")


def test_a_lesson_a_task_and_a_game_work_and_outlast_a_reload(page):
    tile = page.locator(f'.tn-lessons a[href$="{LESSON}"]')
    page.goto(f"{tile.evaluate('link => link.href')}#{LAST.anchor}")  # As "Go on" leads there.
    code = alive(page).locator(".jp-CodeCell")
    expect(page.get_by_role("heading", name=LAST.title)).to_be_in_viewport()
    solve(code.filter(has=page.locator(f'tn-stars[for="{LAST.id}"]')), LAST)
    run(code.filter(has_text="def winners"), TASK)
    expect(page.locator(".tn-verdict").last).to_contain_text("★★★ Right")

    run(table := code.last, PLAY)
    levels = table.locator("[name=level]")
    settle(table)
    *plain, compiled = games.get("reef").ladder
    assert levels.evaluate("list => [...list.options].map((o) => o.value)") == plain, compiled
    levels.select_option(plain[-1])
    for target in ("start:bot", "pass"):
        click(table, target)
    expect(table.locator(".tn-log")).to_contain_text("Coral")
    expect(table).not_to_contain_text("Coral is playing")
    settle(table)
    before = table.locator(".tn-log").inner_text()

    page.reload()
    page.get_by_role("button", name="Run all cells to play").click()  # It is edited now.
    alive(page)
    table.scroll_into_view_if_needed()
    expect(table.locator(".tn-log")).to_have_text(before, use_inner_text=True)
    page.get_by_role("link", name="← Home").click()
    expect(tile).to_contain_text("★ 3 of")
    stars = page.evaluate("tentaclesProgress.read().stars")
    assert stars == {LAST.id: 3, "reef/code/winners": 3}


def test_a_page_that_needs_numba_shows_its_results_and_starts_no_python(site, page):
    study = next(p for p in pages("reef") if p.section == "study" and saved_from(site, p.path))
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name=study.title).click()
    expect(page.locator("blockquote").first).to_contain_text("install tentacles-nb on a computer")
    chart = page.locator(".jp-RenderedMarkdown img").first
    expect(chart).to_have_attribute("src", re.compile("^data:image/"))
    answer = page.locator(".jp-RenderedMarkdown").get_by_text("The answer:")
    expect(answer).to_be_hidden()
    page.locator("summary", has_text="Make your guess").click()
    expect(answer).to_be_visible()
    assert not [url for url in asked if "static/pyodide" in url]
    # ipywidgets takes for granted that a notebook has a kernel, and has nothing to draw here.
    page.problems[:] = [each for each in page.problems if "(reading 'kernel')" not in each]


def test_two_tabs_keep_both_their_edits_and_the_page_can_be_restored(site, page):
    study = next(p for p in pages("reef") if p.section == "study" and saved_from(site, p.path))
    page.get_by_role("link", name=study.title).click()  # It starts no Python.
    restore = page.get_by_role("button", name="Restore this page")
    expect(restore).to_be_visible()
    (other := page.context.new_page()).goto(page.url)
    expect(other.get_by_role("button", name="Restore this page")).to_be_visible()

    def retitle(tab, title):
        tab.locator(".jp-Cell h1").dblclick()
        tab.locator(".jp-MarkdownCell .cm-content").first.fill(f"# {title}")

    retitle(page, "First")
    wait_until(lambda: "# First" in page.evaluate(STORED, study.path))
    retitle(other, "Second")
    other.get_by_role("button", name="Go on in that copy").click()
    other.wait_for_url("**/*.mine-1.ipynb")
    expect(other.locator(".jp-Cell h1")).to_contain_text("Second")
    page.reload()
    expect(page.locator(".jp-Cell h1")).to_contain_text("First")
    restore.click()
    expect(page.locator(".jp-Cell h1")).to_contain_text(study.title)
    assert page.evaluate(STORED, study.path) == "null"  # So a later version will show.
    page.get_by_role("button", name="Open my version").click()
    page.wait_for_url("**/*.mine-2.ipynb")
    expect(page.locator(".jp-Cell h1")).to_contain_text("First")
    page.problems[:] = [each for each in page.problems if "(reading 'kernel')" not in each]


def test_only_studies_and_the_units_tournament_are_saved_results(site):
    for page in pages("reef"):
        if page.section != "study" and (saved := saved_from(site, page.path)):
            assert page.section == "unit" and "import tournament" in "".join(saved[1]["source"])


def test_a_site_for_one_game_offers_nothing_of_the_other(site):
    shown = [site / "index.html", site / "jupyter-lite.json"]
    for file in [*shown, *site.glob("files/**/*.*"), *site.glob("api/contents/**/*.*")]:
        assert b"consentacle" not in file.read_bytes().lower(), file
    with ZipFile(next(site.rglob("tentacles_nb-*.whl"))) as wheel:
        lessons = [n for n in wheel.namelist() if re.search(r"consentacle/lessons/.*toml", n)]
        assert lessons and not any(map(wheel.read, lessons))


def test_a_folder_of_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "holds thesis.txt" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_new_site_replaces_the_old_one_and_keeps_what_the_user_added(tmp_path):
    folder = tmp_path / "site"
    for version in ("old", "new"):
        contents.write_all(
            tmp_path / version, {"index.html": version.encode(), f"{version}/a": b""}
        )
        build._replace(folder, build._earlier_files(folder), tmp_path / version)
        (folder / f"{version}.txt").touch()
    assert {p.name for p in folder.glob("[!.]*")} == {"index.html", "new", "old.txt", "new.txt"}
    assert (folder / "index.html").read_text() == "new"
