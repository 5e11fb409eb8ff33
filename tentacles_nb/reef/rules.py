"""The names that the rules use. Their text is in rules.toml."""

TITLE = "Reef Friends"
PLAYER_NAMES = ("Inky", "Coral", "Bubbles", "Pebble", "Kelp", "Ripple")
