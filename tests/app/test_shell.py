"""The page around the notebooks, and the life of its kernel."""

from playwright.sync_api import expect

from support.browser import markdown, wait_for_page, wait_until

BUTTON = "import ipywidgets\nipywidgets.Button(description='Hello')"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


def test_the_theme_follows_the_system_unless_the_address_names_one(new_page, scratch):
    page = scratch(new_page(color_scheme="dark"), markdown("# Hello"))
    assert page.evaluate(BACKGROUND) == "rgb(17, 17, 17)"
    page.emulate_media(color_scheme="light")
    page.wait_for_function(f"{BACKGROUND} === 'rgb(255, 255, 255)'")
    page.goto(page.url + "?theme=dark")
    assert page.evaluate(BACKGROUND) == "rgb(17, 17, 17)"
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    page.emulate_media(media="print")
    assert page.evaluate(BACKGROUND) == "rgb(255, 255, 255)"


def test_a_reloaded_or_closed_tab_leaves_no_kernel(page, scratch, scratch_app):
    before = set(scratch_app.kernels())
    scratch(page, BUTTON)
    (first,) = set(scratch_app.kernels()) - before
    page.reload()
    wait_for_page(page)
    wait_until(lambda: not first.is_running(), "the reloaded page's kernel to stop", 30)
    (second,) = set(scratch_app.kernels()) - before
    page.close(run_before_unload=True)
    wait_until(lambda: not second.is_running(), "the closed page's kernel to stop", 30)


def test_a_lost_kernel_shows_a_message(page, scratch, scratch_app):
    before = set(scratch_app.kernels())
    scratch(page, BUTTON)
    (kernel,) = set(scratch_app.kernels()) - before
    kernel.kill()
    expect(page.get_by_role("alert")).to_contain_text("lost its connection")
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    wait_for_page(page).get_by_role("button", name="Hello").click()
    page.problems.clear()  # the browser notes the dead kernel's refused requests
