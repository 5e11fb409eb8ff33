"""Programs written against the first release: its manual, its notebooks and its command line."""

import ast
import doctest
import inspect
import json
from functools import reduce
from pathlib import Path
from pkgutil import resolve_name

import pytest
from IPython.core.formatters import DisplayFormatter

import tentacles_nb as tn
from support.documents import NOTEBOOK_NAMES
from tentacles_nb.app import cli

HERE = Path(__file__).parent
CELLS = json.loads((HERE / "notebooks.json").read_text(encoding="utf-8"))
FEW_GAMES = 60

# Each name that the manual gave, with the parameters that it showed.
NAMES = {
    ":board": "game seats names remember pace seed",
    ":save": "game path names assisted",
    ":load": "path",
    ":load_cards": "path",
    ".reef:new_game": "players cols rows seed cards deal trade_face_up wild_from_hand finale "
    "patience",
    ".consentacle:new_game": "mode seed cards deal extensions desires",
    ".bots:names": "game",
    ".bots:make": "game name seed",
    ".bots.reef:Style": "enough keeps peeks spoils",
    ".course:exercises": "game",
    ".course:exercise": "id",
    ".course:quiz": "game seed",
    ".studio:replay": "game",
    ".files:save_cards": "cards path",
    ".files:read_cards": "data",
    ".files:template": "game kind",
    ".files.records:to_record": "game",
    ".files.records:from_record": "data",
    ".analysis:simulate": "game bots games seed threads executor progress",
    ".analysis:tournament": "game bots games seed threads executor progress",
    ".analysis:hindsight": "game budget",
    ".analysis.reef.odds:chances": "view budget",
    ".analysis.reef.odds:best_chain": "view colour budget",
    ".analysis.reef.odds:offers": "view colour budget",
    ".analysis.reef.finale:arrange": "view colour budget",
    ".analysis.consentacle.odds:pair_results": "view",
    ".analysis.consentacle.odds:chances": "view",
    ".analysis.consentacle.bot:Habits": "redraw_below withdraw_for reveal_from",
    ".analysis.consentacle.bot:Search": "rng budget",
    ".adapters.pettingzoo:env": "name",
    ".adapters.pettingzoo:seat": "",
    ".adapters.openspiel:ismcts": "game simulations seed uct_c",
    ".adapters.openspiel:seat": "game",
    ".app.settings:configure": "config",
}
GAME = "to_act legal_moves play is_over scores outcome history moves_made view setup.start"
VIEW = "player hand to_act is_over scores outcome legal_moves check log tell public to_dict"
COMMANDS = [
    "",
    "--port 0 --no-browser --only reef --host --data d --max-visitors 3",
    "--host 192.168.1.20 --base-url /games/ --notebooks d --only consentacle",
    "lab",
    "lab d --copy-only",
    "lab d --port 9999 --no-browser --ip=127.0.0.1",
    "binder-links https://github.com/a/b --ref main --write",
]


def test_the_manuals_examples_run_as_they_were_shown():
    result = doctest.testfile(str(HERE / "manual.txt"), module_relative=False, encoding="utf-8")
    assert result.attempted > 50 and not result.failed


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_parameters_in_order(name):
    wanted = NAMES[name].split()
    taken = inspect.signature(resolve_name(f"tentacles_nb{name}")).parameters
    assert [parameter for parameter in taken if parameter in wanted] == wanted


def lacking(thing, members):
    return [m for m in members.split() if reduce(_member, m.split("."), thing) is _member]


def _member(thing, name):
    return getattr(thing, name, _member)


@pytest.mark.parametrize(("name", "own"), [("reef", "known"), ("consentacle", "trust pool")])
def test_the_objects_keep_their_members(name, own):
    run = tn.analysis.simulate(name, ["greedy", "random"], 2)
    game = run.game(0)
    assert lacking(game, GAME) == lacking(game.view(0), f"{VIEW} {own}") == []
    assert lacking(tn.board(game), "game view on_change mark") == []
    assert lacking(run, "scores moves game score total win_rate wins leads facts") == []
    assert lacking(run.total(), "value low high") == []
    assert {"random", "greedy", "search"} <= set(tn.bots.names(name))


@pytest.mark.parametrize("page", CELLS)
def test_a_released_notebook_runs_and_shows_its_results(page, monkeypatch):
    simulate = tn.analysis.simulate

    def briefly(game, bots=("random", "random"), games=FEW_GAMES, *more, **options):
        return simulate(game, bots, min(games, FEW_GAMES), *more, **options)

    monkeypatch.setattr(tn.analysis, "simulate", briefly, raising=False)
    names, shown = {}, []
    for source in CELLS[page]:
        body = ast.parse(source.replace("BATCH, STEP = 20", "BATCH, STEP = 2")).body
        last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(ast.Module(body, []), page, "exec"), names)
        result = eval(ast.unparse(last), names)
        if result is not None:
            shown.append(DisplayFormatter().format(result)[0])
    assert any(shown)


def test_every_page_keeps_its_address():
    assert set(CELLS) <= set(NOTEBOOK_NAMES)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_line_is_still_taken(line, monkeypatch):
    ran = []
    for command in ("_serve", "_lab", "_binder_links"):
        monkeypatch.setattr(cli, command, ran.append)
    assert cli.main(line.split()) == 0
    assert len(ran) == 1
