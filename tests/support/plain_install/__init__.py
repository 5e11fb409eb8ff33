"""Makes this environment look like `pip install .`, with no extras, to a child process."""

from importlib.metadata import packages_distributions, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def environment():
    needed = [("tentacles-nb", "")]
    for name, extra in needed:
        for each in map(Requirement, requires(name) or ()):
            if not each.marker or each.marker.evaluate({"extra": extra}):
                needed += {(canonicalize_name(each.name), e) for e in ("", *each.extras)} - {
                    *needed
                }
    names = {name for name, _ in needed}
    hidden = [
        module
        for module, homes in packages_distributions().items()
        if names.isdisjoint(map(canonicalize_name, homes))
    ]
    assert "pytest" in hidden and "voila" not in hidden
    return {"PYTHONPATH": str(Path(__file__).parent), "HIDDEN_MODULES": " ".join(hidden)}
