"""The notebooks and pages of this checkout."""

from support.browser import ROOT
from tentacles_nb.hosts.notebooks import files

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOTEBOOKS = ROOT / "notebooks"
NOTEBOOK_NAMES = [path.as_posix() for path in files(NOTEBOOKS) if path.suffix == ".ipynb"]
SAMPLES = ROOT / "tests/released/samples"
