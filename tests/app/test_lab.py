"""The first minute in JupyterLab."""

import nbformat
from playwright.sync_api import expect

from support.course import solve
from tentacles_nb.course.catalogue import exercises

PANEL = ".jp-NotebookPanel"
LESSON = "reef/06-ending.ipynb"
FIRST = next(each for each in exercises("reef") if each.lesson in LESSON)


def test_the_hub_and_a_lesson_come_alive_by_themselves_in_one_tab(lab, new_page):
    page = new_page(reduced_motion="reduce")
    panels = lab.open(page, "index.ipynb").locator(PANEL)
    link, panel = panels.first.locator(f'.tn-lessons a[href="{LESSON}"]'), panels.nth(1)
    link.click()
    solve(panel.locator(f'.jp-Cell:has(tn-stars[for="{FIRST.id}"])'), FIRST)
    expect(panel).to_have_attribute("data-boards", "live")
    panel.get_by_role("link", name="← Home").click()
    expect(page.locator(".lm-DockPanel .lm-mod-current")).to_have_text("index.ipynb")
    expect(link).to_contain_text("★ 3 of")
    assert page.context.pages == [page]


def test_an_edited_lesson_shows_pictures_and_runs_only_on_a_click(lab, page):
    notebook = nbformat.read(file := lab.notebooks / "reef/01-offers.ipynb", 4)
    first, second, *_ = (cell for cell in notebook.cells if cell.cell_type == "code")
    first.source += "\nopen('ran', 'w').close()"
    notebook.cells = notebook.cells[: notebook.cells.index(second) + 1]
    nbformat.write(notebook, file)
    panel = lab.open(page, "reef/01-offers.ipynb").locator(PANEL)
    expect(panel.locator(".jp-OutputArea img")).to_be_visible()
    page.evaluate(  # Whatever the page had asked of the kernel is done before this is.
        """() => jupyterapp.shell.currentWidget.sessionContext.session.kernel
            .requestExecute({ code: "import time; time.sleep(0.5)" }).done.then(() => {})"""
    )
    assert not file.with_name("ran").exists()
    assert not page.evaluate("jupyterapp.shell.currentWidget.content.widgets.at(-1).model.trusted")
    panel.get_by_role("button", name="Run all cells to play").click()
    expect(panel.locator(".tn-surface")).to_be_visible()
    assert file.with_name("ran").exists()


def test_consentacles_workshop_waits_for_its_notice(lab, page):
    panel = lab.open(page, "consentacle/workshop.ipynb").locator(PANEL)
    workshop = panel.locator(".tn-workshop")
    workshop.wait_for(state="attached")
    expect(workshop).to_be_hidden()
    expect(panel.locator("h1")).to_be_hidden()
    panel.get_by_role("button", name="I am an adult").click()
    expect(workshop).to_be_visible()
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
