"""The names that the rules use. Their text is in rules.toml."""

TITLE = "Consentacle"
PLAYER_NAMES = ("Kit", "Dup")
NOTICE = (
    "Consentacle is a game for adults. Its theme is trust and intimacy between two consenting "
    "adults, a human and an alien, and some card names are suggestive. The art is abstract and "
    "nothing is described. You can stop at any moment."
)
MODE_TITLES = {
    "practice": "Practice Consent",
    "gestures": "Suggestive Gestures",
    "eyes": "Windows of the Soul",
    "stare": "The Strictest Discipline",
}
STEP_TITLES = {
    "build": "Build Trust",
    "share": "Share Trust",
    "create": "Create Satisfaction",
    "take": "Take Satisfaction",
    "more": "Do It Some More",
}
