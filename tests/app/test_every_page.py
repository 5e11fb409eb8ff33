"""Each notebook, loaded as a page of the app."""

from urllib.parse import unquote, urlsplit

import pytest

from support.browser import PHONE, serious_findings
from support.course import accept_notice
from support.documents import NOTEBOOK_NAMES, NOTEBOOKS

ERRORS = ".page-error, .jupyter-widgets-error-widget, [data-mime-type$='jupyter.stderr']"
LINKS = "[...document.querySelectorAll('#page a[href]')].map((link) => link.href)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.mark.parametrize("name", NOTEBOOK_NAMES)
def test_the_page_loads_clean(app, new_page, name):
    page = new_page(reduced_motion="reduce")
    accept_notice(page)
    app.open(page, name)
    page.wait_for_load_state("networkidle")
    assert page.locator(ERRORS).all_inner_texts() == [], app.output()
    assert page.locator("#page h1").count() == 1

    home = app.page_url("")
    for link in page.evaluate(LINKS):
        if link.startswith(app.url):
            assert (NOTEBOOKS / unquote(urlsplit(link.removeprefix(home)).path)).is_file(), link
    assert serious_findings(page) == []

    page.set_viewport_size(PHONE["viewport"])
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("body[data-jp-theme-light=false]")
    assert serious_findings(page) == [], "in the dark, on a phone"
    assert page.evaluate(OVERFLOW) <= 0, "the page scrolls sideways on a phone"
