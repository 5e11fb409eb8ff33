"""Names that a package offers, but whose heavy modules load only on first use."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load_name(package: str, homes: Mapping[str, str], name: str) -> Any:
    """For a package's `__getattr__`. `homes` gives each name's module within the package."""
    if name in homes:
        return getattr(
            import_module(homes[name] if homes[name][0] == "." else f".{homes[name]}", package),
            name,
        )
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
