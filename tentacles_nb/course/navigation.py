"""Previous, Home and Next, in the order of the course that the page's folder holds."""

from markupsafe import Markup

from tentacles_nb.course.contents import Contents, contents, root_of, write_notebooks
from tentacles_nb.course.pages import HOME, Html, ListedPage, find_page, link_to, taught
from tentacles_nb.screens.visit import current_visit

NAV = '<nav aria-label="Pages"'
# Inline, because a notebook's HTML output has no style sheet of its own.
_BAR = (
    "display:flex;flex-wrap:wrap;gap:8px;justify-content:space-between;margin-top:32px;"
    "padding-top:16px;border-top:1px solid var(--jp-border-color2,#ddd);font-size:15px"
)
_LINK = (
    "padding:10px 16px;border:1px solid var(--jp-border-color1,#bbb);border-radius:22px;"
    "color:var(--jp-content-font-color1,#222);text-decoration:none;font-weight:600"
)


def contents_here(game: str) -> Contents:
    """Of the folder whose page is being shown. Jupyter can open each page that it lists."""
    visit = current_visit()
    root = root_of(visit.folder)
    in_jupyter = visit.shows_widgets and (root / game / HOME).exists()
    return write_notebooks(root, game) if in_jupyter else contents(root, game)


def nav(name: str) -> Html:
    """For one of our pages, such as "reef/play", or for a page of this folder, such as "week1"."""
    if own := own_nav(name):
        return own
    page = find_page(name)
    return links_of(page, contents_here(page.game))


def own_nav(name: str) -> Html | None:
    """None unless a game's hub lists this page of the present folder."""
    folder = current_visit().folder
    root = root_of(folder)
    file = folder / f"{name.removesuffix('.ipynb')}.ipynb"
    for game in () if "/" in name else taught():
        if (root / game / HOME).exists() or not (root / HOME).exists():
            found = contents_here(game)
            for page in found.own:
                if root / page.path == file:
                    return links_of(page, found)
    return None


def links_of(page: ListedPage, found: Contents) -> Html:
    """They never lead to another game. A hidden page's all lead home."""
    home = ("Home", f"{page.game}/{HOME}")
    ring = [home, *((other.title, other.path) for other in found.listed), home]
    at = next((n for n, (_, path) in enumerate(ring) if path == page.path), None)
    before, after = (ring[at - 1], ring[at + 1]) if at else (home, home)
    links = [(f"← Previous: {before[0]}", before[1]), home, (f"Next: {after[0]} →", after[1])]
    link = Markup('<a href="{}" style="{}">{}</a>')
    inside = Markup(" ").join(
        link.format(link_to(path, page.folder), _LINK, label) for label, path in links
    )
    bar = Markup(NAV + ' style="{}">{}</nav>').format(_BAR, inside)
    return Html(bar, " | ".join(label for label, _ in links))
