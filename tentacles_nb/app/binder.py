"""`tentacles-nb binder-links`: launch links for wherever this repository is published."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from tentacles_nb import games
from tentacles_nb.app import notebooks

BADGE = "https://mybinder.org/badge_logo.svg"
START, END = "<!-- binder -->", "<!-- /binder -->"
MARKED = re.compile(f"{START}.*?{END}", re.DOTALL)


@dataclass(frozen=True)
class Link:
    title: str
    url: str
    game: str | None = None  # set for lessons

    @property
    def badge(self) -> str:
        return f"[![Launch on Binder: {self.title}]({BADGE})]({self.url}) {self.title}"


def git_remote(checkout: Path) -> str:
    """The address of `origin`, or else of the first remote."""

    def git(*arguments: str) -> list[str]:
        try:
            run = subprocess.run(["git", *arguments], cwd=checkout, capture_output=True, text=True)
        except FileNotFoundError:
            return []
        return run.stdout.splitlines()

    names = git("remote")
    if not names:
        raise ValueError("there is no git remote here; give the repository's public URL")
    return git("remote", "get-url", "origin" if "origin" in names else names[0])[0]


def launch_url(repository: str, ref: str = "HEAD") -> str:
    """Binder's address for a repository given as a web, https or ssh URL."""
    address = repository.strip()
    if scp := re.fullmatch(r"[\w.-]+@([\w.-]+):(.+)", address):
        address = f"ssh://{scp[1]}/{scp[2]}"
    elif re.match(r"[\w-]+(\.[\w-]+)+/", address):
        address = f"https://{address}"
    parts = urlsplit(address)
    path = parts.path.strip("/")
    if parts.scheme not in ("http", "https", "ssh", "git") or not parts.hostname or not path:
        raise ValueError(
            "Binder needs a public repository's URL, such as https://github.com/OWNER/REPO"
        )
    host = parts.hostname.removeprefix("www.")  # a user name or token in the URL stays out
    if host == "github.com":
        if "/" not in path:
            raise ValueError("a GitHub URL needs an owner and a repository")
        spec = "gh/" + quote("/".join(path.split("/")[:2]).removesuffix(".git"))
    elif host == "gitlab.com":
        spec = "gl/" + quote(path.split("/-/")[0].removesuffix(".git"), safe="")
    else:
        on_web = parts.scheme.startswith("http")
        port = f":{parts.port}" if on_web and parts.port else ""
        scheme = parts.scheme if on_web else "https"
        spec = "git/" + quote(f"{scheme}://{parts.hostname}{port}/{path}", safe="")
    return f"https://mybinder.org/v2/{spec}/{quote(ref, safe='')}"


def links(repository: str, folder: Path, ref: str = "HEAD") -> list[Link]:
    """The app, JupyterLab, then each lesson."""
    launch = launch_url(repository, ref)

    def url(viewer: str, page: str) -> str:
        return f"{launch}?urlpath={quote(f'{viewer}/notebooks/{page}', safe='')}"

    return [
        Link("The app", url("voila/render", notebooks.HUB)),
        Link("JupyterLab", url("lab/tree", notebooks.HUB)),
        *(
            Link(_title(path), url("voila/render", f"{game}/{path.name}"), game)
            for game in games.NAMES
            for path in sorted((folder / game).glob("[0-9][0-9]-*.ipynb"))
        ),
    ]


def markdown(found: list[Link]) -> str:
    lines = [f"- {link.badge}" for link in found if link.game is None]
    for game in games.ALL:
        heading = f"{game.title} lessons. {game.notice}".strip()
        if lessons := [f"- {link.badge}" for link in found if link.game == game.name]:
            lines += ["", f"<details><summary>{heading}</summary>", "", *lessons, "", "</details>"]
    return "\n".join(lines)


def write(checkout: Path, text: str) -> list[Path]:
    """Put `text` between the markers of the README and of the hub: both, or neither."""
    readme, hub = checkout / "README.md", checkout / "notebooks" / notebooks.HUB
    if not (readme.is_file() and hub.is_file()):
        raise ValueError("--write changes the README and the hub; run it at the top of a checkout")

    def filled(source: str) -> str:
        return MARKED.sub(lambda _: f"{START}\n{text}\n{END}", source)

    page = readme.read_text(encoding="utf-8")
    notebook = json.loads(hub.read_text(encoding="utf-8"))
    cells = [cell for cell in notebook["cells"] if MARKED.search("".join(cell["source"]))]
    for path, marked in ((readme, MARKED.search(page)), (hub, cells)):
        if not marked:
            raise ValueError(f"{path.name} has no {START} ... {END} to write between")
    for cell in cells:
        cell["source"] = filled("".join(cell["source"])).splitlines(keepends=True)
    readme.write_text(filled(page), encoding="utf-8", newline="\n")
    saved = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    hub.write_text(saved, encoding="utf-8", newline="\n")
    return [readme, hub]


def _title(path: Path) -> str:
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        heading = re.search(r"^# (.+)", "".join(cell["source"]), re.MULTILINE)
        if cell["cell_type"] == "markdown" and heading:
            return heading[1].strip()
    return path.stem
