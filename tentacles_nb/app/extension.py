"""The app on a Jupyter server, beside Voilà's extension: on Binder, JupyterHub or JupyterLab."""

from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp

from tentacles_nb.app.routes import routes
from tentacles_nb.app.settings import DATA, MAX_VISITORS
from tentacles_nb.app.site import Site
from tentacles_nb.app.visitors import Room
from tentacles_nb.tables.visit import Host

HOST = Host(DATA / "jupyter", one_screen=True)


def mount(server: ServerApp) -> None:
    """Show the notebooks that use this package. Every other stays as Voilà has it."""
    if "tentacles" in server.web_app.settings:
        return
    root, room = Path(server.root_dir), Room(MAX_VISITORS, MAX_VISITORS)
    site = server.web_app.settings["tentacles"] = Site(root, server.kernel_manager, room, HOST)

    def claims(path: str) -> bool:
        is_notebook = path.endswith(".ipynb") and site.serves(path)
        return is_notebook and b"tentacles_nb" in (root / path).read_bytes()

    server.web_app.add_handlers(".*$", routes(site, server.base_url, claims))


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]


_load_jupyter_server_extension = mount
