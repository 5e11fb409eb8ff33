"""What users stored with a release. Each file in samples/ was written by one, or read by it."""

import json
import pickle
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support import browser as web
from support.course import PROGRESS_KEY
from support.documents import SAMPLES
from tentacles_nb.course.exercise_files import read_file

GAMES = ["reef", "consentacle"]
LATEST = SAMPLES / "0.2.0"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


class Program(dict):
    def __new__(cls, *_):
        return super().__new__(cls)

    def __init__(self, *_):
        pass

    def __setstate__(self, _):
        pass


class DataAlone(pickle.Unpickler):
    """The samples also hold a bot and an environment. Those are programs, and aren't promised."""

    def find_class(self, module, name):
        is_program = re.match(r"tentacles_nb\.(bots|adapters|analysis)", module)
        return Program if is_program else super().find_class(module, name)


@pytest.mark.parametrize("name", GAMES)
def test_pickles_open_and_play_on(name):
    with (SAMPLES / f"{name}-1.pickle").open("rb") as file:
        kept = DataAlone(file).load()
    game, half = kept["game"], kept["half"]
    assert game == tn.load(SAMPLES / f"{name}-1.json")
    assert kept["view"] == half.view(0)
    for kind in ("csv", "toml"):
        assert kept["cards"] == tn.load_cards(SAMPLES / f"{name}-1.{kind}")
    for player, move in game.history[half.moves_made :]:
        half = half.play(player, move)
    assert (half.scores, half.view(1).log) == (game.scores, game.view(1).log)


def test_a_browser_finds_its_stars_its_games_and_its_drafts(page, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db, db:
        db.executescript(sample("tables-1.sql"))
    kept = {
        PROGRESS_KEY: sample("progress-1.json"),
        "tentacles-nb:tables:1": sample("list-of-games-1.json"),
        **{f"tentacles-nb.workshop.1.{name}": sample(f"{name}-draft-1.json") for name in GAMES},
    }
    page.context.add_init_script(
        f"""if (location.protocol === "http:" && !localStorage.length)
            for (const pair of Object.entries({json.dumps(kept)})) localStorage.setItem(...pair)"""
    )
    with web.serve(data=tmp_path) as app:
        app.open(page, "reef/index.ipynb")
        expect(page.locator('a[href$="01-offers.ipynb"]').first).to_contain_text("5 of")
        page.get_by_role("link", name="Carry on").click()
        page.wait_for_url("**/play.ipynb?seat=" + "0" * 32)
        expect(web.wait_for_page(page).get_by_text("Bo is playing").first).to_be_visible()
        for name, cell in zip(GAMES, ["Pearls, row 1", "Build, row 1"], strict=True):
            app.open(page, f"{name}/workshop.ipynb")
            expect(page.get_by_label("Name", exact=True)).to_have_value("Kept draft")
            expect(page.get_by_label(cell, exact=True)).to_have_value("7")
        page.goto("about:blank")


def holds(now, then):
    """Whether all that was said then is said now. More may be."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ["reef-options", "reef-position", "consentacle-options"])
def test_games_with_options_and_positions_open_whole(name):
    """`seen` is what the version that wrote them showed to each player."""
    kept = pickle.loads((LATEST / f"{name}.pickle").read_bytes())
    record = tn.files.records.loads((LATEST / f"{name}.json").read_bytes())
    game, half = kept["game"], kept["half"]
    assert (record.game, record.names[:2], record.assisted) == (game, ("Inky", "Zoë"), True)
    assert kept["cards"] == tn.load_cards(LATEST / f"{name}.toml")
    assert kept["view"] == half.view(1)
    assert kept["view"].to_dict() == half.view(1).to_dict()
    assert kept["view"].legal_moves() == half.legal_moves(1)
    for player, move in game.history[half.moves_made :]:
        half = half.play(player, move)
    for each in (game, half, record.game):
        players = range(each.players)
        seen = {
            "scores": list(each.scores),
            "views": [each.view(player).to_dict() for player in players],
            "moves": [sorted(map(str, each.legal_moves(player))) for player in players],
        }
        assert holds(json.loads(json.dumps(seen)), json.loads(kept["seen"]))


def test_an_exercise_file_of_every_kind_opens_whole():
    def read(name):
        return read_file(LATEST / "exercises.toml", name)

    crabs = read("two-crabs")
    assert (crabs.id, crabs.rules, crabs.turns, crabs.lit) == (
        "reef/own/two-crabs",
        ("R8",),
        1,
        True,
    )
    assert crabs.hint == "Both crabs like red." and "Well done." in crabs.praise
    assert "one crab of the two" in crabs.mistakes["offer_pearls = 2"]
    for exercise in (crabs, read("par")):
        game = exercise.start
        assert not exercise.check(game, None)
        for player, move in exercise.solution:
            game = game.play(player, move)
        assert exercise.check(game, None) and game.scores[0] == 5
    assert (read("par").title, read("par").start.moves_made) == ("Café", 1)
    assert (read("how-many").answer, read("the-slip").answer) == (
        "2",
        "2. Inky adds their turtle (green, 2 pearls)",
    )
    guess, richest = (
        tn.course.exercise(LATEST / "exercises.toml", n) for n in ("a-guess", "richest")
    )
    assert guess.check("41%") and "one of the 30" in guess.check(30 / 72).message
    assert richest.check(lambda view: max(view.known, key=lambda spot: view.known[spot].pearls))
    assert not richest.check(lambda view: "b1")
