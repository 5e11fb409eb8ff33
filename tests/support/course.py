"""The course, as a visitor's browser has it."""

PROGRESS_KEY = "tentacles-nb.progress"


def accept_notice(page):
    """Make this visitor one who has accepted the adult notice. Call it before opening a page."""
    page.context.add_init_script(
        f"""if (location.protocol.startsWith("http") && !localStorage.getItem("{PROGRESS_KEY}"))
            localStorage.setItem("{PROGRESS_KEY}", '{{"version":1,"accepted":["consentacle"]}}');"""
    )
    return page
