"""A student's way from a task in JupyterLab to the row in a teacher's table."""

from playwright.sync_api import expect

import tentacles_nb as tn
from support.browser import write_notebook

CELL = """
from tentacles_nb.course import exercise
def winners(scores):
    return {}
task = exercise("reef/code/winners")
task.check(winners)
"""
RUN = "() => window.jupyterapp.commands.execute('notebook:run-cell')"


def test_stars_from_code_and_from_a_number_reach_the_teacher(lab, page, tmp_path):
    def run(source):
        page.evaluate(
            "source => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel"
            ".setSource(source)",
            source,
        )
        page.evaluate(RUN)

    write_notebook(lab.notebooks / "student.ipynb", "pass")
    lab.open(page, "student.ipynb")
    verdict = page.locator(".tn-checked")
    run(CELL.format("[scores.index(max(scores))]"))
    expect(verdict).to_contain_text("Players who tie share the win")
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Find max(scores) first")).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run(CELL.format("[n for n, s in enumerate(scores) if s == max(scores)]"))
    expect(verdict).to_have_text("★★ Right in all 30 cases!")

    run('exercise("reef/by-hand/a-wiggle")')
    page.get_by_label("Your answer").fill("1/5")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("★★★ Right!")

    page.evaluate("tentaclesProgress.change((data) => (data.stars['consentacle/share'] = 3))")
    run('from tentacles_nb.course import hand_in\nhand_in("reef")')
    expect(page.get_by_text("This browser has 5 stars from 2 exercises.")).to_be_visible()
    save, downloads = page.get_by_role("button", name="Download my results"), []
    page.on("download", lambda download: downloads.append(download))
    save.click()
    expect(page.get_by_text("First type your name.")).to_be_visible()
    page.get_by_label("Your name").fill("Zoë / 7b")
    with page.expect_download() as saved:
        save.dblclick()
    saved.value.save_as(tmp_path / saved.value.suggested_filename)
    (row,) = tn.course.results(tmp_path).rows()
    assert (row["name"], row["stars"], row["reef/code/winners"]) == ("Zoë / 7b", 5, 2)
    assert row["saved"] and not row["note"] and len(downloads) == 1

    # A check is drawn again when its notebook is, and that is no new deed.
    run(CELL.format("[n for n, s in enumerate(scores) if s == max(scores)]"))
    expect(verdict).to_contain_text("Right in all")
    page.evaluate("tentaclesProgress.change((data) => tentaclesProgress.forget(data, 'reef/'))")
    page.evaluate("tentaclesProgress.change((data) => (data.seen = {}))")  # As if never drawn.
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    expect(verdict).to_contain_text("Right in all")
    expect(page.locator(".tn-surface[data-open]")).to_be_visible()
    assert page.evaluate("tentaclesProgress.read().stars") == {"consentacle/share": 3}
