"""`tentacles-nb site`, with a teacher's folder. It is built once, and each Python starts slowly."""

import io
import json
import re
import shutil
from contextlib import redirect_stdout
from pathlib import Path
from posixpath import normpath
from urllib.parse import unquote
from zipfile import ZipFile, is_zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from support.boards import click, settle
from support.browser import (
    PHONE,
    code,
    markdown,
    serious_findings,
    wait_for_page,
    wait_until,
    write_notebook,
)
from support.course import board_of, solve
from support.firefox import firefox
from support.layout import faults
from support.site import UNDER, cut_off_page, file_host
from tentacles_nb.boards.design import design_of
from tentacles_nb.cli import main
from tentacles_nb.course.catalogue import exercises

RELEASED = json.loads(
    Path(__file__).parents[1].joinpath("released/samples/site-0.2.0.json").read_bytes()
)
FIRST, SECOND, *_ = (each for each in exercises("reef") if each.lesson == "01-offers")
WINNERS = "def winners(scores): return [n for n, s in enumerate(scores) if s == max(scores)]"
# With a clock that gains a second whenever it is read.
ENDLESS = """\
import itertools, tentacles_nb.core.browser as browser
browser.monotonic = itertools.count().__next__
def winners(scores):
    while True:
        try: pass
        except Exception: pass
"""
EXERCISE = """\
game = "reef"
[a-half]
kind = "number"
title = "{title}"
task = "What is $\\\\frac{{1}}{{2}}$ as a decimal?"
answer = 0.5
"""
DONE = (
    "const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));"
)
STORE = f"""async (stored) => {{ {DONE}
  Object.assign(localStorage, stored.localStorage);
  for (const [name, {{ version, stores }}] of Object.entries(stored.indexedDB)) {{
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => Object.entries(stores).forEach(([store, rows]) => {{
      const made = opening.result.createObjectStore(store);
      Object.entries(rows).forEach(([key, row]) => made.put(row, key));
    }});
    (await done(opening)).close();
  }}
}}"""
STORED = f"""async (path) => {{ {DONE}
  const database = await done(indexedDB.open("JupyterLite Storage - /{UNDER}/"));
  const file = await done(database.transaction("files").objectStore("files").get(path));
  database.close();
  return JSON.stringify(file ?? null);
}}"""


def teachers_folder(mine):
    (mine / "handed-in").mkdir(parents=True)
    for name, text in {
        "week1.toml": EXERCISE.format(title="Week one"),
        "next-week.toml": EXERCISE.format(title="A secret test").replace("a-half", "test"),
        "_read.toml": EXERCISE.format(title="From a file").replace("a-half", "read"),
        "course.toml": 'hide = ["next-week"]',
        "helper.py": 'FILE = "_read.toml"',
        "notes.txt": "Linked.",
        "class.csv": "A secret pupil",
        "handed-in/ada.json": "A secret pupil",
    }.items():
        (mine / name).write_text(text, encoding="utf-8")
    write_notebook(  # It has never been run.
        mine / "my notes.ipynb",
        markdown("# My notes\n\nSee $x^2$, [these](notes.txt) and [those](lost.txt)."),
        "import tentacles_nb as tn\nimport helper\nimport numpy",
        "print(numpy.arange(7).sum() * 101)",
        "tn.course.exercise(helper.FILE)",
    )
    saved = code("import numpy\nprint('run again')")
    saved.update(execution_count=1, outputs=[nbformat.v4.new_output("stream", text="as saved")])
    write_notebook(mine / "saved.ipynb", markdown("# Saved"), saved)
    write_notebook(mine / "adults.ipynb", markdown("# A secret test of Consentacle"))
    return mine


@pytest.fixture(scope="module")
def built(npm, tmp_path_factory):
    """The site's folder, and what the command said."""
    folder = tmp_path_factory.mktemp("host") / UNDER
    mine = teachers_folder(tmp_path_factory.mktemp("mine"))
    with redirect_stdout(io.StringIO()) as said:
        assert main(["site", str(folder), "--only", "reef", "--notebooks", str(mine)]) == 0
    return folder, said.getvalue()


@pytest.fixture
def site(built):
    return built[0]


@pytest.fixture
def host(site):
    with file_host(site.parents[1]) as host:
        yield host


@pytest.fixture
def page(browser, host):
    with cut_off_page(browser, **PHONE) as page:
        page.pythons = []
        page.on("worker", lambda worker: page.pythons.append(worker))
        yield page


def follow(page, address):
    """As a link on the page would."""
    link = "(href) => document.body.appendChild(Object.assign(document.createElement('a'), {href}))"
    page.evaluate(
        f"(href) => {{ document.body.dataset.page = 'left'; ({link})(href).click() }}", address
    )
    return wait_for_page(page)


def listeners(page):
    tools = page.context.new_cdp_session(page)
    found = (
        tools.send("Runtime.evaluate", {"expression": name}) for name in ("window", "document")
    )
    ids = [{"objectId": each["result"]["objectId"]} for each in found]
    return sum(len(tools.send("DOMDebugger.getEventListeners", id)["listeners"]) for id in ids)


def clicks_of(exercise):
    game = exercise.start
    for player, move in exercise.solution:
        yield from design_of("reef").clicks(game.view(player), move)
        game = game.play(player, move)


def stars(page):
    return page.evaluate("tentaclesProgress.read().stars")


def every_file(site):
    for file in (file for file in site.rglob("*") if file.is_file()):
        yield str(file.relative_to(site)), file.read_bytes()
        if file.suffix in (".zip", ".whl") and is_zipfile(file):
            with ZipFile(file) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())


def test_it_holds_nothing_of_the_other_game_or_of_the_teachers_private_files(site):
    for name, data in every_file(site):
        for word in (b"consentacle", b"a secret pupil", b"a secret test"):
            assert word not in name.encode() + data.lower() or name.endswith("/LICENSE"), name


def test_the_build_names_what_it_published_and_what_a_browser_cannot_run(built):
    _, said = built
    assert (
        "yours: _read.toml, helper.py, my notes.ipynb, notes.txt, saved.ipynb, week1.toml." in said
    )
    assert re.search("my notes.ipynb can't all run .*“import tentacles_nb as tn” needs numpy", said)
    assert "my notes.ipynb links to lost.txt, which isn't there." in said


def test_no_link_leads_nowhere_and_only_question_pages_have_pictures(site):
    for file in [*site.glob("*.html"), *site.glob("reef/*.html")]:
        html = file.read_text(encoding="utf-8")
        for link in set(re.findall(r' (?:href|src)="([^"#?:]+)["#?]', html)) - {"lost.txt"}:
            assert Path(normpath(file.parent / unquote(link))).is_file(), (file.name, link)
        is_question = "data-guess" in html or file.stem == "train"
        assert is_question or 'class="page-picture' not in html, file.name
        assert "page-rich" not in html and "this part of the page went wrong" not in html


def test_a_touch_is_kept_while_python_starts_and_one_python_serves_every_page(host, page):
    host.lets_python_start.clear()
    page.goto(f"{host.url}reef/01-offers.html")
    first, *rest = clicks_of(FIRST)
    board = board_of(page, FIRST.id)
    board.locator(f'[data-click="{first}"]').click()
    expect(page.locator("#page-status")).to_contain_text("Got it. Python is starting")
    host.lets_python_start.set()
    settle(wait_for_page(page))
    for target in rest:
        click(board, target)
    assert stars(page) == {FIRST.id: 3}
    page.locator("[data-next]:visible").click()

    follow(page, "play.html")
    assert "search" not in page.locator("#page [value]").evaluate_all(
        "all => all.map((e) => e.value)"
    )
    click(page, "start:bot")
    click(page, "hint")
    expect(page.locator("#page")).to_contain_text("This is the simpler hint")
    click(page, "pass")
    page.wait_for_url("**/play.html?game=*")
    game = page.url

    follow(page, "peeks.html")
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".page-picture").first).to_contain_text("This is a picture")
    expect(page.locator(".page-picture input").first).to_be_disabled()
    counts = []
    for _ in range(2):
        page.go_back()
        expect(page.locator(".tn-log")).to_contain_text("Inky")
        assert page.url == game
        page.go_back()
        expect(board_of(page, SECOND.id)).to_be_visible()
        counts.append(
            (listeners(wait_for_page(page)), page.evaluate("document.styleSheets.length"))
        )
        page.go_forward()
        expect(page.locator(".tn-log")).to_be_attached()
        page.go_forward()
        expect(page.locator(".page-picture").first).to_be_visible()
    assert counts[0] == counts[1]

    follow(page, "index.html")
    page.get_by_role("link", name="My notes").last.click()
    expect(page.locator("#page")).to_contain_text("2121")
    expect(page.locator(".page-text math")).to_have_count(1)
    for name in ("my notes", "week1"):
        follow(page, f"{host.url}{name}.html")
        page.get_by_label("Your answer").fill("1 - 1/2")
        click(page, "check")
    assert len(stars(page)) == 3
    expect(follow(page, "saved.html").locator("#page")).to_contain_text("as saved")
    assert len(page.pythons) == 1


def test_code_is_checked_and_kept_and_an_endless_loop_is_stopped(host, page):
    def open_editor(tab):
        tab.goto(f"{host.url}reef/06-ending.html#Finish")
        tab.get_by_text("A task in code, if you like").click()
        return tab.get_by_label("Your code for winners")

    def run(source):
        editor.fill(source)
        editor.press("Control+Enter")
        return page.locator(".tn-checked")

    editor = open_editor(page)
    editor.fill("")
    editor.press_sequentially("def winners(scores):\nif scores:\nprint('<b>')\n")
    page.once("dialog", lambda dialog: dialog.accept("Inky.py"))
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download").click()
    assert saving.value.suggested_filename == "Inky.py"
    assert saving.value.path().read_text() == editor.input_value().rstrip() + "\n"
    editor.press("Backspace")
    editor.press_sequentially("return scores.most")
    typed = "def winners(scores):\n    if scores:\n        print('<b>')\n    return scores.most"
    expect(editor).to_have_value(typed)
    expect(run(typed)).to_contain_text("failed, at `return scores.most`", timeout=90_000)
    expect(page.locator(".tn-help pre")).to_have_text("<b>")
    assert serious_findings(page, ".page-code-task") == faults(page, ".page-code-task") == []
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Run and check")).to_be_focused()
    expect(run("def winners(:")).to_contain_text("Python can't read line 1")
    expect(run(ENDLESS)).to_contain_text("was still running after 10 seconds")

    host.lets_python_start.clear()  # The editor needs none.
    other = open_editor(page.context.new_page())
    expect(other).to_have_value(ENDLESS)
    editor.fill("# First")
    wait_until(lambda: "# First" in str(other.page.evaluate("({ ...localStorage })")))
    other.fill("# Second")
    other.page.reload()
    other.page.get_by_text("A task in code, if you like").click()
    expect(other).to_have_value("# Second")
    other.page.get_by_label("Versions of your code").select_option(index=1)
    expect(other).to_have_value("# First")
    other.page.close()
    host.lets_python_start.set()

    run("import itertools\nsum(itertools.repeat(0))")  # Python can't end this one by itself.
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".page-code-task")).to_contain_text("Python was stopped")
    expect(run(WINNERS)).to_contain_text("★★★ Right", timeout=90_000)
    assert stars(page) == {"reef/code/winners": 3}


def test_it_works_offline_and_a_newer_build_takes_over(browser, site, tmp_path):
    own = tmp_path / UNDER
    shutil.copytree(site, own, ignore=shutil.ignore_patterns("build", "extensions", "*.whl"))
    with file_host(tmp_path) as host, cut_off_page(browser) as page:
        page.goto(host.url)
        page.wait_for_selector("[data-works-offline]", timeout=90_000)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["manifest"]["startUrl"] == page.url and not manifest["errors"]
        host.is_away = True
        page.goto(f"{host.url}reef/01-offers.html")
        solve(board_of(wait_for_page(page), FIRST.id), FIRST)

        (old,) = (own / "app").iterdir()
        for file in [*own.glob("reef/*.html"), *old.glob("offline-*.json")]:
            file.write_bytes(file.read_bytes().replace(old.name.encode(), b"newer"))
        old.rename(old.with_name("newer"))
        host.is_away = False
        page.get_by_role("link", name="Home").first.click()
        page.wait_for_selector("[data-kind=hub][data-works-offline]", timeout=90_000)
        assert page.evaluate("caches.keys()").count(f"tentacles-nb {host.url} newer") == 1
        assert old.name not in page.content() + str(page.evaluate("caches.keys()"))
        assert stars(page) == {FIRST.id: 3}


def test_what_version_0_2_stored_opens_and_its_addresses_lead_on(host, page):
    page.goto(f"{host.url}jupyter-lite.json")
    page.evaluate(STORE, RELEASED)
    page.goto(f"{host.url}notebooks/index.html?path=reef/play.ipynb")
    page.wait_for_url("**/reef/play.html")
    page.get_by_role("link", name="Carry on").click()
    expect(page.locator(".tn-log")).to_contain_text("Coral adds a whale", timeout=90_000)
    follow(page, "workshop.html")
    wait_until(
        lambda: (
            "Old draft"
            in page.locator("input, textarea").evaluate_all("all => all.map((e) => e.value)")
        )
    )
    follow(page, "index.html")
    assert stars(page) == {"reef/code/winners": 3}

    page.set_viewport_size({"width": 1200, "height": 900})
    page.goto(f"{host.url}notebooks/index.html?path=reef/06-ending.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="# mine")
    expect(page.get_by_text("there is a later version of the page")).to_be_visible(timeout=90_000)
    expect(cell).to_be_visible()
    page.get_by_role("button", name="Back to the page").click()
    page.wait_for_url("**/reef/06-ending.html*")


def test_a_notebook_runs_as_far_as_it_can_and_two_tabs_keep_their_edits(host, page):
    def write(tab, source):
        editor = tab.locator(".jp-CodeCell .cm-content").last
        editor.fill(source)
        return editor

    page.set_viewport_size({"width": 1200, "height": 900})
    page.goto(f"{host.url}my%20notes.html#Finish")
    page.get_by_role("link", name="Open as a notebook").click()
    expect(page.get_by_text("needs a library that a browser lacks")).to_be_visible(timeout=180_000)
    expect(page.locator(".jp-Notebook")).to_contain_text("2121")
    page.get_by_role("button", name="OK").click()
    check = (
        "tn.course.exercise('reef/code/winners').check(winners).message, open(helper.FILE).read()"
    )
    write(page, ENDLESS + check).press("Control+Enter")
    expect(page.locator(".jp-OutputArea").last).to_contain_text(
        re.compile("was stopped.*From a", re.DOTALL)
    )
    wait_until(lambda: "winners" in page.evaluate(STORED, "my notes.ipynb"))

    other = page.context.new_page()
    other.set_viewport_size(page.viewport_size)  # A phone folds the toolbar's buttons away.
    other.goto(page.url)
    expect(other.get_by_role("button", name="Restore this page")).to_be_visible(timeout=90_000)
    write(page, "# First")
    wait_until(lambda: "# First" in page.evaluate(STORED, "my notes.ipynb"))
    write(other, "# Second")
    wait_until(lambda: "# Second" in page.evaluate(STORED, "my notes.mine-1.ipynb"))
    other.close()
    page.get_by_role("button", name="Restore this page").click()
    expect(page.get_by_text("The page is restored")).to_be_visible()
    assert page.evaluate(STORED, "my notes.ipynb") == "null"  # So a later version will show.
    assert "# First" in page.evaluate(STORED, "my notes.mine-2.ipynb")


def test_a_lesson_a_task_and_going_offline_in_firefox(firefox_program, host):
    def arrive(page):
        tab.wait_for(
            f"location.pathname.endsWith('{page}') && document.body.dataset.page === 'ready'"
        )

    with firefox(firefox_program) as tab:
        tab.open(f"{host.url}reef/index.html")
        tab.wait_for("'worksOffline' in document.body.dataset")
        host.is_away = True
        tab.open(f"{host.url}reef/index.html?again")
        tab.evaluate("window.isSameDocument = true")
        tab.click('a[href^="01-offers.html"]')
        tab.wait_for("document.querySelector('page-steps')?.isConnected")
        arrive("01-offers.html")
        for target in clicks_of(FIRST):
            tab.click(f'[data-click="{target}"]')
        tab.evaluate("history.back()")
        tab.click('a[href="unit-1-chances.html"]')
        tab.wait_for("document.querySelector('tn-code textarea')?.isConnected")
        arrive("unit-1-chances.html")
        tab.evaluate("document.querySelector('tn-code textarea').value = 'print(6 * 7070)'")
        tab.click('[data-click="run"]')
        assert "42420" in tab.text() and tab.evaluate("window.isSameDocument")
        assert tab.evaluate("tentaclesProgress.read().stars") == {FIRST.id: 3}
        assert tab.problems == []
