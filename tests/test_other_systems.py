"""Installing needs no compiler on any usual system."""

import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

SYSTEMS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_locked_version_has_a_wheel(system):
    """pip takes the newest version even if it has no wheel, so older ones mustn't stand in."""
    line = [
        *(find_uv_bin(), "pip", "compile", "pyproject.toml", "--all-extras", "--no-annotate"),
        *("--constraint=requirements.lock", "--only-binary=:all:"),
        *(f"--python-platform={system}", "--python-version=3.11"),
    ]
    done = subprocess.run(line, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert "\nnumba==" in done.stdout, done.stderr
