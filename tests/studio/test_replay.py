"""The replay viewer."""

import json

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, make_move, send, settle, shown, tap, targets, words
from support.files import MARKUP, random_game
from support.visitor import on_disk
from tentacles_nb import games, studio
from tentacles_nb.core.protocol import rewind
from tentacles_nb.files import records
from tentacles_nb.studio.timeline import Timeline

DEAL = ["1r", "2r", "3r", "1g", "2g", "3g", "5y", "4b", "9rg"]


@pytest.mark.parametrize("name", games.NAMES)
def test_every_move_draws_from_every_side(name):
    game = studio.example(name)
    viewer = studio.replay(game)
    for eyes in ("everything", "1", "spectator"):
        send(viewer, fields={"eyes": eyes, "at": 0})
        for move in range(1, game.moves_made + 1):
            tap(viewer, "step:arrowright")
            told = json.loads(viewer.scene)["announce"].removeprefix(f"Move {move}. ")
            assert f"{move} {told}" in words(viewer) and told
    assert viewer.position == viewer.game == game
    assert "tn-ending" in shown(viewer)
    viewer.go_to(30)
    assert viewer.position == rewind(game, 30) and "tn-ending" not in shown(viewer)


def test_a_players_view_shows_only_what_they_saw():
    game = tn.reef.new_game(cols=2, rows=1, deal=DEAL).play(0, "peek red a1 b1")
    viewer = studio.replay(game, at=1)
    animals = ("crab", "turtle", "starfish", "shrimp")  # Each hand, the peek, the drifters.
    seen = {}
    for eyes in ("everything", "0", "1", "spectator"):
        send(viewer, fields={"eyes": eyes})
        seen[eyes] = [animal for animal in animals if animal in shown(viewer)]
    assert seen == {
        "everything": list(animals),
        "0": ["crab", "starfish"],
        "1": ["turtle"],
        "spectator": [],
    }


def test_everything_includes_hidden_hands_and_the_card_that_is_down():
    game = tn.consentacle.new_game("stare", deal=(["gaze"] * 6, ["wink"] * 5 + ["kiss"]))
    for player, move in [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep"), (1, "play wink")]:
        game = game.play(player, move)
    screen = shown(studio.replay(game, at=5))
    assert all(words in screen for words in ("Dup puts Wink face down", "Kiss", "Build 3"))
    assert "Dup puts a card face down" in shown(studio.replay(game, player=0, at=5))


def test_a_long_game_keeps_few_positions_and_sends_part_of_its_log():
    game = tn.reef.new_game(patience=None)
    for move in range(3000):
        game = game.play(move % 2, "pass")
    timeline = Timeline(game)
    assert all(timeline.at(moves) == rewind(game, moves) for moves in (2999, 0, 1400, 3000))
    assert len(timeline._kept) <= 500
    viewer = studio.replay(game, at=2000)
    assert len(targets(viewer)) < 300
    assert "2000 Coral ends their turn." in words(viewer)


def test_the_hands_of_a_game_that_nobody_agreed_to_are_not_listed():
    viewer = studio.replay(tn.consentacle.new_game("stare", deal=[["gaze"] * 6] * 2).play(0, "no"))
    for _ in range(2):
        assert "Gaze" not in viewer.scene
        tap(viewer, "step:end")


def test_looking_as_another_player_does_not_change_your_seat():
    viewer = studio.replay("reef")
    for eyes in ("1", "everything"):
        send(viewer, fields={"eyes": eyes})
    tap(viewer, "play-on")
    assert viewer.screen.match.held == (0,)


def bookmark_in(replies):
    return [reply["bookmark"] for reply, *_ in replies if "bookmark" in reply][-1]


def test_a_reload_returns_to_the_replay_of_a_finished_game_and_never_of_one_that_is_on():
    over = tn.reef.new_game(1).play(0, "swap a1 b1").play(0, "pass")
    board = tn.board(over)
    bookmark = bookmark_in(tap(board, "replay", "step:arrowright"))
    send(again := tn.board(over), open=True, game={"bookmark": bookmark})
    assert "Move 1 of 2" in words(again)
    assert bookmark_in(tap(again, "back")) is None
    for other in (tn.reef.new_game(1).play(0, "pass"), rewind(over, 1).play(0, "swap a1 c1")):
        send(again := tn.board(other), open=True, game={"bookmark": bookmark})
        assert len(again.screens) == 1


def test_upload_step_download_and_play_on(app, page):
    app.open(page, "reef/replay.ipynb")
    expect(page.get_by_text("An example, played by bots.")).to_be_visible()
    game = random_game(tn.reef.new_game(seed=5), 30)
    name = MARKUP[:30]
    record = records.dumps(game, [name, "Bo"]).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": record}
    )

    def shows(move):
        expect(page.get_by_text(f"Move {move} of 30")).to_be_visible()
        expect(page.locator(".tn-surface:has(.tn-replay) > [aria-live]")).to_contain_text(
            f"Move {move}."
        )

    shows(0)
    page.reload()
    shows(0)
    page.keyboard.press("ArrowRight")
    shows(1)
    page.get_by_role("slider", name="Move").fill("20")
    shows(20)
    page.get_by_role("slider", name="Move").press("ArrowLeft")
    shows(19)
    page.get_by_label(f"What {name} saw").check()
    expect(page.locator(".tn-secrets")).to_be_empty()
    settle(page)
    page.reload()
    shows(19)
    expect(page.get_by_label(f"What {name} saw")).to_be_checked()
    click(page, "log")
    click(page, "move:2")
    shows(2)
    assert page.locator("#page img").count() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this game").click()
    assert download.value.path().read_bytes() == record

    page.get_by_role("button", name="Play on from here").click()
    page.wait_for_url("**seat=*")
    there = rewind(game, 2)
    make_move(page, there.view(0), "offer yellow a1")
    stored = on_disk(app, page.url.partition("seat=")[2])
    assert stored == there.play(0, "offer yellow a1")
    page.reload()
    expect(page.get_by_text("Assisted game")).to_be_visible()

    page.get_by_role("button", name="Back to the replay").click()
    page.get_by_role("button", name="Coach's review").click()
    expect(page.get_by_role("group", name=f"Review for {name}")).to_be_visible()
