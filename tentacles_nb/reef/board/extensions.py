"""Reef Friends has nothing for a player to choose in private before the game."""

from tentacles_nb.reef.view import View


def private_choices(view: View) -> None:
    return None
