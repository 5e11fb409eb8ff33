from . import adapters, analysis, bots, coach, consentacle, course, files, reef, studio
from .core.errors import (
    CardError,
    CardWarning,
    IllegalMove,
    RecordError,
    SetupError,
    UnreadableMove,
)
from .files import load, load_cards, load_design, save, save_design
from .studio.play import board

__version__: str
__all__ = [
    "CardError",
    "CardWarning",
    "IllegalMove",
    "RecordError",
    "SetupError",
    "UnreadableMove",
    "adapters",
    "analysis",
    "board",
    "bots",
    "coach",
    "consentacle",
    "course",
    "files",
    "load",
    "load_cards",
    "load_design",
    "reef",
    "save",
    "save_design",
    "studio",
]
