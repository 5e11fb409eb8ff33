"""The options of Consentacle."""

from typing import Annotated, NamedTuple

from tentacles_nb.consentacle.rules import MODE_TITLES
from tentacles_nb.core.options import Choice, PerPlayer, declared

_TALK = {
    "practice": "open hands",
    "gestures": "gestures only",
    "eyes": "looks only",
    "stare": "no signals",
}


class Options(NamedTuple):
    mode: Annotated[
        str,
        Choice(
            "C6",
            "Mode",
            "How you may talk. The last three are the Consent Challenge, where hands are hidden.",
            choices={mode: f"{title}: {_TALK[mode]}" for mode, title in MODE_TITLES.items()},
        ),
    ] = "practice"
    trust: Annotated[
        tuple[int, int],
        PerPlayer(
            "H5",
            "Starting Trust",
            "The human and the alien each start with their own amount of Trust.",
            "Trust at the start: {}.",
            high=99,
        ),
    ] = (4, 5)


OPTIONS = declared(Options)
PRINTED = Options()
