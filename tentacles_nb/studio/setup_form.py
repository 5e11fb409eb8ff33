"""The set-up form. Each game adds its own fields, in `GAME/board/form.py`."""

import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tentacles_nb import files, games
from tentacles_nb.boards.design import design_of, picture
from tentacles_nb.boards.match import HUMAN, LONGEST_NAME, Match
from tentacles_nb.bots.shipped import bots_here
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Cards, Keywords
from tentacles_nb.core.words import quoted
from tentacles_nb.files import records
from tentacles_nb.files.cards import CARD_FILES, KINDS, LARGEST_SET, open_cards
from tentacles_nb.screens.controls import alert, button, row, select, text_field, tick, upload
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields, Screen
from tentacles_nb.studio.hosted import Hosted
from tentacles_nb.studio.my_games import my_games
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.studio.tables import FILE, PLAY, SEED, Settings, TableVisit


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

    assets = Hosted.assets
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
        self.spec, self.problem, self._replacing = games.get(game), "", replacing
        self.label, self.form = f"<Play {self.spec.title}>", studio_of(self.spec.name).form
        self.assets = (
            design_of(self.spec.name).css,
            design_of(self.spec.name).sprite,
            *self.assets,
        )
        own, self.cards = self.form.fields_of(like.game if like else self.spec.new_game(seed=0))
        self.fields = {**own, "level": next(iter(self.spec.ladder)), "seed": ""}
        for seat, name in enumerate(self.spec.player_names):
            self.fields |= {f"name{seat}": name, f"seat{seat}": "bot" if seat else HUMAN}
        for seat, (name, who) in enumerate(
            zip(like.names, like.seats, strict=True) if like else ()
        ):
            self.fields |= {f"name{seat}": name, f"seat{seat}": str(who)}
            if who in self.spec.ladder:
                self.fields |= {"level": str(who), f"seat{seat}": "bot"}
        self.fields |= {"apart": "on" * apart}
        self._notices: Sequence[str] = ()
        if cards:
            self.use_cards(cards, rules)

    @property
    def players(self) -> range:
        return range(len(self.form.seat_labels(self.fields)))

    def edit(self, fields: Fields) -> None:
        self.fields |= fields

    async def reopen(self, game: Mapping[str, object]) -> None:
        try:
            if screen := await Hosted.find(self.visit, self.spec.name, game):
                self.session.open_screen(screen, replacing=self)
        except GameError as error:
            self.problem = str(error)

    def use_cards(self, cards: Cards, rules: Keywords | None = None) -> None:
        """A design's `rules` take the place of every option on the form."""
        if rules:
            game = self.spec.new_game(cards=cards, **self.form.completed(cards, rules))
            self.cards = cards
            self.fields |= self.form.fields_of(game)[0]
            return
        fitted = self.form.fitted(cards, len(self.players))
        self.cards = cards
        self.fields |= {name: str(value) for name, value in fitted.items()}

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        self.problem = ""
        try:
            if name == "cards":
                file = await self.visit.work(open_cards, data, file_name, self.spec.name)
                self.use_cards(file.cards(), file.rules())
                self._notices = file.notices
                return
            record = await self.visit.work(records.loads, data, self.spec.name)
            match = Match.from_record(record, self._seats(""))
            self._begin(match, bool(self.fields.get("apart")), FILE)
        except GameError as error:
            self.problem = str(error)

    def press_house(self) -> None:
        self.cards, self._notices = self.spec.house_cards(), ()

    def press_set(self, words: str) -> None:
        cards = self.form.other_sets()[words]
        self.use_cards(self.spec.house_cards() if cards == self.cards else cards)
        self._notices = ()

    def press_template(self, kind: str) -> None:
        download_template(self, self.spec.name, kind)

    def press_start(self, how: str = "") -> None:
        """`how` is bot, together or apart. Without it, the seats are as More options has them."""
        try:
            seats = self._seats(how)
            bots = [player for player, seat in enumerate(seats) if seat != HUMAN]
            game = self.form.new_game(self.fields, self._seed(), self.cards, bots)
            match = Match(game, seats, [self.fields[f"name{p}"] for p in self.players])
            apart = how == "apart" or (not how and bool(self.fields.get("apart")))
            self._begin(match, apart, "" if self._seed() is None else SEED)
        except GameError as error:
            self.problem = str(error)

    def _seats(self, how: str) -> list[str]:
        chosen = [self.fields[f"seat{player}"] for player in self.players]
        if how:
            chosen = [HUMAN, *["bot" if how == "bot" else HUMAN for _ in chosen[1:]]]
        return [self.fields["level"] if seat == "bot" else seat for seat in chosen]

    def _seed(self) -> int | None:
        typed = self.fields["seed"].strip()
        if typed and not re.fullmatch(r"-?[0-9]{1,60}", typed):
            raise SetupError(f"The seed must be a whole number, or empty, not {quoted(typed)}.")
        return int(typed) if typed else None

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
        fields, apart = self.fields, isinstance(self.visit, TableVisit)
        ways = {
            "bot": (
                "With a bot" if self.spec.cooperative else "Against a bot",
                "Play by yourself.",
            ),
            "together": ("Together at this screen", "Pass the device between you."),
            **(
                {"apart": ("On separate screens", "Each gets a link and a QR code.")}
                if apart
                else {}
            ),
        }
        here = bots_here(self.spec.name)
        levels = {bot: level for bot, level in self.spec.ladder.items() if bot in here}
        usual = "apart" if apart and fields.get("apart") else "bot"
        starts = [
            h(
                "div",
                button([h("b", title), h("small", about)], f"start:{how}", primary=how == usual),
                how == "bot" and select("level", "Its level", levels, fields["level"]),
            )
            for how, (title, about) in ways.items()
        ]
        house = self.cards == self.spec.house_cards()
        return h(
            "form",
            h("div", alert(self.problem)),
            h("div", starts, cls="tn-ways"),
            row(
                "Played with our own house cards." if house else f"Cards: {self.cards.name}.",
                not house and button("Use the house cards", "house", "tn-link"),
            ),
            self._house_rules(),
            file_notices(self._notices),
            not self._replacing and my_games(self.spec.name),
            h("details", h("summary", "More options"), h("div", self._more(apart))),
            cls="tn-form",
        )

    def _house_rules(self) -> Markup:
        """A design sets them out of sight, under More options."""
        try:
            rules = self.spec.house_rules(self.form.new_game(self.fields, 0, self.cards, ()))
        except GameError:  # Start will say why.
            rules = []
        return h("p", "House rules: ", " ".join(rule.words for rule in rules), hidden=not rules)

    def _more(self, apart: bool) -> Markup:
        fields = self.fields
        who = {HUMAN: "A person", "bot": "A bot of the level above"}
        who |= {bot: f"The {bot} bot" for bot in bots_here(self.spec.name)}
        seats = [
            row(
                text_field(f"name{p}", label, fields[f"name{p}"], maxlength=LONGEST_NAME),
                select(f"seat{p}", "Played by", who, fields[f"seat{p}"]),
            )
            for p, label in enumerate(self.form.seat_labels(fields))
        ]
        own_screens = "Each person plays on their own screen, by a link or a QR code"
        sets = [
            button(words, f"set:{words}", picked=cards == self.cards)
            for words, cards in self.form.other_sets().items()
        ]
        return join(
            self.form.draw(fields),
            sets and row(sets),
            h("div", seats),
            text_field("seed", "Seed", fields["seed"], placeholder="empty: a fresh shuffle"),
            apart and tick("apart", own_screens, fields.get("apart")),
            row(upload("Use your own cards", "cards", CARD_FILES, LARGEST_SET), template_buttons()),
            row(button("Start the game", "start", primary=True), record_upload()),
        )

    def still(self) -> dict[str, str]:
        return {"image/svg+xml": picture(self.spec.new_game(seed=0).view(0))}
