"""Programs written for version 0.2.0: its manual, its notebooks and its command line."""

import argparse
import doctest
import inspect
import json
import tomllib
from functools import reduce
from pathlib import Path
from pkgutil import resolve_name

import pytest

import tentacles_nb as tn
from support import released

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PAGES = json.loads((HERE / "notebooks.json").read_text(encoding="utf-8"))
# The changelog's steps, each as a change to a cell.
UPGRADES = {"tentacles_nb.tables.page": "tentacles_nb.studio"}

# Each name that the manual gave, with the parameters that it showed.
NAMES = {
    ":board": "game seats names remember pace seed",
    ":save": "game path names assisted",
    ":load": "path",
    ":load_cards": "path",
    ".reef:house_cards": "",
    ".reef:print_and_play": "path cards players paper backs",
    ".reef.bots:Style": "enough keeps peeks spoils",
    ".reef.fast.odds:chances": "view",
    ".reef.fast.odds:best_chain": "view colour budget",
    ".reef.fast.odds:offers": "view colour budget",
    ".reef.fast.finale:arrange": "view colour budget",
    ".consentacle:house_cards": "",
    ".consentacle:tuned_cards": "",
    ".consentacle.fast.odds:pair_results": "view",
    ".consentacle.fast.odds:chances": "view",
    ".bots:names": "game",
    ".bots:ladder": "game",
    ".bots:make": "game name seed",
    ".bots:from_folder": "",
    ".coach:hint": "view moves seed",
    ".coach:review": "game player",
    ".coach:review_panel": "game player",
    ".coach:puzzle_panel": "game",
    ".course:exercises": "game",
    ".course:exercise": "id",
    ".course:results": "csv",
    ".studio:replay": "game",
    ".studio:workshop": "game cards",
    ".files:save_cards": "cards path",
    ".files:read_cards": "",
    ".files:template": "game",
    ".files.records:to_record": "",
    ".files.records:from_record": "",
    ".analysis:simulate": "game bots games seed threads executor progress",
    ".analysis:tournament": "game bots games seed threads executor progress",
    ".analysis:compare": "game bots games",
    ".analysis:sweep": "game bots games measures",
    ".analysis:hindsight": "game budget",
    ".analysis:mean": "",
    ".analysis:rate": "",
    ".analysis.questions:Guess": "question options unit",
    ".analysis.questions:sliders": "",
    ".adapters.pettingzoo:env": "name",
    ".adapters.pettingzoo:seat": "",
    ".adapters.openspiel:ismcts": "game simulations seed uct_c",
    ".adapters.openspiel:seat": "game",
}
# Calls with every keyword that the manual gave, and every place that it let an argument stand.
CALLS = {
    "reef.new_game(3, 4, 2, seed=1, cards=reef.house_cards(), deal=None, trade_face_up=True, "
    "wild_from_hand=True, finale=False, patience=None).view(0).public.options[:7]": (
        (3, 4, 2, True, True, False, None)
    ),
    "reef.position(reef=['3r ? (2g)'], hand='2b', face_up='a1', tentacles=['red blue', 'green'], "
    "used='red', scores=[4, 9], rival_hands=['1w ?'], gone='5y', drifters=3, players=2, "
    "cards=reef.house_cards(), patience=3, seed=0).scores": (4, 9),
    "consentacle.new_game('eyes', seed=1, cards=consentacle.tuned_cards(), deal=None, "
    "extensions=(['eyes'], ['maw']), desires=('seen', None)).view(0).public.mode": "eyes",
    "resolve('reef.bots:Tactics')(enough=19, opening=20, closing=5, choosy=7, peeks=165, "
    "hoards=65, hides=26, builds=9, spoils=12, draws=False).choosy": 7,
    "len(analysis.simulate('consentacle', [resolve('consentacle.fast.bot:Habits')(plans=True, "
    "redraw_below=3, withdraw_for=0.5, reveal_from=1), resolve('consentacle.fast.bot:Search')("
    "budget=2, redraw_below=3, withdraw_for=0.5, reveal_from=1)], 1, both_signal=True))": 1,
}
GAME = "to_act legal_moves play is_over scores outcome history moves_made view setup.start"
VIEW = "player hand to_act is_over scores outcome legal_moves check log tell public to_dict"
RUN = "scores moves game score total win_rate totals wins leads to_frame turns facts"
OWN = {
    "reef": (
        "known",
        "options grid.spots grid.neighbours faces face_down empty drifters hand_sizes tentacles "
        "pearls turn used unused offer offered calls quiet finale ended_by",
        "ended_by finalist finale_offers finale_pearls",
        "random grabber gentle greedy waiter builder planner strong search",
    ),
    "consentacle": (
        "trust pool",
        "mode phase turn last_turn deck_sizes tokens.trust tokens.pool tokens.satisfaction "
        "discards played shown signals suggestions face_up effects revealed paid ended_by",
        "early redrew withdrawals reveals fulfilled",
        "random greedy planner search",
    ),
}
COMMANDS = [
    "",
    "--port 0 --no-browser --only reef --host --data d --max-visitors 3 --on-demand",
    "--host 192.168.1.20 --base-url /games/ --notebooks d --only consentacle",
    "lab",
    "lab d --copy-only --only reef",
    "lab d --port 9999 --no-browser",
    "site d --only reef",
    "tournament d --games 20 --seconds 1 --seed 0 --allow-print --csv f",
    "backup f --data d",
    "restore f --data d",
    "binder-links https://github.com/a/b --ref main --write",
]


def test_the_manuals_examples_run_as_they_were_shown():
    pytest.importorskip("pyspiel", reason="OpenSpiel has no wheels for Intel Macs.")
    result = doctest.testfile(str(HERE / "manual.txt"), module_relative=False, encoding="utf-8")
    assert result.attempted > 90 and not result.failed


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_parameters_in_order(name):
    if "openspiel" in name:
        pytest.importorskip("pyspiel", reason="OpenSpiel has no wheels for Intel Macs.")
    wanted = NAMES[name].split()
    taken = inspect.signature(resolve_name(f"tentacles_nb{name}")).parameters
    assert [parameter for parameter in taken if parameter in wanted] == wanted


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[:30])
def test_a_call_keeps_its_keywords(call):
    names = {name: getattr(tn, name) for name in ("reef", "consentacle", "analysis")}
    names["resolve"] = lambda name: resolve_name(f"tentacles_nb.{name}")
    assert eval(call, names) == CALLS[call]


def lacking(thing, members):
    return [m for m in members.split() if reduce(_member, m.split("."), thing) is _member]


def _member(thing, name):
    return getattr(thing, name, _member)


@pytest.mark.parametrize("name", OWN)
def test_the_objects_keep_their_members(name):
    view, public, facts, bots = OWN[name]
    run = tn.analysis.simulate(name, ["greedy", "random"], 2)
    game = run.game(0)
    assert lacking(game, GAME) == lacking(game.view(0), f"{VIEW} {view}") == []
    assert lacking(game.view(0).public, public) == []
    assert lacking(tn.board(game), "game view on_change mark") == []
    assert lacking(run, RUN) == lacking(run.total(), "low high") == []
    assert set(facts.split()) <= set(run.facts)
    assert set(bots.split()) <= set(tn.bots.names(name))


def test_the_errors_keep_their_names():
    for name in ("IllegalMove", "UnreadableMove", "SetupError", "CardError", "RecordError"):
        assert issubclass(getattr(tn, name), ValueError)
    assert issubclass(tn.CardWarning, UserWarning)


@pytest.mark.parametrize("page", PAGES)
def test_a_released_notebook_keeps_its_address_and_shows_what_it_did(page):
    assert (ROOT / "notebooks" / page).is_file()
    sources = [cell["source"] for cell in PAGES[page]]
    for old, new in UPGRADES.items():
        sources = [source.replace(old, new) for source in sources]
    for then, now in zip(PAGES[page], list(released.run(sources)), strict=True):
        assert set(then["forms"]) <= set(now["forms"]), then["source"]
        figures = iter(now["figures"].split())  # Each is still there, in order. More may be.
        is_kept = all(figure in figures for figure in (then["figures"] or "").split())
        assert is_kept, f"{then['source']}\nshowed {then['figures']}\n shows {now['figures']}"


def test_each_upgrade_is_in_the_changelog():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in changelog for step in UPGRADES.items() for name in step)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_line_is_still_taken(line, monkeypatch, tmp_path):
    parse, ran = argparse.ArgumentParser.parse_known_args, []

    def parse_but_run_nothing(*given, **options):
        arguments, unknown = parse(*given, **options)
        assert arguments.run
        arguments.run = ran.append
        return arguments, unknown

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(argparse.ArgumentParser, "parse_known_args", parse_but_run_nothing)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert resolve_name(project["scripts"]["tentacles-nb"])(line.split()) == 0
    assert len(ran) == 1
