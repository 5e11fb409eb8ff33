"""Consentacle, part by part."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from tentacles_nb.consentacle import cards, game, rules
from tentacles_nb.consentacle.view import View
from tentacles_nb.core.protocol import Bot
from tentacles_nb.core.spec import GameSpec

if TYPE_CHECKING:
    from tentacles_nb.adapters.encoding import Encoding
    from tentacles_nb.analysis.protocol import FastEngine
    from tentacles_nb.boards.design import BoardDesign
    from tentacles_nb.coach.adviser import Adviser
    from tentacles_nb.course.syllabus import Syllabus
    from tentacles_nb.files.formats import Formats
    from tentacles_nb.studio.parts import StudioParts


class Consentacle(GameSpec):
    name, title, player_names = "consentacle", rules.TITLE, rules.PLAYER_NAMES
    cooperative, notice, talk = True, rules.NOTICE, ("signal", "suggest")
    ladder: Mapping[str, str] = {
        "greedy": "Attentive",
        "planner": "Practised",
        "search": "Thoughtful",
    }
    new_game = staticmethod(game.new_game)
    house_cards = staticmethod(cards.house_cards)
    cards_from_data = staticmethod(cards.from_data)

    @property
    def bots(self) -> Mapping[str, Callable[[Random], Bot]]:
        from tentacles_nb.consentacle.bots import BOTS

        return BOTS

    @property
    def formats(self) -> "Formats[game.Setup, cards.Cards]":
        from tentacles_nb.consentacle import formats

        return formats

    @property
    def board(self) -> "BoardDesign[Any, Any, Any]":
        from tentacles_nb.consentacle.board.design import DESIGN

        return DESIGN

    @property
    def studio(self) -> "StudioParts[Any, Any]":
        from tentacles_nb.consentacle.board.studio import STUDIO

        return STUDIO

    @property
    def fast(self) -> "FastEngine[View]":
        from tentacles_nb.consentacle.fast import simulation

        return simulation

    @property
    def coach(self) -> "Adviser[Any]":
        from tentacles_nb.consentacle.coach.adviser import ADVISER

        return ADVISER

    @property
    def lessons(self) -> "Syllabus[Any, Any]":
        from tentacles_nb.consentacle.lessons.syllabus import SYLLABUS

        return SYLLABUS

    @property
    def encoding(self) -> "type[Encoding[View, str | cards.Desire]]":
        from tentacles_nb.consentacle.encoding import Encoding

        return Encoding
