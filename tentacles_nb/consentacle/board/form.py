"""The set-up form's fields for Consentacle, and the extensions that each chooses unseen (C21)."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from markupsafe import Markup

from tentacles_nb.consentacle.cards import ROLES, Cards, Extension, title, tuned_cards
from tentacles_nb.consentacle.game import MOST_EXTENSIONS, Game, new_game
from tentacles_nb.consentacle.options import OPTIONS
from tentacles_nb.consentacle.public import Names
from tentacles_nb.consentacle.rules import MODE_TITLES
from tentacles_nb.consentacle.state import BOTH
from tentacles_nb.consentacle.telling import describe_extension
from tentacles_nb.core.errors import IllegalMove
from tentacles_nb.core.options import Variant
from tentacles_nb.core.protocol import play_all
from tentacles_nb.core.shuffle import fixed_seed, shuffled, stream
from tentacles_nb.core.tuples import put, without
from tentacles_nb.screens.controls import button, tick
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields
from tentacles_nb.studio import option_fields
from tentacles_nb.studio.parts import GameForm

TALK = {
    "practice": "Hands lie open, and you talk freely. Begin here.",
    "gestures": "Hands are hidden. Once a turn, a gesture can name one of the five steps.",
    "eyes": "Hands are hidden. Once a turn, you can look at yourself, the pool or your partner.",
    "stare": "Hands are hidden, and there are no signals at all.",
}


class ConsentacleForm(GameForm[Game, Cards]):
    variants = MappingProxyType(
        {
            mode: Variant(title, TALK[mode], range(2, 3), {"mode": mode})
            for mode, title in MODE_TITLES.items()
        }
    )
    variants_title = "How will you talk?"
    levels = MappingProxyType(
        {
            "greedy": "It follows your suggestions and signals, one turn at a time.",
            "planner": "It also thinks of the cards to come, and saves some for combos.",
            "search": "It thinks ahead before each card, and cares for an even share.",
        }
    )

    def fields_of(self, game: Game) -> tuple[Fields, Cards]:
        setup = game.setup
        own = {"desires": "on" * any(setup.desires), "bring": ""}
        return {**option_fields.fields_of(game.options, len(ROLES)), **own}, setup.cards

    def other_sets(self) -> Mapping[str, Cards]:
        return {"Use the tuned extensions": tuned_cards()}

    def seat_labels(self, fields: Fields) -> Sequence[str]:
        return [f"The {role}" for role in ROLES]

    def advanced(self, fields: Fields) -> tuple[str, str, Markup]:
        labels = {"desires": "Each draws a desire", "bring": "A bot brings extensions"}
        state = " ".join(f"{words}." for name, words in labels.items() if fields[name])
        controls = join(
            tick("desires", f"{labels['desires']} (C24)", fields["desires"]),
            tick("bring", f"{labels['bring']} (C21)", fields["bring"]),
            h("p", "People choose their own extensions as the game begins."),
        )
        return "Advanced", state or "Desires and extensions", controls

    def new_game(self, fields: Fields, seed: int | None, cards: Cards, bots: Sequence[int]) -> Game:
        counts = [MOST_EXTENSIONS * (bool(fields["bring"]) and p in bots) for p in BOTH]
        chosen = _at_random(cards, counts, seed)
        desires, options = bool(fields["desires"]), option_fields.keywords_of(OPTIONS, fields)
        return new_game(seed=seed, cards=cards, extensions=chosen, desires=desires, **options)

    def again(self, game: Game, bots: Collection[int]) -> Game:
        """The last game's replay shows every extension, so hidden ones are chosen afresh."""
        setup = game.setup.reshuffled()
        if setup.mode != "practice":
            counts = [len(setup.extensions[p]) * (p in bots) for p in BOTH]
            setup = setup._replace(extensions=_at_random(setup.cards, counts, None))
        return setup.start()

    def private_choices(self, game: Game, player: int) -> Markup:
        buttons = [
            button(
                join(h("b", title(e.name)), h("small", f"Costs {e.cost}. {describe_extension(e)}")),
                f"choose:{e.name}",
                picked=e.name in game.setup.extensions[player],
            )
            for e in _on_offer(game, player)
        ]
        words = "Advanced, if you like: bring up to three extensions before you answer."
        return join(h("p", words), h("div", buttons)) if buttons else Markup()

    def choose(self, game: Game, player: int, choice: str) -> Game:
        """The same game, with that extension taken or put back."""
        if choice not in [extension.name for extension in _on_offer(game, player)]:
            raise IllegalMove("C21", "Extensions are chosen before the game begins.")
        own = game.setup.extensions[player]
        own = without(own, choice) if choice in own else (*own, choice)
        if len(own) > MOST_EXTENSIONS:
            raise IllegalMove("C21", "You may choose up to three extensions. Put one back first.")
        setup = game.setup._replace(extensions=put(game.setup.extensions, player, own))
        return play_all(setup.start(), game.history)


def _own(cards: Cards, player: int) -> list[Extension]:
    return [extension for extension in cards.extensions if ROLES[player] in extension.roles]


def _at_random(cards: Cards, counts: Sequence[int], seed: int | None) -> tuple[Names, ...]:
    rng = stream(fixed_seed(seed), "extensions")
    return tuple(
        tuple(e.name for e in shuffled(_own(cards, player), rng)[:count]) if count else ()
        for player, count in enumerate(counts)
    )


def _on_offer(game: Game, player: int) -> list[Extension]:
    asked = player in game.to_act and game.view(None).public.phase == "consent"
    return _own(game.setup.cards, player) if asked else []
