"""The play page's Python side, in the environment that the server gives a kernel."""

import json
import re

import pytest
from tentacles_nb.hosts.server.tables.stored_game import Seat
from tentacles_nb.studio.unfinished import listing
from tentacles_nb.tables import store as limits
from tentacles_nb.tables import visit

from support.boards import press, send, shown, tap, targets, words
from tentacles_nb import consentacle, course, files, reef
from tentacles_nb.files import records
from tentacles_nb.hosts.server.tables.database import FILE_NAME
from tentacles_nb.studio import play_page
from tentacles_nb.studio.hosted import Invitations
from tentacles_nb.studio.setup_form import SetupForm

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


def secrets_in(page):
    return set(re.findall(r"seat=(\w+)", shown(page)))


def address(page):
    return re.search(r'<tn-address seat="(\w*)"', shown(page))[1]


def catch_up(page):
    page.presenter.match.stored.refresh()
    page.presenter._changed_elsewhere("")


def downloaded(page):
    (reply, data), _ = tap(page, "download")
    assert reply["save"].endswith(".json")
    return records.loads(data)


def test_without_the_app_a_game_is_played_but_not_stored(monkeypatch):
    monkeypatch.delenv("TENTACLES_DATA", raising=False)
    monkeypatch.setenv("QUERY_STRING", "seat=" + "0" * 32)
    page = play_page("reef")
    assert "screens" not in words(page)
    tap(page, "start:bot")
    press(page, "peek red a1 b1")
    tap(page, "new", "back")
    assert (page.game.moves_made, secrets_in(page)) == (1, set())


def test_the_form_starts_a_game_or_says_why_not(open_page):
    page = open_page()
    tap(page, "start:bot", players="3", cols="26")
    assert "can't fill this reef" in words(page)
    tap(page, "start:bot", cols="5", seed=" 7", finale="", level="greedy", name0="Ada")
    match = page.presenter.match
    assert match.game == reef.new_game(3, 5, 4, seed=7, finale=False)
    assert (match.seats, match.names) == (
        ("human", "greedy", "greedy"),
        ("Ada", "Coral", "Bubbles"),
    )


def test_a_second_start_stores_no_second_game(open_page, connect):
    page = open_page()
    screen = json.loads(page.scene)["screen"]
    for _ in range(2):
        send(page, click="start:bot", screen=screen)
    assert connect().database.connection.execute("SELECT count(*) FROM tables").fetchone()[0] == 1


def test_a_small_deck_gets_a_reef_that_it_fills_and_outlasts_a_reload(open_page):
    page = open_page()
    send(page, b"likes,pearls,count\nred,7,16", upload="cards", name="mine.csv")
    tap(page, "start:bot")
    again = open_page(address(page))
    tap(again, "new", "start:bot")
    assert again.game.setup == page.game.setup and address(again) != address(page)
    assert again.screens == [again.presenter]
    assert page.game.setup.deal == files.read_cards("likes,pearls,count\nred,7,16").critters


def test_a_shared_game_gives_a_link_and_a_code_for_each_person_and_for_spectators(open_page):
    page = open_page()
    tap(page, "start", players="3", apart="on", seat2="human")
    assert shown(page).count("QR code of the link") == 3
    held = sorted(open_page(secret).presenter.match.held for secret in secrets_in(page))
    assert held == [(), (0,), (2,)]


def test_a_game_at_one_screen_can_move_to_separate_screens(open_page, connect):
    page = open_page(connect().create(reef.new_game(), PAIR).secret)
    press(page, "peek red a1 b1")
    tap(page, "share")
    assert isinstance(page.screen, Invitations)
    assert [open_page(s).game.moves_made for s in secrets_in(page)] == [1, 1, 1]
    assert "<b>Ada" not in shown(page)


def test_a_wrong_link_shows_no_game(open_page, connect):
    other_game = connect().create(consentacle.new_game(), PAIR).secret
    for secret, cause in [("", "no game"), ("0" * 32, "no game"), (other_game, "another game")]:
        page = open_page(secret)
        assert cause in words(page) and "Ada" not in page.scene


@pytest.mark.parametrize("role", ["0", "watch"])
def test_undo_and_the_record_stay_closed_while_a_shared_game_is_on(open_page, connect, role):
    seats = [Seat("Ada"), Seat("Bot", "greedy")]
    links = connect().create(consentacle.new_game("eyes"), seats, shared=True).links()
    page = open_page(links[role], "consentacle")
    assert {"undo", "download", "review", "replay"}.isdisjoint(targets(page))
    assert send(page, click="download") == [({"answered": True},)]

    tap(open_page(links["0"], "consentacle"), "no")
    catch_up(page)
    assert downloaded(page) == (page.game, ("Ada", "Bot"), False, ("human", "greedy"))


def test_a_download_in_mid_play_marks_the_game_for_all_to_see(open_page, connect):
    secret = connect().create(reef.new_game(), PAIR).secret
    page = open_page(secret)
    assert "trade_face_up" not in json.dumps(page.get_state())
    assert downloaded(page).assisted
    assert "Assisted game" in words(page) and "Assisted game" in words(open_page(secret))


def test_stop_counts_even_when_the_game_has_moved_on(open_page, connect):
    links = connect().create(consentacle.new_game(), PAIR, shared=True).links()
    kit, dup = (open_page(links[role], "consentacle") for role in "01")
    tap(kit, "yes")
    tap(dup, "yes")
    for _ in range(2):
        send(kit, click="stop", stamp="an older one")
    assert (kit.game.is_over, kit.game.moves_made) == (True, 3)


@pytest.mark.parametrize("shared", [True, False])
def test_each_partner_chooses_their_own_extensions_unseen(open_page, connect, shared):
    stored = connect().create(consentacle.new_game("eyes"), PAIR, shared=shared)
    kit = open_page(stored.links().get("0", stored.secret), "consentacle")
    press(kit, "yes")
    dup = open_page(stored.links()["1"], "consentacle") if shared else kit
    if not shared:
        assert "choose:" not in shown(dup)
        tap(dup, "hand-over")
    before = dup.game.view(0)
    own = [target for target in targets(dup) if target.startswith("choose:")]
    tap(dup, *own)
    assert "up to three extensions. Put one back" in words(dup)
    tap(dup, own[0])
    assert "Put one back" not in words(dup)
    stored.refresh()
    assert stored.game.setup.extensions == ((), tuple(t.partition(":")[2] for t in own[1:3]))
    assert stored.game.view(0) == before


def test_a_game_with_the_tuned_extensions_is_stored_saved_and_loaded(open_page):
    page, tuned = open_page(game="consentacle"), consentacle.tuned_cards()
    assert page.screen.cards == consentacle.house_cards()
    tap(page, "set:Use the tuned extensions", "start:bot")
    assert "3 Trust. For no more Trust, play your card face up" in words(page)
    tap(page, "choose:hand", "yes")
    back = open_page(address(page), "consentacle")
    assert (back.game.setup.cards, back.game.setup.extensions[0]) == (tuned, ("hand",))
    assert downloaded(back).game == back.game
    assert SetupForm("consentacle", like=back.presenter.match).cards == tuned


def test_an_uploaded_game_goes_on_as_a_new_stored_one(open_page):
    game, page = reef.new_game(players=3).play(0, "pass"), open_page()
    send(page, b"", upload="record", name="x.json")
    assert "The file is empty" in words(page)
    send(page, records.dumps(game, [*"ABC"]).encode(), upload="record", name="x.json")
    back = open_page(address(page)).presenter.match
    assert (back.game, back.names, back.held) == (game, ("A", "B", "C"), (0, 1, 2))


def test_an_upload_keeps_its_people_whatever_the_form_says(open_page):
    page, text = open_page(), records.dumps(reef.new_game(), seats=["human", "a later bot"])
    send(page, text.encode(), upload="record", name="x.json")
    assert page.presenter.match.seats == ("human", "human")


def test_real_memory_and_a_hints_mark_outlast_a_move_and_a_reload(open_page, connect):
    secret = connect().create(reef.new_game(), PAIR).secret
    page = open_page(secret)
    tap(page, "memory")
    page.presenter.match.assist()
    press(page, "peek red a1 b1")
    for board in (page, open_page(secret)):
        assert (board.presenter.remember, board.presenter.match.assisted) == (False, True)


def test_the_guided_game_comes_back_whole_and_the_hub_leads_to_it(open_page, monkeypatch):
    board = course.guided_game("reef")
    tap(board, "memory")
    assert address(board) == ""
    for move in ("peek green a1 b1", "peek blue a2 b2"):
        press(board, move)
    tap(board, "undo")
    listed = listing(visit.store(), [address(board)])
    assert f"reef/07-whole-game.ipynb?seat={address(board)}" in listed

    monkeypatch.setenv("QUERY_STRING", f"seat={address(board)}")
    again = course.guided_game("reef")
    assert (again.game, again.presenter.met) == (board.game, board.presenter.met)
    assert (again.presenter.remember, "Assisted game" in words(again)) == (False, True)
    tap(again, "undo")
    catch_up(board)
    assert board.game.moves_made == 0


@pytest.mark.parametrize("role", ["1", "watch"])
def test_the_others_are_invited_to_a_rematch(open_page, connect, role):
    links = connect().create(consentacle.new_game().play(0, "no"), PAIR, shared=True).links()
    first = open_page(links["0"], "consentacle")
    tap(first, "again")
    other = open_page(links[role], "consentacle")
    assert "A new game has begun" in words(other)
    tap(other, "again")
    assert other.game == first.game and not other.game.is_over


def test_play_again_stores_a_new_game_and_keeps_the_old(open_page, connect):
    first = connect().create(reef.new_game(players=1), PAIR[:1])
    page = open_page(first.secret)
    tap(page, "pass", "again")
    assert not connect().open(address(page)).game.is_over
    assert connect().open(first.secret).game.is_over


@pytest.mark.parametrize("cause", ["is damaged", "as many unfinished games"])
def test_a_game_that_cannot_be_kept_says_why_and_can_still_be_played(
    open_page, tmp_path, monkeypatch, cause
):
    monkeypatch.setattr(limits, "MOST_TABLES", 0)
    if cause == "is damaged":
        (tmp_path / FILE_NAME).write_text("not a database " * 99)
    page = open_page()
    tap(page, "start:bot")
    assert isinstance(page.screen, SetupForm) and cause in words(page)
    tap(page, "start:bot", unkept="on")
    press(page, "peek red a1 b1")
    assert page.game.moves_made == 1


def test_a_move_that_cannot_be_stored_is_not_shown(open_page, connect):
    page = open_page(connect().create(reef.new_game(), PAIR).secret)
    visit.store().database.connection.execute("PRAGMA query_only = ON")
    press(page, "peek red a1 b1")
    assert page.game.moves_made == 0
    assert "can't read or write" in words(page)


def test_the_hub_lists_unfinished_games_that_are_served(connect):
    over = reef.new_game(players=1).play(0, "pass")
    tables = [
        connect().create(game, PAIR[: game.players])
        for game in (reef.new_game(), over, consentacle.new_game())
    ]
    secrets = [*(table.secret for table in tables), "junk"]
    for only, listed in {None: [True, False, True], "reef": [True, False, False]}.items():
        html = listing(connect(), secrets, only)
        assert [table.secret in html for table in tables] == listed
        assert "Reef Friends: &lt;b&gt;Ada and Bo" in html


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
