"""Makes the Jupyter server's Voilà extension show the notebooks as the app."""

from tentacles_nb.app.settings import configure

configure(get_config())  # noqa: F821
