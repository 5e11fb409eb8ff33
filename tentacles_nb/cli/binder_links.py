"""`tentacles-nb binder-links`: launch links for wherever this repository is published."""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from tentacles_nb import games
from tentacles_nb.cli.arguments import AddCommand
from tentacles_nb.files import writing
from tentacles_nb.hosts import notebooks

BADGE = "https://mybinder.org/badge_logo.svg"
START, END = "<!-- binder -->", "<!-- /binder -->"
MARKED = re.compile(f"{START}.*?{END}", re.DOTALL)


def add_to(add_command: AddCommand) -> None:
    parser = add_command("binder-links", help="print the Binder badges")
    parser.set_defaults(run=run)
    parser.add_argument("url", nargs="?", metavar="URL", help="default: the git remote")
    parser.add_argument("--ref", default="HEAD", help="a branch, tag or commit (default HEAD)")
    parser.add_argument("--write", action="store_true", help="put them in the README and the hub")


def run(arguments: argparse.Namespace) -> None:
    here = Path.cwd()
    folder = here / "notebooks"
    if not (folder / notebooks.HUB).is_file():
        folder = notebooks.bundled()
    text = markdown(links(arguments.url or git_remote(here), folder, arguments.ref))
    print(text)
    if arguments.write:
        for path in write(here, text):
            print(f"Wrote {path.relative_to(here)}", file=sys.stderr)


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
            done = subprocess.run(["git", *arguments], cwd=checkout, capture_output=True, text=True)
        except FileNotFoundError:
            return []
        return done.stdout.splitlines()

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
    writing.write(readme, filled(page), replace="always")  # All outside the markers is kept.
    saved = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    writing.write(hub, saved, replace="always")
    return [readme, hub]


def _title(path: Path) -> str:
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        heading = re.search(r"^# (.+)", "".join(cell["source"]), re.MULTILINE)
        if cell["cell_type"] == "markdown" and heading:
            return heading[1].strip()
    return path.stem
