"""The play page's Python side, in the environment that the server gives a kernel."""

import json
import re
from html import unescape

import ipywidgets
import pytest

from support.boards import press
from tentacles_nb import consentacle, course, reef
from tentacles_nb.files import records
from tentacles_nb.tables import store as limits
from tentacles_nb.tables import visit
from tentacles_nb.tables.database import FILE_NAME
from tentacles_nb.tables.page import play_page, unfinished_games
from tentacles_nb.tables.table import Seat

PAGE = "http://127.0.0.1:8866/voila/render/reef/play.ipynb"
PAIR = [Seat("<b>Ada"), Seat("Bo")]


@pytest.fixture
def open_page(tmp_path, monkeypatch):
    monkeypatch.setenv("TENTACLES_DATA", str(tmp_path))
    monkeypatch.setenv("VOILA_REQUEST_URL", PAGE)

    def visit_page(secret=None, game="reef"):
        monkeypatch.setenv("QUERY_STRING", "" if secret is None else f"seat={secret}")
        return play_page(game)

    return visit_page


def shown(widget):
    """The widget and all inside it."""
    return [widget, *(w for child in getattr(widget, "children", ()) for w in shown(child))]


def state(page):
    return unescape(json.dumps([widget.get_state() for widget in shown(page)]))


def control(page, label):
    names = ("description", "label")
    return next(w for w in shown(page) if any(label in str(getattr(w, n, "")) for n in names))


def tell(widget, message, *buffers):
    """Send a widget a message as its browser would, and return its replies."""
    replies = []
    widget.send = lambda content, buffers=(): replies.append((content, *buffers))
    widget._handle_custom_msg(message, buffers)
    return replies


def secrets_in(page):
    return set(re.findall(r"seat=(\w+)", state(page)))


def test_without_the_app_a_game_is_played_but_not_stored(monkeypatch):
    monkeypatch.delenv("TENTACLES_DATA", raising=False)
    monkeypatch.setenv("QUERY_STRING", "seat=" + "0" * 32)
    page = play_page("reef")
    assert "own screen" not in state(page)
    page.form.start()
    press(page.board, "peek red a1 b1")
    control(page, "New game").click()
    control(page, "Back to the game").click()
    assert page.board in shown(page)
    assert (page.board.game.moves_made, secrets_in(page)) == (1, set())


def test_a_shared_game_gives_a_link_and_a_code_for_each_person_and_for_spectators(open_page):
    page = open_page()
    page.form.fields.players.value = 3
    control(page, "own screen").value = True
    seats = [w for w in shown(page) if getattr(w, "description", "") == "Played by"]
    seats[2].value = "human"
    page.form.start()
    assert page.board is None
    assert state(page).count("QR code of the link") == 3
    held = sorted(open_page(secret).board.match.held for secret in secrets_in(page))
    assert held == [(), (0,), (2,)]


def test_a_game_at_one_screen_can_move_to_separate_screens(open_page, connect):
    page = open_page(connect().create(reef.new_game(), PAIR).secret)
    press(page.board, "peek red a1 b1")
    tell(page.children[-1], {"do": "share"})
    assert page.board is None
    assert [open_page(s).board.game.moves_made for s in secrets_in(page)] == [1, 1, 1]
    assert "<b>Ada" not in "".join(str(getattr(w, "html", "")) for w in shown(page))


def test_a_wrong_link_shows_no_game(open_page, connect):
    other_game = connect().create(consentacle.new_game(), PAIR).secret
    for secret in ("", "0" * 32, other_game):
        page = open_page(secret)
        assert page.board is None
        assert "leads to no game" in state(page)
        assert "Ada" not in state(page)


@pytest.mark.parametrize("role", ["0", "watch"])
def test_undo_and_the_record_stay_closed_while_a_shared_game_is_on(open_page, connect, role):
    seats = [Seat("Ada"), Seat("Bot", "greedy")]
    links = connect().create(consentacle.new_game("eyes"), seats, shared=True).links()
    page = open_page(links[role], "consentacle")
    for label in ("Undo", "Download", "Review", "replay"):
        with pytest.raises(StopIteration):
            control(page, label)
    ((refusal,),) = tell(page._download, {})
    assert "stays closed" in refusal["error"]

    open_page(links["0"], "consentacle").board.match.play(0, "no")
    page.board.match.refresh()
    ((_, record),) = tell(control(page, "Download"), {})
    assert records.loads(record) == (page.board.game, ("Ada", "Bot"), False, ("human", "greedy"))


def test_an_uploaded_game_goes_on_at_a_new_table(open_page):
    game = reef.new_game(players=3).play(0, "pass")
    page = open_page()
    tell(control(page, "Open a saved"), {"name": "x.json"}, records.dumps(game, [*"ABC"]).encode())
    back = open_page(page.children[0].current).board
    assert (back.game, back.match.names, back.match.held) == (game, ("A", "B", "C"), (0, 1, 2))


def test_an_upload_keeps_its_people_whatever_the_form_says(open_page):
    page, text = open_page(), records.dumps(reef.new_game(), seats=["human", "a later bot"])
    tell(control(page, "Open a saved"), {"name": "x.json"}, text.encode())
    assert page.board.match.seats == ("human", "human")


def test_real_memory_and_a_hints_mark_outlast_a_move_and_a_reload(open_page, connect):
    secret = connect().create(reef.new_game(), PAIR).secret
    page = open_page(secret)
    control(page, "Remember for me").value = False
    page.board.match.assist()
    press(page.board, "peek red a1 b1")
    for board in (page.board, open_page(secret).board):
        assert (board.remember, board.match.assisted) == (False, True)


def test_the_guided_game_comes_back_after_a_reload(open_page, monkeypatch):
    board = course.guided_game("reef")
    press(board, "offer red a1")
    monkeypatch.setenv("QUERY_STRING", f"seat={board.children[-1].current}")
    again = course.guided_game("reef")
    assert (again.game, again.children[0].met) == (board.game, board.children[0].met)
    press(again, "done")
    press(again, "peek blue c3 d3")
    press(board, "done")
    assert "another tab" in state(board)
    assert course.guided_game("reef").game == again.game


@pytest.mark.parametrize("role", ["1", "watch"])
def test_the_others_are_invited_to_a_rematch(open_page, connect, role):
    links = connect().create(consentacle.new_game().play(0, "no"), PAIR, shared=True).links()
    first = open_page(links["0"], "consentacle")
    control(first, "Play again").click()
    other = open_page(links[role], "consentacle")
    assert "A new game has begun" in state(other)
    tell(other.children[0], {"do": "rematch"})
    assert other.board.game == first.board.game and not other.board.game.is_over


def test_play_again_starts_a_new_table_and_keeps_the_old(open_page, connect):
    first = connect().create(reef.new_game(players=1), PAIR[:1])
    page = open_page(first.secret)
    page.board.match.play(0, "pass")
    control(page, "Play again").click()
    assert not connect().open(page.children[0].current).game.is_over
    assert connect().open(first.secret).game.is_over


@pytest.mark.parametrize("cause", ["is damaged", "as many unfinished games"])
def test_a_game_that_cannot_be_kept_says_why_and_can_still_be_played(
    open_page, tmp_path, monkeypatch, cause
):
    monkeypatch.setattr(limits, "MOST_TABLES", 0)
    if cause == "is damaged":
        (tmp_path / FILE_NAME).write_text("not a database " * 99)
    page = open_page()
    page.form.start()
    assert page.board is None
    assert cause in state(page)
    control(page, "without keeping").value = True
    page.form.start()
    assert isinstance(page.board, ipywidgets.Widget)


def test_a_move_that_cannot_be_stored_is_not_shown(open_page, connect):
    page = open_page(connect().create(reef.new_game(), PAIR).secret)
    page._store.database.connection.execute("PRAGMA query_only = ON")
    press(page.board, "peek red a1 b1")
    assert page.board.game.moves_made == 0
    assert "can't read or write" in state(page)


def test_the_hub_lists_unfinished_games_that_are_served(open_page, connect, monkeypatch):
    over = reef.new_game(players=1).play(0, "pass")
    tables = [
        connect().create(game, PAIR[: game.players])
        for game in (reef.new_game(), over, consentacle.new_game())
    ]
    listing, secrets = unfinished_games(), [*(table.secret for table in tables), "junk", 7]
    tell(listing, {"secrets": secrets})
    assert secrets_in(listing) == {tables[0].secret, tables[2].secret}
    assert "Reef Friends: &lt;b&gt;Ada and Bo" in listing.html
    monkeypatch.setenv("TENTACLES_ONLY", "reef")
    tell(listing, {"secrets": secrets})
    assert secrets_in(listing) == {tables[0].secret}


@pytest.mark.parametrize(
    ("visited", "given"),
    [
        ("http://localhost:8866", "http://192.168.1.20:8866"),
        ("http://[::1]:8866", "http://192.168.1.20:8866"),
        ("https://games.example", "https://games.example"),
    ],
)
def test_links_carry_an_address_that_another_device_can_open(monkeypatch, visited, given):
    monkeypatch.setenv("TENTACLES_ORIGIN", "http://192.168.1.20:8866")
    monkeypatch.setenv("VOILA_REQUEST_URL", f"{visited}/x/play.ipynb?seat=mine")
    assert visit.link("yours") == f"{given}/x/play.ipynb?seat=yours"
