"""The course, as a visitor's browser has it."""

import html
import json
import re

from support.boards import click, shown
from tentacles_nb.boards.design import design_of

PROGRESS_KEY = "tentacles-nb.progress"


def accept_notice(page):
    """Make this visitor one who has accepted the adult notice. Call it before opening a page."""
    page.context.add_init_script(
        f"""if (location.protocol.startsWith("http") && !localStorage.getItem("{PROGRESS_KEY}"))
            localStorage.setItem("{PROGRESS_KEY}", '{{"version":1,"accepted":["consentacle"]}}');"""
    )
    return page


def board_of(page, id):
    """The surface of the exercise with this id."""
    return page.locator(f'.page-output:has(tn-stars[for="{id}"])')


def deeds(board):
    """What a Python board gives the browser to record."""
    return json.loads(html.unescape(re.search(r'data-deeds="(.*?)"', shown(board))[1]))["deeds"]


def solve(scope, exercise):
    """Solve an exercise by clicks on its board."""
    if exercise.choices:
        right = [choice.right for choice in exercise.choices].index(True)
        return click(scope, f"answer:{right}")
    game = exercise.start
    for player, move in exercise.solution:
        if player == exercise.player:
            for target in design_of(game.name).clicks(game.view(player), move):
                click(scope, target)
        game = game.play(player, move)
    return None
