"""The hub as a plain page. It needs no Python, so a visitor waits for none."""

import re
from pathlib import PurePosixPath

from markupsafe import Markup
from nbconvert.filters.markdown import markdown2html

from tentacles_nb import games
from tentacles_nb.course import hub, reset_button
from tentacles_nb.hosts import notebooks
from tentacles_nb.screens.html import asset, h, join

_TAGS = {".css": "style", ".js": "script"}
# JupyterLite's own pages look for settings in this one, and fail without its first script.
_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<link rel="icon" href="lab/favicon.ico">
<style>:root {{
  color-scheme: light dark;
  --jp-layout-color0: light-dark(#fff, #111);
  --jp-ui-font-color0: light-dark(#1d1b2b, #fff);
}}</style>
<body data-page="ready">
<script>
  document.body.dataset.jpThemeLight = !matchMedia("(prefers-color-scheme: dark)").matches;
</script>
{assets}
<main id="page"><div class="page-text">{welcome}</div>{cards}</main>
</html>
""")


def front_page(title: str, hub_notebook: bytes, only: str | None) -> str:
    surfaces = [*map(hub, [only] if only else games.NAMES), reset_button()]
    assets = {"page.css": asset("hosts/pages/static/page.css")}
    for surface in surfaces:
        assets |= {path: asset(path) for path in surface.draw()["assets"]}
    cards = join(
        [h("div", h("div", s.screen.draw(), cls="tn-surface"), cls="page-output") for s in surfaces]
    )
    _, welcome, _ = notebooks.written(hub_notebook)[0]
    return _PAGE.format(
        title=title,
        assets=join([h(_TAGS[PurePosixPath(n).suffix], Markup(s)) for n, s in assets.items()]),
        welcome=Markup(markdown2html(welcome)),
        cards=Markup(re.sub(r"\w+/[\w-]+\.ipynb", r"notebooks/index.html?path=\g<0>", cards)),
    )
