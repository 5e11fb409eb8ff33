from tentacles_nb.boards.design import BoardDesign
from tentacles_nb.screens.controls import button, row
from tentacles_nb.screens.html import h, join


class Design(BoardDesign):
    keys, no_picks = "", None

    def click(self, view, picks, target):
        return picks, view.check(target)

    def clicks(self, view, move):
        return [str(move)]

    def prompt(self, view, overlay):
        return f"{view.left} left."

    def draw(self, view, overlay, bar):
        return join(bar, row([button(move, str(move)) for move in map(str, view.legal_moves())]))

    def ending(self, view, names):
        return h("p", f"{names[view.outcome]} wins.")

    def picture(self, view, overlay):
        return f'<svg xmlns="http://www.w3.org/2000/svg"><text y="20">{view.left}</text></svg>'

    def is_private(self, view):
        return False


DESIGN = Design()
