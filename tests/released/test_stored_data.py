"""What users stored with the first release. Each file in samples/ was written by it."""

import json
import pickle
import re
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support import browser as web
from support.course import PROGRESS_KEY
from support.documents import SAMPLES

GAMES = ["reef", "consentacle"]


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
        db.execute("UPDATE tables SET touched = ?", (time.time(),))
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
        app.open(page, "index.ipynb")
        expect(page.locator('a[href$="reef/01-offers.ipynb"]').first).to_contain_text("5 of")
        page.get_by_role("link", name="Carry on").click()
        page.wait_for_url("**/play.ipynb?seat=" + "0" * 32)
        expect(web.wait_for_page(page).get_by_text("Bo is playing").first).to_be_visible()
        for name, cell in zip(GAMES, ["Pearls, row 1", "Build, row 1"], strict=True):
            app.open(page, f"{name}/workshop.ipynb")
            expect(page.get_by_label("Name", exact=True)).to_have_value("Kept draft")
            expect(page.get_by_label(cell, exact=True)).to_have_value("7")
        page.goto("about:blank")
