"""Makes a Jupyter server with Voilà show our notebooks as the app. It changes no other."""

from tentacles_nb.app.settings import configure

configure(get_config())  # noqa: F821
