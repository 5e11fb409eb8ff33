"""`tentacles-nb lab`: the notebooks in JupyterLab, as the user's own copy."""

from collections.abc import Iterable
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from traitlets.config import Config, Configurable

from tentacles_nb.hosts import notebooks
from tentacles_nb.hosts.jupyter import use_own_python


def check_options(arguments: list[str]) -> None:
    """JupyterLab only warns of an option that it doesn't know, and then ignores it."""
    apps = LabApp(), ServerApp()
    flags = {name for app in apps for name in _names(app.flags)}
    aliases = {name for app in apps for name in _names(app.aliases)}
    words = iter(arguments)
    for word in words:
        name, has_value, _ = word.lstrip("-").partition("=")
        takes_value = name in aliases or _is_setting(name)
        if not (word.startswith("-") and (takes_value or name in flags)):
            raise ValueError(f"neither this command nor JupyterLab has the option {word}")
        if takes_value and not has_value:
            next(words, None)


def _names(options: Iterable[str | tuple[str, ...]]) -> list[str]:
    return [name for each in options for name in ([each] if isinstance(each, str) else each)]


def _is_setting(name: str) -> bool:
    """Like ServerApp.ip. A class that isn't loaded yet may be an extension's."""
    owner, _, trait = name.rpartition(".")
    classes: list[type[Configurable]] = [Configurable]
    for each in classes:
        classes += each.__subclasses__()
    named = [each for each in classes if each.__name__ == owner]
    if owner[:1].isupper() and not named:
        print(f"Passing on --{name}, which only an extension called {owner} would use.")
        return True
    return any(trait in each.class_trait_names() for each in named)


def open_lab(folder: Path, arguments: list[str], only: str | None = None) -> None:
    """Run JupyterLab on the hub in `folder`, until it is stopped."""
    config = Config()
    use_own_python(config)
    config.ServerApp.root_dir = str(folder)
    arguments = [f"--LabApp.default_url=/lab/tree/{notebooks.start_page(only)}", *arguments]
    server = LabApp.initialize_server(arguments, config=config)
    if not folder.samefile(notebooks.bundled()):  # Opening an original must never rewrite it.
        shipped = notebooks.contents(notebooks.bundled(), only)
        page_config = server.web_app.settings.setdefault("page_config_data", {})
        page_config |= notebooks.extension_settings(shipped, in_browser=False)
    server.start()
