"""On separate screens, each partner chooses their own extensions, face down (C21)."""

from markupsafe import Markup

from tentacles_nb.boards.html import h
from tentacles_nb.consentacle.cards import ROLES, title
from tentacles_nb.consentacle.game import MOST_EXTENSIONS, Game
from tentacles_nb.consentacle.telling import describe_extension
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.protocol import play_all


def private_choices(view: View) -> Markup | None:
    """Buttons whose `data-do` goes to `choose`, for as long as this player may still choose."""
    offered = _offered(view)
    if not offered:
        return None
    chosen = view.extensions[view.own.player] or ()
    buttons = [
        h(
            "button",
            h("b", title(name)),
            h("small", f"{extension.cost} Trust to reveal. {describe_extension(extension)}"),
            data_do=name,
            aria_pressed=str(name in chosen).lower(),
        )
        for name in offered
        for extension in [view.cards.extension[name]]
    ]
    return h(
        "details",
        h("summary", f"Before you answer: your own extensions (advanced), {len(chosen)} chosen"),
        h("div", buttons, cls="tn-choices"),
        cls="tn-stays",
    )


def choose(game: Game, player: int, name: str) -> Game:
    """The same game, with that extension taken or put back."""
    if name not in _offered(game.view(player)):
        raise IllegalMove("C21", "Extensions are chosen before the game begins.")
    both = list(game.setup.extensions)
    own = both[player]
    both[player] = tuple(n for n in own if n != name) if name in own else (*own, name)
    if len(both[player]) > MOST_EXTENSIONS:
        raise IllegalMove("C21", "You may choose up to three extensions. Put one back first.")
    return play_all(game.setup._replace(extensions=tuple(both)).start(), game.history)


def _offered(view: View) -> list[str]:
    if view.player not in view.to_act or view.public.phase != "consent":
        return []
    role = ROLES[view.own.player]
    return [extension.name for extension in view.cards.extensions if role in extension.roles]
