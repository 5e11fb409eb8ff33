"""Import paths of earlier releases. Programs, notebooks and pickles still use them."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Within the package. What lies below an old path is found below its new one.
MOVED = {
    "adapters.consentacle": "consentacle.encoding",
    "adapters.reef": "reef.encoding",
    "analysis.asking": "analysis.questions",
    "analysis.consentacle": "consentacle.fast",
    "analysis.reef": "reef.fast",
    "bots.consentacle": "consentacle.bots",
    "bots.reef": "reef.bots",
    "course.consentacle": "consentacle.lessons",
    "tables.page": "studio",
}


class Redirect(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        for old, new in MOVED.items():
            if f"{name}.".startswith(f"{__package__}.{old}."):
                return ModuleSpec(name, self, loader_state=name.replace(old, new, 1))
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


sys.meta_path.insert(0, Redirect())
