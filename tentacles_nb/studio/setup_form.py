"""The set-up form. Each game adds its own part, in `GAME/board/form.py`."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tentacles_nb import files, games
from tentacles_nb.boards.design import design_of, picture
from tentacles_nb.boards.match import HUMAN, Match
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Cards, Keywords
from tentacles_nb.files import records
from tentacles_nb.files.cards import CARD_FILES, KINDS, LARGEST_SET, open_cards
from tentacles_nb.screens.controls import alert, button, fold, row, text_field, tick, upload
from tentacles_nb.screens.html import h
from tentacles_nb.screens.screen import Fields, Screen
from tentacles_nb.studio import setup_fields
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.my_games import my_games
from tentacles_nb.studio.setup_choices import SetupChoices
from tentacles_nb.studio.tables import FILE, PLAY, SEED, Settings, TableVisit

APART = ("apart", "seated-apart")  # The ways to start that give each person a screen.
ICONS = {  # Outlines, in a square of 24.
    "bot": "M7 8h10q3 0 3 3v6q0 3-3 3H7q-3 0-3-3v-6q0-3 3-3M12 8V4M9 13v2M15 13v2M1 13v2M23 13v2",
    "together": "M5 5h14q2 0 2 2v10q0 2-2 2H5q-2 0-2-2V7q0-2 2-2M7 12h10M9 9l-3 3 3 3M15 9l3 3-3 3",
    "apart": "M3 4h5q2 0 2 2v12q0 2-2 2H3q-2 0-2-2V6q0-2 2-2M5 17h1"
    "M16 4h5q2 0 2 2v12q0 2-2 2h-5q-2 0-2-2V6q0-2 2-2M18 17h1",
}


def record_upload() -> Markup:
    return upload("Open a saved game", "record", ".json,.txt", records.LARGEST_RECORD)


def template_buttons() -> list[Markup]:
    return [button(f"{kind.upper()} template", f"template:{kind}") for kind in KINDS]


def file_notices(notices: Sequence[str]) -> Markup:
    """What was left out of a file of cards."""
    items = notices and [
        h("b", "Check these in your file:"),
        h("ul", [h("li", n) for n in notices]),
    ]
    return h("div", items, role="status", cls="tn-file-notices")


def download_template(screen: Screen, game: str, kind: str) -> None:
    screen.session.download(f"{games.get(game).title} cards", kind, files.template(game, kind))


class SetupForm(Screen):
    """It starts `like` an earlier match. The new game takes its place, and that of `replacing`."""

    assets = (*Hosted.assets, "studio/form.css")
    owns_address = True

    def __init__(
        self,
        game: str,
        *,
        like: Match | None = None,
        cards: Cards | None = None,
        rules: Keywords | None = None,
        replacing: Screen | None = None,
        apart: bool = False,
    ) -> None:
        super().__init__()
        self.spec, self._replacing = games.get(game), replacing
        self.label, design = f"<Play {self.spec.title}>", design_of(self.spec.name)
        self.assets = (design.css, design.sprite, *self.assets)
        self.choices = SetupChoices(self.spec, like)
        self.choices.edit({"apart": "on" * apart})
        self.problem, self._refusals = "", 0
        self._notices: Sequence[str] = ()
        if cards:
            self.choices.use_cards(cards, rules)

    def edit(self, fields: Fields) -> None:
        self.problem = ""
        self.choices.edit(fields)

    def _refuse(self, error: GameError) -> None:
        self.problem = str(error)
        self._refusals += 1

    async def reopen(self, game: Mapping[str, object]) -> None:
        try:
            if screen := await Hosted.find(self.visit, self.spec.name, game):
                self.session.open_screen(screen, replacing=self)
            if isinstance(screen, Hosted):
                screen.return_to_bookmark(game)
        except GameError as error:
            self._refuse(error)

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        self.problem = ""
        try:
            if name == "cards":
                file = await self.visit.work(open_cards, data, file_name, self.spec.name)
                self.choices.use_cards(file.cards(), file.rules())
                self._notices = file.notices
                return
            record = await self.visit.work(records.loads, data, self.spec.name)
            match = Match.from_record(record, self.choices.seats())
            self._begin(match, bool(self.choices.fields["apart"]), FILE)
        except GameError as error:
            self._refuse(error)

    def press_variant(self, name: str) -> None:
        self.choices.use_variant(name)

    def press_house(self) -> None:
        self.choices.use_cards(self.spec.house_cards())
        self._notices = ()

    def press_set(self, words: str) -> None:
        cards = self.choices.form.other_sets()[words]
        self.choices.use_cards(self.spec.house_cards() if cards == self.choices.cards else cards)
        self._notices = ()

    def press_template(self, kind: str) -> None:
        download_template(self, self.spec.name, kind)

    def press_start(self, way: str) -> None:
        try:
            known = "" if self.choices.seed is None else SEED
            self._begin(self.choices.match(way), way in APART, known)
        except GameError as error:
            self._refuse(error)

    def _begin(self, match: Match, shared: bool, known: str) -> None:
        screen: Screen
        if shared and not match.people:
            raise SetupError("Separate screens need at least one seat played by a person.")
        if shared and isinstance(self.visit, TableVisit):
            screen = Hosted.at(self.visit.store(match, PLAY, Settings(True, known)))
        else:
            screen = Hosted.start(match, known=known)
        self.session.open_screen(screen, replacing=self._replacing or self)

    def draw(self) -> Markup:
        choices, game, problem = self.choices, None, self.problem
        try:
            game = choices.game()
        except GameError as error:
            problem = problem or str(error)
        advanced = choices.form.advanced(choices.fields)
        folds = [
            setup_fields.players(choices, game),
            setup_fields.fair_game(choices, game),
            setup_fields.house_rules(choices, game),
            advanced and fold(*advanced),
            self._cards(),
            self._saved_game(),
        ]
        # The start is always in view, so that is where a problem is told.
        told = h("div", alert(problem), data_reveal=f"refusal {self._refusals}")
        return h(
            "form",
            h("input", type="hidden", name="revision", value=choices.revision),
            h("div", setup_fields.variants(choices), setup_fields.level(choices), h("div", folds)),
            h("div", self._ways(), told, cls="tn-start"),
            not self._replacing and my_games(self.spec.name),
            cls="tn-form tn-setup",
        )

    def _ways(self) -> Markup:
        choices, who = self.choices, self.choices.who()
        bots = "bots" if choices.players > 2 else "a bot"
        ways = {
            "bot": ("With" if self.spec.cooperative else "Against", bots, "Play by yourself."),
            "together": ("Together", "at this screen", "Pass the device between you."),
            "apart": ("On separate", "screens", "Each gets a link and a QR code."),
        }
        usual = next((way for way in ways if who == choices.who(way)), "seated")
        if usual == "seated" or not who[1:]:
            usual, seated = "seated", "With the players that you chose."
            ways = {usual: ("Start", "at this screen", seated), "seated-apart": ways["apart"]}
        if not (isinstance(self.visit, TableVisit) and HUMAN in who and who[1:]):
            ways.popitem()
        elif choices.fields["apart"] and usual != "bot":
            usual = list(ways)[-1]
        buttons = [
            button(
                [_icon(way), h("span", h("b", first, " ", h("span", second)), h("small", about))],
                f"start:{way}",
                primary=way == usual,
            )
            for way, (first, second, about) in ways.items()
        ]
        return h("fieldset", h("legend", "Start a game"), h("div", buttons, cls="tn-ways"))

    def _cards(self) -> Markup:
        choices = self.choices
        house, seed = choices.cards == self.spec.house_cards(), choices.fields["seed"]
        sets = [
            button(words, f"set:{words}", picked=cards == choices.cards)
            for words, cards in choices.form.other_sets().items()
        ]
        cards = "Our own house cards" if house else choices.cards.name
        return fold(
            "Cards",
            f"{cards}, dealt from a seed" if seed.strip() else cards,
            row(
                upload("Use your own cards", "cards", CARD_FILES, LARGEST_SET),
                sets,
                not house and button("Use the house cards", "house"),
            ),
            h("div", file_notices(self._notices), data_reveal=" ".join(self._notices) or None),
            h("p", "To make your own, fill in a template."),
            row(template_buttons()),
            h("p", "The same seed gives the same deal. Leave it empty for a fresh shuffle."),
            text_field("seed", "Seed", seed),
        )

    def _saved_game(self) -> Markup:
        apart = tick("apart", "Give each person their own screen", self.choices.fields["apart"])
        return fold(
            "A saved game",
            "Go on from a file",
            isinstance(self.visit, TableVisit) and apart,
            row(record_upload()),
        )

    def still(self) -> dict[str, str]:
        return {"image/svg+xml": picture(self.spec.new_game(seed=0).view(0))}


def _icon(way: str) -> Markup:
    outline = ICONS.get(way, ICONS["apart" if way in APART else "together"])
    return h("svg", h("path", d=outline), viewBox="0 0 24 24", aria_hidden="true")
