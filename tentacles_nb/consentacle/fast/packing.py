"""From cards and views to the kernels' records."""

from functools import lru_cache

import numpy as np

from tentacles_nb.compiled.compiling import Numbers, Struct, Structs
from tentacles_nb.consentacle.bots.codes import REDRAW, decode_move, number
from tentacles_nb.consentacle.bots.sight import Rules, Sight, known_extensions, rules_of
from tentacles_nb.consentacle.cards import DESIRE_KINDS, HAND, ICONS, Cards
from tentacles_nb.consentacle.fast import layout
from tentacles_nb.consentacle.game import Game, Setup
from tentacles_nb.consentacle.public import desire_progress
from tentacles_nb.consentacle.state import BOTH
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.errors import SetupError
from tentacles_nb.core.fields import MOST_CARDS
from tentacles_nb.core.shuffle import shuffled, stream


def _fill(record: Struct, numbers: Rules | Sight) -> None:
    for name, value in vars(numbers).items():
        if isinstance(value, int):
            record[name] = value
        elif isinstance(value, dict):
            field = record[name]
            for place, item in value.items():
                field[place] = item
        else:
            record[name][: len(value)] = value


@lru_cache(maxsize=8)
def pack_rules(cards: Cards) -> Structs:
    records = np.zeros(1, layout.RULES)
    rules, names = records[0], [combo.name for combo in cards.combos]
    _fill(rules, rules_of(cards))
    rules["alphabet"][: len(cards.card)] = np.argsort(np.argsort(list(cards.card)))
    for combo in cards.combos:
        row = rules["pairing"][tuple(number(cards.card, name) for name in combo.pair)]
        rules["combo_name"][row : row + 2] = number(names, combo.name)
        rules["oooh"][row : row + 2] = not combo.oops
    for index, wish in enumerate(cards.desires):
        counted = number(names, wish.combo) if wish.when == "combo" else number(ICONS, wish.icon)
        when = number(DESIRE_KINDS, wish.when)
        rules["desires"][index] = [when, wish.at_least, wish.reward, counted]
    return records


def pack_view(view: View) -> Structs:
    """The position, with unseen cards in the set's order, then room for a search's copies."""
    if max(map(len, view.decks)) > MOST_CARDS:
        raise SetupError(f"The fast engine takes decks of up to {MOST_CARDS:,} cards.")
    records = np.zeros(layout.POSITIONS, layout.POSITION)
    pos = records[0]
    _fill(pos, Sight(view))
    pos["withdrawn"], pos["like"] = pos["refusals"].any(), pos["size"]
    for player, face_up in enumerate(view.public.face_up):
        pos["down"][player] = number(
            view.cards.card, view.down if player == view.player else face_up
        )
        pos["paid"][player] = bool(view.public.paid[player])
        set_desire(view, player, view.desires[player], records)
    _count_uses(view, pos)
    return records


def _count_uses(view: View, pos: Struct) -> None:
    # `public.used` leaves out abilities that have no limit, and a bot must know when to stop.
    this_turn = True
    for event in reversed(view.log):
        this_turn &= event.kind != "cards"
        if event.kind in ("use", "reveal") and event.player is not None:
            slot = known_extensions(view, event.player).index(event.words[0])
            pos["used"][event.player, slot] += this_turn and event.kind == "use"
            pos["uses"][event.player] |= (event.kind == "use") << slot


def set_desire(view: View, player: int, name: str | None, records: Structs) -> None:
    records[0]["desire"][player] = number(view.cards.desire, name)
    if name and not (desire := view.cards.desire[name]).when.startswith("end-"):
        records[0]["progress"][player] = desire_progress(view.cards, desire, player, view.public)


def pack_setup(setup: Setup) -> Structs:
    """An array of one position: this very game, secrets and all, before its first move."""
    opening, cards = pack_view(setup.start().view(None))[:1], setup.cards
    pos = opening[0]
    for player, deck in enumerate(setup.decks):
        pos["cards"][player, : len(deck)] = [number(cards.card, name) for name in deck]
        pos["desire"][player] = number(cards.desire, setup.desires[player])
        for slot, name in enumerate(setup.extensions[player]):
            pos["extensions"][player, slot] = number(cards.extension, name)
    return opening


def unpack_game(like: Setup, pos: Struct, dealt: Numbers, history: Numbers) -> Game:
    """A kernel's game on the readable engine. `dealt` has the decks before and after any redraw."""
    cards, redrew = like.cards, history[history[:, 1] == REDRAW, 0]

    def names(row: Numbers, player: int) -> tuple[str, ...]:
        return tuple(cards.actions[kind].name for kind in row[: len(like.decks[player])])

    def unused_redraw(deck: tuple[str, ...], player: int) -> tuple[str, ...]:
        rng = stream(int(pos["seed"]), f"redraw {player} of {pos['index']}")
        return shuffled(deck[:HAND] + deck[2 * HAND :], rng)

    decks = tuple(names(dealt[0, p], p) for p in BOTH)
    redraws = tuple(
        names(dealt[1, p], p)[HAND:] if p in redrew else unused_redraw(decks[p], p) for p in BOTH
    )
    desires = tuple(None if wish < 0 else cards.desires[wish].name for wish in pos["desire"])
    return replay(like._replace(decks=decks, redraws=redraws, desires=desires).start(), history)


def replay(game: Game, history: Numbers) -> Game:
    """Each row is a player, and the code of their move."""
    cards, mode, extensions = game.setup.cards, game.setup.mode, game.setup.extensions
    for player, *code in history.tolist():
        game = game.play(player, decode_move(code, cards, mode, extensions[player]))
    return game
