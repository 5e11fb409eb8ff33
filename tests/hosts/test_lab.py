"""The first minute in JupyterLab."""

import shutil
import sys
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from support import browser as web
from support.course import solve
from support.documents import NOTEBOOKS
from tentacles_nb.course.catalogue import exercises

PANEL = ".jp-NotebookPanel"
LESSON = "reef/06-ending.ipynb"
FIRST = next(each for each in exercises("reef") if each.lesson in LESSON)


def test_the_hub_and_a_lesson_come_alive_by_themselves_in_one_tab(lab, new_page):
    page = new_page(reduced_motion="reduce")
    panels = lab.open(page, "reef/index.ipynb").locator(PANEL)
    link, panel = panels.first.locator(f'.tn-shelf a[href="{LESSON[5:]}"]'), panels.nth(1)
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


def cells_in(file):
    return [(cell.cell_type, cell.source) for cell in nbformat.read(file, 4).cells]


def test_a_stray_key_changes_nothing_and_an_edited_page_is_restored_with_nothing_lost(lab, page):
    file = lab.notebooks / "reef/puzzles.ipynb"
    shipped = cells_in(file)
    panel = lab.open(page, "reef/puzzles.ipynb").locator(PANEL)
    expect(panel).to_have_attribute("data-boards", "live")
    text, code = panel.locator(".jp-MarkdownCell").first, panel.locator(".jp-CodeCell").first
    for cell, keys in (text, "y Enter x d d Shift+M"), (code, "m 1 r"):
        cell.locator(".jp-InputPrompt").click()
        for key in keys.split():
            page.keyboard.press(key)
    expect(panel.get_by_text("That key would change a cell")).to_be_visible()
    panel.locator('.jp-NotebookPanel-toolbar [data-command="notebook:cut-cell"]').click()
    panel.get_by_role("button", name="Restore this page").click()
    expect(panel.get_by_text("already as it was shipped")).to_be_visible()

    code.locator(".cm-content").fill("mine = 1")
    panel.get_by_role("button", name="Unlock cells").click()
    text.locator(".jp-InputPrompt").click()
    page.keyboard.press("x")
    panel.get_by_role("button", name="Restore this page").click()
    expect(panel.get_by_text("Your version is kept as puzzles.mine-1.ipynb")).to_be_visible()
    expect(panel.locator(".tn-surface")).to_be_visible()
    expect(panel).to_have_attribute("data-boards", "live")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert cells_in(file) == shipped
    mine = cells_in(file.with_name("puzzles.mine-1.ipynb"))
    assert ("code", "mine = 1") in mine and len(mine) == len(shipped) - 1

    # The saved notebook is trusted, and its kernel still has its boards.
    count = code.locator(".jp-InputPrompt").inner_text()
    page.reload()
    expect(panel.locator(".tn-surface")).to_be_visible()
    expect(code.locator(".jp-InputPrompt")).to_have_text(count)


def test_an_edited_page_tells_of_a_later_version_and_asks_for_a_kernel(lab, page):
    notebook = nbformat.read(file := lab.notebooks / "reef/replay.ipynb", 4)
    notebook.cells.append(web.markdown("My note"))
    notebook.metadata.tentacles_based_on = "an earlier one"
    notebook.metadata.kernelspec.name = notebook.metadata.language_info.name = "gone"
    nbformat.write(notebook, file)
    # Then Jupyter would look for its widgets.
    page.request.post(
        f"{lab.url}api/contents/reef/replay.ipynb/trust?token=test", fail_on_status_code=True
    )
    page.goto(f"{lab.url}lab/workspaces/no-kernel/tree/reef/replay.ipynb?token=test")
    page.locator(".jp-Dialog").get_by_role("button", name="No Kernel").click()
    panel = page.locator(PANEL)
    expect(panel.locator(".jp-OutputArea img")).to_be_visible()
    assert page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets.some((c) => c.model.trusted)"
    )
    expect(later := panel.get_by_text("there is a later version")).to_be_visible()
    panel.get_by_role("button", name="Keep mine").click()
    expect(later).to_be_hidden()
    panel.get_by_role("button", name="Run all cells to play").click()
    page.locator(".jp-Dialog select").select_option(value='{"name":"python3"}')
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(panel.locator(".tn-surface")).to_be_visible()


def test_a_users_own_notebook_has_its_pictures_and_says_what_the_server_lacks(page, tmp_path):
    for name in ("tentacles-nb", "@jupyter-widgets"):
        shutil.copytree(
            Path(sys.prefix, "share/jupyter/labextensions", name), tmp_path / "x" / name
        )
    notebook = nbformat.read(NOTEBOOKS / "reef/02-turns.ipynb", 4)
    del notebook.cells[6:]
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    with web.jupyterlab(tmp_path / "own", f"--LabApp.labextensions_path={tmp_path / 'x'}") as lab:
        nbformat.write(notebook, lab.notebooks / "own.ipynb")
        panel = lab.open(page, "own.ipynb").locator(PANEL)
        expect(panel.locator(".jp-OutputArea img").first).to_be_visible()
        expect(panel.get_by_text("run “pip install anywidget”")).to_be_visible()
        page.goto("about:blank")
