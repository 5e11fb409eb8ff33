"""Make moves on a board by clicking: in Chromium, or on the Python widget alone."""

import html
import json
import re
import time

from tentacles_nb.boards.design import design_of

# The page's time is `clock`, in milliseconds, and passes only when a test says so.
STOP_THE_CLOCK = """
window.clock = 0;
performance.now = () => clock;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock });
"""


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


class Finger:
    """Real touches, as a phone's screen gives them. The page needs `has_touch`.

    Each carries its own time, so a gesture is as quick as is said here on any machine.
    """

    def __init__(self, page):
        self.page, self.cdp, self.time = page, page.context.new_cdp_session(page), time.time()

    def middle(self, target):
        if not isinstance(target, str):
            return target
        box = self.page.locator(f'[data-click="{target}"]:visible').first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _send(self, kind, seconds, *points):
        self.time += seconds
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, "timestamp": self.time}
        self.cdp.send("Input.dispatchTouchEvent", event)

    def down(self, target):
        self.at, self.time = self.middle(target), max(self.time + 0.5, time.time())
        self._send("touchStart", 0, self.at)

    def move(self, target, seconds=0.4, steps=5):
        (x0, y0), self.at = self.at, self.middle(target)
        for part in (step / steps for step in range(1, steps + 1)):
            point = x0 + (self.at[0] - x0) * part, y0 + (self.at[1] - y0) * part
            self._send("touchMove", seconds / steps, point)

    def up(self, after=0.15):
        self._send("touchEnd", after)

    def tap(self, *targets):
        for target in targets:
            control = self.page.locator(f'[data-click="{target}"]:visible').first
            control.tap()
            settle(self.page)

    def drag(self, first, *rest):
        self.down(first)
        for target in rest:
            self.move(target)
        self.up()
        settle(self.page)

    def flick(self, start, pixels):
        """A quick swipe up the screen, let go at speed."""
        self.down(start)
        self.move((self.at[0], self.at[1] - pixels), seconds=0.08)
        self.up(after=0.005)
