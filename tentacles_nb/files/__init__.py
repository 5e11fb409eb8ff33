"""Records of games and sets of cards, in files."""

from tentacles_nb.files import records
from tentacles_nb.files.cards import (
    load_cards,
    load_design,
    read_cards,
    save_cards,
    save_design,
    template,
    write_cards,
)
from tentacles_nb.files.records import load, save

__all__ = [
    "load",
    "load_cards",
    "load_design",
    "read_cards",
    "records",
    "save",
    "save_cards",
    "save_design",
    "template",
    "write_cards",
]
