"""Runs in a kernel: pickles a page's surfaces, so that a visitor gets them with no computing.

Surfaces that reach each other, like a guess and its verdict, go into one pickle. Each of the
others has its own, so a guess never waits for what a slider needs.
"""

import io
import json
import pickle
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import cloudpickle
from anywidget import AnyWidget
from ipywidgets.widgets.widget import _instances as widgets

from tentacles_nb.screens.surface import Surface

# A page that loads neither is quick to run again, which also gives each visitor a fresh shuffle.
COMPUTING = ("numba", "matplotlib")
_CACHED = type(lru_cache(len))


def freeze(ids: list[str]) -> None:
    """Print, as JSON, the slots and the pickle of each group of these surfaces."""
    surfaces = [widgets[id] for id in ids] if sys.modules.keys() & COMPUTING else []
    groups: list[set[int]] = []
    for surface in (surface for surface in surfaces if surface.screen.needs_python):
        reached = _pickled(surface)[1]
        group = {slot for slot, other in enumerate(surfaces) if other in reached}
        joined = group.union(*(other for other in groups if other & group))
        groups = [*(other for other in groups if not other & group), joined]
    pickles = [(sorted(g), _pickled([surfaces[slot] for slot in sorted(g)])[0]) for g in groups]
    print(json.dumps([(slots, b64encode(data).decode()) for slots, data in pickles]))


def thaw(text: str) -> None:
    """Bring one group back, and print its surfaces' ids as JSON."""
    print(json.dumps([surface.model_id for surface in pickle.loads(b64decode(text))]))


def _pickled(value: object) -> tuple[bytes, list[Surface]]:
    file, reached = io.BytesIO(), []
    of_any_widget = {*vars(AnyWidget())}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, part: Any) -> Any:
            if isinstance(part, Surface):
                reached.append(part)
                own = {name: v for name, v in vars(part).items() if name not in of_any_widget}
                state = own, {"scene": part.scene, "assets": part.assets}
                return _blank, (_class_of(part),), state, None, None, _revive
            if isinstance(part, _CACHED) and not _is_importable(part):
                return _cached, (part.__wrapped__, part.cache_parameters())
            return super().reducer_override(part)

    Pickler(file).dump(value)
    return file.getvalue(), reached


def _is_importable(thing: Any) -> bool:
    home = sys.modules.get(thing.__module__) if thing.__module__ != "__main__" else None
    return getattr(home, getattr(thing, "__qualname__", ""), None) is thing


def _class_of(surface: Surface) -> type[Surface]:
    """anywidget gives each instance a subclass of its own."""
    return next(filter(_is_importable, type(surface).__mro__))


def _blank(kind: type[Surface]) -> Surface:
    return kind.__new__(kind)


def _revive(surface: Any, state: tuple[dict[str, Any], dict[str, str]]) -> None:
    vars(surface).update(state[0])
    AnyWidget.__init__(surface, **state[1])
    surface.on_msg(surface._receive)


def _cached(function: Callable[..., object], options: dict[str, Any]) -> object:
    return lru_cache(**options)(function)
