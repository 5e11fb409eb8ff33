"""A teacher's pages as part of the course, in every host's folder."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, shown
from support.browser import COMMAND, code, markdown, running, wait_for_page, write_notebook
from support.documents import NOTEBOOKS, ROOT, SAMPLES
from tentacles_nb.course.contents import contents
from tentacles_nb.hosts.lab import copies
from tentacles_nb.hosts.pages.folder import Folder
from tentacles_nb.hosts.pages.render import render
from tentacles_nb.hosts.pages.runner import PageRun
from tentacles_nb.hosts.voila import AppPage
from tentacles_nb.screens.visit import Visit

LESSON = """game = "reef"
title = "Week <b>1</b>"
about = 'A **short** one. <img src=x> ![a](https://example.org/a.png) $x^2$'
[pick]
kind = "choice"
title = "Pick"
task = "Which?"
options = ["This", "That"]
answer = "That"
[half]
kind = "number"
title = "Pick"
task = "A half?"
answer = "1/2"
"""


def showing(source, id):
    """A cell as it is saved once it has shown an exercise."""
    told = {"tentacles": {"stars": id, "title": "From the exercise"}}
    cell = code(source)
    cell.outputs = [nbformat.v4.new_output("display_data", {"text/plain": "x"}, metadata=told)]
    return cell


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "week2.toml").write_text(LESSON)
    cells = [
        markdown("# My *own* page\n\nOn swaps. And more."),
        "x = 1",
        markdown("## One\n\nFirst."),
    ]
    cells += [showing("a", "reef/swap"), markdown("Second."), showing("b", "reef/own/b")]
    write_notebook(tmp_path / "reef/week10.ipynb", *cells, markdown("Goodbye."))
    return tmp_path


def html_of(folder, path):
    page, visit = folder.shipped(path), Visit()
    visit.shows_widgets, visit.folder = False, (folder.root / path).parent
    run = PageRun(page.cells, visit)
    scenes = {n: run.session(n).draw() for n, cell in enumerate(page.cells) if cell.has_session}
    return render(page.notebook, scenes, str, {"script": "", "body": {}})


def ring(html):
    return re.findall(r'href="([^"]+)"', html[html.index('<nav aria-label="Pages"') :])[:3]


def test_added_pages_come_first_under_their_titles_with_their_stars(mine):
    folder = Folder(mine, "reef")
    hub = html_of(folder, "reef/index.ipynb")
    assert hub.index("Week &lt;b&gt;1") < hub.index("My own page") < hub.index("Offers and chains<")
    assert 'href="../week2.ipynb"' in hub and "<span>On swaps.</span>" in hub
    assert 'data-stars="reef/swap reef/own/b"' in hub and 'data-code="reef/code/follow"' in hub
    lesson = html_of(folder, "week2.ipynb")
    assert ring(lesson) == ["reef/index.ipynb", "reef/index.ipynb", "reef/week10.ipynb"]
    assert ring(html_of(folder, "reef/00-play-tonight.ipynb"))[0] == "week10.ipynb"
    assert "<strong>short</strong>" in lesson and "<msup>" in lesson
    assert not re.search("<img|<b>1</b>,|example.org", lesson)
    assert re.findall(r'data-step="(.*?)"', lesson) == ["Pick", "Pick-", "Finish"]
    assert {"week2.ipynb", "reef/week10.ipynb", "reef/play.ipynb"} < set(folder.paths())
    assert not re.search("(?i)consentacle", f"{folder.paths()} {folder.contents()} {lesson} {hub}")


def test_a_notebook_with_no_tags_gets_a_step_for_each_exercise(mine):
    path = "reef/week10.ipynb"
    page = Folder(mine, None).outlined(nbformat.read(mine / path, 4), path)
    steps = [(step["title"], step["stars"]) for step in page.metadata.outline["steps"]]
    assert steps == [("One", "reef/swap"), ("From the exercise", "reef/own/b")]
    sources = [cell.source.split() for cell in page.cells[:-1] if cell.source]
    words = ["On", "swaps.", "And", "more.", "First."]
    assert sources == [words, ["x", "=", "1"], ["a"], ["Second."], ["b"], ["Goodbye."]]
    assert ring(page.cells[-1].outputs[0].data["text/html"])[0] == "../week2.ipynb"


def test_a_teacher_orders_pages_and_hides_ours(mine):
    plan = 'title = "7B"\norder = ["Offers and chains", "week10.ipynb"]\n'
    (mine / "course.toml").write_text(plan + 'hide = ["study", "play", "week2"]')
    folder, found = Folder(mine, "reef"), contents(mine, "reef")
    names = [page.name for page in found.listed]
    assert names[:4] == ["01-offers", "week10", "00-play-tonight", "02-turns"]
    assert names[-1] == "hand-in" and not found.troubles and "week2.ipynb" not in folder.paths()
    assert ring(html_of(folder, "reef/01-offers.ipynb")) == [*["index.ipynb"] * 2, "week10.ipynb"]
    hub = html_of(folder, "reef/index.ipynb")
    assert ">7B</h2>" in hub and '"play.ipynb"' not in hub and "Study the game" not in hub


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("course.toml", 'order = ["weak2"]', "course.toml, in order: .* called 'weak2'"),
        ("course.toml", "hide = 3", "course.toml, in hide: "),
        ("course.toml", "hied = []", "course.toml: .*unknown field 'hied'"),
        ("week3.toml", LESSON.replace('"1/2"', '"half"'), "week3.toml: .*'Pick', in answer"),
        ("week3.toml", LESSON.replace('"Which?"', "Which?"), "week3.toml: Line 7"),
        ("week3.toml", LESSON, "week3.toml, in name: week2.toml has an exercise called 'pick'"),
        (
            "reef/play.toml",
            re.sub(r"(?m)^\[", "[x", LESSON),
            "play.toml has the name of one of our",
        ),
        ("week3.ipynb", "{", "week3.ipynb is damaged"),
    ],
)
def test_a_mistake_is_named_and_the_rest_is_shown(mine, file, text, told):
    (mine / file).write_text(text)
    folder = Folder(mine, None)
    (trouble,) = folder.troubles()
    assert re.match(told, trouble) and folder.shipped("week2.ipynb")
    assert "For the teacher" in html_of(folder, "reef/index.ipynb")


def test_what_is_not_a_page_for_a_class_is_not_listed(mine):
    before = contents(mine, "reef").listed
    shutil.copy(SAMPLES / "reef-1.toml", mine)
    shutil.copy(SAMPLES / "consentacle-1.toml", mine)
    write_notebook(mine / "adults.ipynb", markdown("# Ours"), "tn.consentacle.new_game()")
    write_notebook(mine / "marks.ipynb", "import tentacles_nb as tn", "tn.course.results('in')")
    for name in ("_draft", "Untitled1", "handed-in/ada"):
        write_notebook(mine / f"{name}.ipynb", "1")
    (mine / "shown.toml").write_text(LESSON[: LESSON.index("[half]")].replace("[pick]", "[b]"))
    assert contents(mine, "reef").listed == before and not Folder(mine, None).troubles()
    assert contents(mine, "consentacle").listed[0].title == "Ours"
    assert "adults.ipynb" not in Folder(mine, "reef").paths()


def test_jupyter_gets_a_notebook_for_an_exercise_file_until_somebody_edits_it(mine, monkeypatch):
    copies.update(NOTEBOOKS, mine, "reef")
    made, source = mine / "week2.ipynb", mine / "week2.toml"
    notebook = nbformat.read(made, 4)
    nbformat.validate(notebook)
    assert "<img" not in made.read_text() and "![" not in made.read_text()
    monkeypatch.chdir(mine)
    exec(notebook.cells[2].source, names := {})
    assert eval(notebook.cells[4].source, names).check("That")
    assert ring(eval(notebook.cells[-1].source, names).html)[2] == "reef/week10.ipynb"
    monkeypatch.chdir(mine / "reef")
    source.write_text(LESSON.replace("Week", "The week"))
    assert "The week" in shown(tn.course.hub("reef", folder="")) and "The week" in made.read_text()
    assert "Previous: My own page" in repr(tn.course.nav("reef/00-play-tonight"))
    source.unlink()
    tn.course.nav("week10")
    assert not made.exists()

    source.write_text(LESSON)
    tn.course.nav("week10")
    made.write_text(edited := made.read_text().replace("Week", "Mine"))
    for change in (lambda: source.write_text(LESSON + "\n"), source.unlink):
        change()
        assert "Previous: Mine" in repr(tn.course.nav("week10")) and made.read_text() == edited


def test_where_code_can_be_written_a_lessons_task_stands_on_its_last_page():
    for writes_code in (False, True):
        for game in tn.games.NAMES:
            page = Folder(NOTEBOOKS, None, writes_code=writes_code).shipped
            for lesson in sorted((NOTEBOOKS / game).glob("0*.ipynb")):
                cells = page(f"{game}/{lesson.name}").notebook.cells
                kept = [cell.metadata.tags for cell in cells if "task" in cell.metadata]
                assert kept == [["finish"], ["screen"]] * writes_code, lesson


def test_a_pupil_goes_from_the_hub_through_a_file_to_a_notebook(mine, page):
    cells = [
        markdown("# Last"),
        showing("import tentacles_nb as tn\ntn.course.exercise('reef/swap')", "reef/swap"),
    ]
    write_notebook(mine / "reef/week10.ipynb", *cells)
    line = [*COMMAND, "--no-browser", "--port", 0, "--on-demand", "--only", "reef"]
    line += ["--data", mine / ".data", "--notebooks", mine]
    with running(line, r"(?s)is at (\S+).*Ctrl") as (_, _, found):
        page.goto(found[1])
        wait_for_page(page).get_by_role("link", name="Start with Week").click()
        page.wait_for_url("**/week2.ipynb*")
        click(wait_for_page(page), "answer:1")
        page.get_by_role("link", name="Home").first.click()
        expect(page.locator(".tn-shelf.added a").first).to_contain_text("3 of 6")
        page.get_by_role("link", name="Last ★").click()
        expect(wait_for_page(page).locator(".page-step:visible h2")).to_have_text(
            "From the exercise"
        )
        page.evaluate("location.hash = 'Finish'")
        expect(page.get_by_role("link", name="Next: Play tonight")).to_be_visible()
        page.goto("about:blank")


def test_under_plain_voila_a_notebook_learns_its_neighbours_from_its_kernel(mine, monkeypatch):
    copies.update(NOTEBOOKS, mine, "reef")
    monkeypatch.chdir(mine / "reef")
    notebook = nbformat.read("week10.ipynb", 4)
    page, _ = AppPage().preprocess(notebook, {"metadata": {"name": "week10"}})
    imports, call = page.cells[-1].source.splitlines()
    exec(imports, names := {})
    assert ring(eval(call, names).html) == [
        "../week2.ipynb",
        "index.ipynb",
        "00-play-tonight.ipynb",
    ]


def test_the_guides_files_make_a_course(tmp_path):
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    lesson, plan = re.findall(r"(?s)```toml\n(.*?)```", guide)
    for name, text in {"week2": lesson, "course": plan, "week-1": LESSON}.items():
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    found = contents(tmp_path, "reef")
    assert not found.troubles and found.listed[3].title == "Week 2: chances"
