"""The words of the rules, from rules.toml."""

from collections.abc import Mapping

from tentacles_nb.core.rules import Rule, read_rules

TITLE = "Reef Friends"
PLAYER_NAMES = ("Inky", "Coral", "Bubbles", "Pebble", "Kelp", "Ripple")


def rules() -> Mapping[str, Rule]:
    return read_rules("tentacles_nb.reef")
