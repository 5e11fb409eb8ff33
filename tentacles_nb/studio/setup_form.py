"""The set-up form. Each game adds its own fields, in `GAME/board/form.py`."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from tentacles_nb import files, games
from tentacles_nb.boards.design import design_of, picture
from tentacles_nb.boards.match import HUMAN, LONGEST_NAME, Match
from tentacles_nb.bots.shipped import bots_here
from tentacles_nb.core.errors import GameError, SetupError
from tentacles_nb.core.protocol import Cards
from tentacles_nb.core.words import quoted
from tentacles_nb.files import records
from tentacles_nb.files.cards import CARD_FILES, KINDS, LARGEST_SET, open_cards
from tentacles_nb.screens.controls import alert, button, row, select, text_field, tick, upload
from tentacles_nb.screens.html import h, join
from tentacles_nb.screens.screen import Fields, Screen
from tentacles_nb.studio import in_browser, links
from tentacles_nb.studio.hosted import Hosted, seated_at
from tentacles_nb.studio.parts import studio_of
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import TableError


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
    screen.surface.download(f"{games.get(game).title} cards", kind, files.template(game, kind))


def hosted(match: Match, shared: bool = False) -> Screen:
    """A screen for a new match, which is stored if the server keeps games."""
    store = visit.store()
    return seated_at(match.store_in(store, shared=shared)) if store else Hosted(match)


class SetupForm(Screen):
    """It starts `like` an earlier match. The new game takes its place, and that of `replacing`."""

    assets = Hosted.assets

    def __init__(
        self,
        game: str,
        *,
        like: Match | None = None,
        cards: Cards | None = None,
        replacing: Screen | None = None,
        problem: str = "",
    ) -> None:
        super().__init__()
        self.spec, self.problem, self._replacing = games.get(game), problem, replacing
        self.label, self.form = f"<Play {self.spec.title}>", studio_of(self.spec.name).form
        self.kept_as = in_browser.key(self.spec.name, Hosted.page)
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
        self._unkeepable = False
        self._notices: Sequence[str] = ()
        if cards:
            self.use_cards(cards)

    @property
    def players(self) -> range:
        return range(len(self.form.seat_labels(self.fields)))

    def edit(self, fields: Fields) -> None:
        self.fields |= fields

    def restore(self, kept: str) -> None:
        try:
            match, remember = in_browser.read(kept, self.spec.name)
        except GameError as error:
            self.problem = f"The game that this browser kept can't be opened. {error}"
        else:
            self.surface.open_screen(Hosted(match, remember=remember), replacing=self)

    def use_cards(self, cards: Cards) -> None:
        fitted = self.form.fitted(cards, len(self.players))
        self.cards = cards
        self.fields |= {name: str(value) for name, value in fitted.items()}

    def upload(self, name: str, file_name: str, data: bytes) -> None:
        self.problem = ""
        try:
            if name == "cards":
                file = open_cards(data, file_name, self.spec.name)
                self.use_cards(file.cards())
                self._notices = file.notices
                return
            record = records.loads(data, self.spec.name)
            match = Match.from_record(record, self._seats(""))
            self._begin(match, bool(self.fields.get("apart")))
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
            self._begin(match, how == "apart" or (not how and bool(self.fields.get("apart"))))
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

    def _begin(self, match: Match, shared: bool) -> None:
        if shared and not match.held:
            raise SetupError("Separate screens need at least one seat played by a person.")
        try:
            screen = Hosted(match) if self.fields.get("unkept") else hosted(match, shared)
        except TableError:
            self._unkeepable = True
            raise
        self.surface.open_screen(screen, replacing=self._replacing or self)

    def draw(self) -> Markup:
        fields, apart = self.fields, visit.allows_separate_screens()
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
        starts = [
            h(
                "div",
                button([h("b", title), h("small", about)], f"start:{how}", primary=how == "bot"),
                how == "bot" and select("level", "Its level", levels, fields["level"]),
            )
            for how, (title, about) in ways.items()
        ]
        unkept = tick(
            "unkept", "Play on this screen without keeping the game", fields.get("unkept")
        )
        house = self.cards == self.spec.house_cards()
        return h(
            "form",
            not self._replacing and links.address(None),
            h("div", alert(self.problem), self._unkeepable and unkept),
            h("div", starts, cls="tn-ways"),
            row(
                "Played with our own house cards." if house else f"Cards: {self.cards.name}.",
                not house and button("Use the house cards", "house", "tn-link"),
            ),
            file_notices(self._notices),
            not self._replacing and h("tn-unfinished", game=self.spec.name, data_own=True),
            h("details", h("summary", "More options"), h("div", self._more(apart))),
            links.lifetime(),
            cls="tn-form",
        )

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
