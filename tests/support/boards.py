"""Make moves on a board by clicking: in Chromium, or on the Python widget alone."""

import json

from tentacles_nb.boards.design import design_for


def settle(scope):
    """Wait until the board in `scope` (a page or locator) has its answer and has stopped moving."""
    scope.locator(".tn-surface[data-serial]").first.wait_for()
    scope.locator(".tn-surface:is([data-asking], [data-busy])").first.wait_for(state="detached")


def click(scope, target):
    scope.locator(f'[data-click="{target}"]').first.click()
    settle(scope)


def make_move(scope, view, move):
    """Click `move` as the player whose view this is, taking the device first if need be."""
    settle(scope)
    while scope.locator('[data-click="hand-over"]').count():
        click(scope, "hand-over")
    for target in design_for(view.name).clicks(view, view.check(move)):
        click(scope, target)


def shown(board):
    """The HTML that a Python board ends up showing."""
    return json.loads(board.surface.scene)["frames"][-1][0]


def press(board, move):
    """Make a move on a Python board through its click targets."""
    while 'data-click="hand-over"' in shown(board):
        board.click("hand-over")
    for target in board.design.clicks(board.view, board.view.check(move)):
        assert f'data-click="{target}"' in shown(board), f"{target} is not on the board"
        board.click(target)
