"""Finds what is wrong with a page's layout in Chromium.

Text may not be cut, spill out of its box, overlap other text, break inside a word or be under
11 px. Nothing may scroll but the page, and that not sideways. A control is 44 px each way, unless
it is a link in a sentence. What is meant to lie over other text is a dialog or a popover, is
fixed or sticky, or has the attribute `data-floats`.
"""

from pathlib import Path

SIZES = {
    "phone": (375, 667),
    "short phone": (375, 553),
    "tablet": (768, 1024),
    "laptop": (1366, 700),
}
USUAL_TYPE, LARGE_TYPE = 16, 20  # Chromium's "Medium" and "Large", which is what a rem is.
# The two phones are equally wide, so one of each type serves. The usual type comes last.
LAYOUTS = (
    ("short phone", LARGE_TYPE),
    ("tablet", LARGE_TYPE),
    ("laptop", LARGE_TYPE),
    ("laptop", USUAL_TYPE),
    ("phone", USUAL_TYPE),
)
LONG_NAMES = ("Wolfeschlegelsteinhausenberg", "Maximiliana of the Great Reef")

_FINDER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def faults(page, inside="body"):
    """The faults of the page as it stands, a line for each."""
    return page.evaluate(_FINDER, inside)


def set_type(page, pixels):
    """Change the browser's own setting for the size of text."""
    if not hasattr(page, "devtools"):
        page.devtools = page.context.new_cdp_session(page)
    page.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))


def faults_at_every_size(page, inside="body"):
    """Each fault once, with the first size that shows it. It leaves the size as it was."""
    before, found = page.viewport_size, {}
    for size, pixels in LAYOUTS:
        resize(page, size)
        set_type(page, pixels)
        for fault in faults(page, inside):
            found.setdefault(fault, size + ", large type" * (pixels == LARGE_TYPE))
    page.set_viewport_size(before)
    return [f"{fault} ({where})" for fault, where in found.items()]
