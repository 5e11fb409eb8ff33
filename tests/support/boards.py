"""Make moves on a board by clicking: in Chromium, or on the Python widget alone."""

import html
import json
import re

from tentacles_nb.boards.design import design_of


def settle(scope):
    """Wait until the board in `scope` (a page or locator) has its answer and has stopped moving."""
    scope.locator(".tn-surface[data-open]:visible").first.wait_for()
    scope.locator(".tn-surface:is([data-asking], [data-busy])").first.wait_for(state="detached")


def click(scope, target):
    control = scope.locator(f'[data-click="{target}"]:visible').first
    if control.get_attribute("aria-disabled"):  # It rests until the pointer moves.
        control.page.mouse.move(0, 0)
    control.click()
    settle(scope)


def make_move(scope, view, move):
    """Click `move` as the player whose view this is, taking the device first if need be."""
    settle(scope)
    while scope.locator('[data-click="hand-over"]').count():
        click(scope, "hand-over")
    for target in design_of(view.name).clicks(view, move):
        click(scope, target)


def shown(board):
    """The HTML that a Python board ends up showing."""
    return json.loads(board.scene)["frames"][-1][0]


def words(board):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", shown(board))).split())


def targets(board, having=""):
    """Those on the screen, or only those with a class such as "marked"."""
    found = re.findall(r'class="([^"]*)" data-click="([^"]*)"', shown(board))
    return [html.unescape(target) for cls, target in found if having in ("", *cls.split())]


def send(board, *files, **message):
    """Send a message as the browser would, and return the replies with their files."""
    scene, replies = json.loads(board.scene), []
    board.send = lambda content, buffers=(): replies.append((content, *buffers))
    question = {"stamp": scene["stamp"], "screen": scene["screen"]}
    board.session.receive({**question, **message}, b"".join(files))
    return replies


def tap(board, *clicks, **fields):
    """Click controls that must be on the screen, with a form's `fields` filled in."""
    for target in clicks:
        assert target in targets(board), f"{target} is not on the board"
        replies = send(board, click=target, **({"fields": fields} if fields else {}))
        assert not [reply for reply, *_ in replies if "trouble" in reply]
    return replies


def press(board, move):
    """Make a move on a Python board through its click targets."""
    while "hand-over" in targets(board):
        tap(board, "hand-over")
    presenter = board.screen
    tap(board, *presenter.design.clicks(presenter.view, move))
