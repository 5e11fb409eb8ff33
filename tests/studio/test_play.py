"""The play page's Python side, with the tables that a server lends it."""

import json
import re
from contextlib import closing
from types import SimpleNamespace

import pytest

import tentacles_nb as tn
from support.boards import press, send, shown, tap, targets, words
from tentacles_nb import consentacle, course, files, reef
from tentacles_nb.boards.match import Match
from tentacles_nb.consentacle.cards import ROLES
from tentacles_nb.files import records
from tentacles_nb.hosts.server.tables import tables as limits
from tentacles_nb.hosts.server.tables.database import FILE_NAME
from tentacles_nb.hosts.server.tables.store import Store
from tentacles_nb.hosts.server.tables.tables import Client, Tables
from tentacles_nb.hosts.server.visits import visit_to
from tentacles_nb.screens.widget import Widget
from tentacles_nb.studio import play_page
from tentacles_nb.studio.invitations import Invitations
from tentacles_nb.studio.setup_form import SetupForm
from tentacles_nb.studio.tables import Settings

CLIENT = Client("here", "laptop")


class NoPool:
    async def call(self, job):
        return job()


@pytest.fixture
def tables(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Tables(store)


@pytest.fixture
def create(tables):
    def create_table(game, seats=None, shared=False):
        match = Match(game, seats, ("<b>Ada", "Bo")[: game.players])
        return tables.create(match, "play", Settings(shared), CLIENT)

    return create_table


@pytest.fixture
def open_page(tables):
    def visit_page(secret=None, game="reef", make=play_page, origin="http://127.0.0.1:8866"):
        server = SimpleNamespace(tables=tables, pool=NoPool(), origin="http://192.168.1.20:8866")
        with visit_to(server, CLIENT, origin, "/").entered():
            page = Widget(make(game))
        send(page, open=True, game={} if secret is None else {"seat": secret})
        return page

    return visit_page


def secrets_in(page):
    return set(re.findall(r"seat=(\w+)", shown(page)))


def address(page):
    return page.presenter.for_browser()["seat"]


def stored_games(replies):
    return [reply["game"] for reply, *_ in replies if reply.get("game")]


def downloaded(page):
    ((reply, data),) = [each for each in tap(page, "download") if "save" in each[0]]
    assert reply["save"].endswith(".json")
    return records.loads(data)


def test_without_a_server_the_browser_stores_the_game_and_cannot_read_it():
    page = play_page("reef")
    send(page, open=True, game={"seat": "0" * 32})
    assert "isn't stored here" in words(page) and "separate screens" not in words(page)
    tap(page, "start:bot")
    tap(page, "new", "back")
    *_, stored = stored_games(tap(page, "pass"))
    assert stored["about"]["title"] == "Inky and Coral" and "deal" not in json.dumps(stored)
    again = play_page("reef")
    send(again, open=True, game=stored)
    assert again.game == page.game and again.game.moves_made
    for spoilt, cause in [
        ("gAAAA", "another installation"),
        ("{", "damaged"),
        ("", "doesn't hold"),
    ]:
        send(again := play_page("reef"), open=True, game={**stored, "sealed": spoilt})
        assert cause in words(again)


def test_the_form_starts_a_game_or_says_why_not(open_page):
    page = open_page()
    tap(page, "start:bot", players="3", cols="26")
    assert "can't fill this reef" in words(page)
    tap(page, "start:bot", cols="5", seed=" 7", finale="", level="greedy", name0="Ada")
    match = page.presenter.match
    assert match.game == reef.new_game(3, 5, 4, seed=7, finale=False)
    assert (match.seats, match.names) == (
        ("human", "greedy:4", "greedy:4"),
        ("Ada", "Coral", "Bubbles"),
    )


def test_a_second_start_stores_no_second_game(open_page, tables):
    page = open_page()
    screen = json.loads(page.scene)["screen"]
    for _ in range(2):
        send(page, click="start:bot", screen=screen)
    assert (
        tables.store.database.connection.execute("SELECT count(*) FROM tables").fetchone()[0] == 1
    )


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
    send(page, fields={"players": "3", "seat2": "human"})
    tap(page, "start:seated-apart")
    assert shown(page).count("QR code of the link") == 3
    held = sorted(open_page(secret).presenter.held for secret in secrets_in(page))
    assert held == [(), (0,), (2,)]


def test_a_game_at_one_screen_can_move_to_separate_screens(open_page, create):
    page = open_page(create(reef.new_game()).secret)
    press(page, "peek red a1 b1")
    tap(page, "share")
    assert isinstance(page.screen, Invitations)
    assert [open_page(s).game.moves_made for s in secrets_in(page)] == [1, 1, 1]
    assert "<b>Ada" not in shown(page)


def test_a_wrong_link_shows_no_game(open_page, create):
    other_game = create(consentacle.new_game()).secret
    for secret, cause in [("", "no game"), ("0" * 32, "no game"), (other_game, "another game")]:
        page = open_page(secret)
        assert cause in words(page) and "Ada" not in page.scene


@pytest.mark.parametrize("role", ["0", "watch"])
def test_undo_and_the_record_stay_closed_while_a_shared_game_is_on(open_page, create, role):
    seats = ["human", "greedy"]
    links = create(consentacle.new_game("eyes"), seats, shared=True).secrets()
    page = open_page(links[role], "consentacle")
    assert {"undo", "download", "review", "replay"}.isdisjoint(targets(page))
    assert send(page, click="download") == [({"answered": True},)]

    tap(open_page(links["0"], "consentacle"), "no")
    assert downloaded(page) == (page.game, ("<b>Ada", "Bo"), False, ("human", "greedy"))


def test_a_download_in_mid_play_marks_the_game_for_all_to_see(open_page, create):
    secret = create(reef.new_game()).secret
    page = open_page(secret)
    assert "trade_face_up" not in json.dumps(page.get_state())
    assert downloaded(page).assisted
    assert "Assisted game" in words(page) and "Assisted game" in words(open_page(secret))


def test_stop_counts_even_when_the_game_has_moved_on(open_page, create):
    links = create(consentacle.new_game(), shared=True).secrets()
    kit, dup = (open_page(links[role], "consentacle") for role in "01")
    tap(kit, "yes")
    tap(dup, "yes")
    for _ in range(2):
        send(kit, click="stop", stamp="an older one")
    assert (kit.game.is_over, kit.game.moves_made) == (True, 3)


@pytest.mark.parametrize("shared", [True, False])
def test_each_partner_chooses_their_own_extensions_unseen(open_page, create, shared):
    stored = create(consentacle.new_game("eyes"), shared=shared)
    kit = open_page(stored.secrets().get("0", stored.secret), "consentacle")
    press(kit, "yes")
    dup = open_page(stored.secrets()["1"], "consentacle") if shared else kit
    if not shared:
        assert "choose:" not in shown(dup)
        tap(dup, "hand-over")
    before = dup.game.view(0)
    own = [target for target in targets(dup) if target.startswith("choose:")]
    tap(dup, *own)
    assert "up to three extensions. Put one back" in words(dup)
    tap(dup, own[0])
    assert "Put one back" not in words(dup)
    game = stored.table.match.game
    assert game.setup.extensions == ((), tuple(t.partition(":")[2] for t in own[1:3]))
    assert game.view(0) == before


@pytest.mark.parametrize("host", ["table", "shared table", "browser", "board"])
def test_play_again_gives_a_fresh_private_choice_of_extensions(open_page, create, host):
    both = [
        [e.name for e in consentacle.house_cards().extensions if r in e.roles][:2] for r in ROLES
    ]
    over = consentacle.new_game("eyes", extensions=both, desires=True).play(0, "no")
    seats, dealt = ["human", "greedy"], set()
    for _ in range(12):
        if host == "board":
            page = tn.board(over, seats)
        elif host == "browser":
            send(
                page := play_page("consentacle"),
                records.dumps(over, seats=seats).encode(),
                upload="record",
                name="x.json",
            )
        else:
            stored = create(over, seats, shared=host != "table")
            page = open_page(stored.secrets().get("0", stored.secret), "consentacle")
        tap(page, "again")
        own, bots = page.game.setup.extensions
        assert (own, len(bots)) == ((), 2)
        dealt.add((bots, page.game.setup.desires))
    assert all(len(set(each)) > 1 for each in zip(*dealt, strict=True))
    tap(page, f"choose:{both[0][1]}")
    assert page.game.setup.extensions[0] == (both[0][1],)


def test_a_game_with_the_tuned_extensions_is_stored_saved_and_loaded(open_page):
    page, tuned = open_page(game="consentacle"), consentacle.tuned_cards()
    assert page.screen.choices.cards == consentacle.house_cards()
    tap(page, "set:Use the tuned extensions", "start:bot")
    assert "Costs 3. For no more Trust, play your card face up" in words(page)
    tap(page, "choose:hand", "yes")
    back = open_page(address(page), "consentacle")
    assert (back.game.setup.cards, back.game.setup.extensions[0]) == (tuned, ("hand",))
    assert downloaded(back).game == back.game
    assert SetupForm("consentacle", like=back.presenter.match).choices.cards == tuned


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


def test_real_memory_and_a_hints_mark_outlast_a_move_and_a_reload(open_page, create):
    secret = create(reef.new_game()).secret
    page = open_page(secret)
    tap(page, "memory")
    page.presenter.match.assist()
    press(page, "peek red a1 b1")
    for board in (page, open_page(secret)):
        assert (board.presenter.remember, board.presenter.match.assisted) == (False, True)


def test_the_guided_game_comes_back_whole_and_the_hub_leads_to_it(open_page, tables):
    board = open_page(make=course.guided_game)
    tap(board, "memory")
    assert board.presenter.for_browser() is None
    for move in ("peek green a1 b1", "peek blue a2 b2"):
        press(board, move)
    tap(board, "undo")
    assert tables.listing("reef", [address(board)])[0]["about"]["page"] == "07-whole-game"
    again = open_page(address(board), make=course.guided_game)
    assert (again.game, again.presenter.tip) == (board.game, board.presenter.tip)
    assert (again.presenter.remember, "Assisted game" in words(again)) == (False, True)
    tap(again, "undo")
    assert board.game.moves_made == 0


@pytest.mark.parametrize("role", ["1", "watch"])
def test_the_others_are_invited_to_a_rematch(open_page, create, role):
    links = create(consentacle.new_game().play(0, "no"), shared=True).secrets()
    first = open_page(links["0"], "consentacle")
    tap(first, "again")
    other = open_page(links[role], "consentacle")
    assert "A new game has begun" in words(other)
    tap(other, "again")
    assert other.game == first.game and not other.game.is_over


def test_play_again_stores_a_new_game_and_keeps_the_old(open_page, create):
    first = create(reef.new_game(players=1))
    page = open_page(first.secret)
    tap(page, "pass", "sure", "again")
    assert not open_page(address(page)).game.is_over
    assert open_page(first.secret).game.is_over


@pytest.mark.parametrize("cause", ["is damaged", "Too many games"])
def test_a_game_that_cannot_be_kept_says_why_and_can_still_be_played(
    open_page, tmp_path, monkeypatch, cause
):
    monkeypatch.setattr(limits, "MOST_A_DEVICE", int(cause == "is damaged"))
    if cause == "is damaged":
        (tmp_path / FILE_NAME).write_text("not a database " * 99)
    page = open_page()
    tap(page, "start:apart")
    assert isinstance(page.screen, SetupForm) and cause in words(page)
    (stored,) = stored_games(tap(page, "start:bot"))
    assert "This browser keeps the game instead" in words(page) and stored["sealed"]
    press(page, "peek red a1 b1")
    assert page.game.moves_made == 1


def test_a_move_that_cannot_be_stored_is_not_shown(open_page, create, tables):
    page = open_page(create(reef.new_game()).secret)
    tables.store.database.connection.execute("PRAGMA query_only = ON")
    press(page, "peek red a1 b1")
    assert page.game.moves_made == 0
    assert "can't read or write" in words(page)


def test_one_seat_s_failure_keeps_no_move_from_the_others(open_page, create):
    links = create(reef.new_game(), shared=True).secrets()
    broken, mover, spectator = (open_page(links[role]) for role in ("1", "0", "watch"))
    broken.presenter.moved = lambda: 1 / 0
    press(mover, "pass")
    assert "Bo is playing" in words(spectator)


def test_a_spectator_of_the_guided_game_gets_no_guide(open_page):
    board = open_page(make=course.guided_game)
    press(board, "peek green a1 b1")
    watching = open_page(board.presenter.link.secrets()["watch"], make=course.guided_game)
    assert watching.game == board.game and type(watching.screen) is not type(board.screen)


@pytest.mark.parametrize(
    ("visited", "given"),
    [
        ("http://localhost:8866", "http://192.168.1.20:8866"),
        ("http://[::1]:8866", "http://192.168.1.20:8866"),
        ("https://games.example", "https://games.example"),
    ],
)
def test_links_carry_an_address_that_another_device_can_open(open_page, visited, given):
    page = open_page(origin=visited)
    tap(page, "start:apart")
    assert f'value="{given}/voila/render/reef/play.ipynb?seat=' in shown(page)
