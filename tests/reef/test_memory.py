"""Bots that forget (H6)."""

import pytest

import tentacles_nb as tn
from support.reef_play import after, small_reef
from tentacles_nb.analysis import simulate, tournament
from tentacles_nb.boards.match import Match
from tentacles_nb.files import records
from tentacles_nb.reef.bots import Style, Tactics, memory
from tentacles_nb.reef.bots.codes import UNKNOWN
from tentacles_nb.reef.bots.sight import sight_of

START = small_reef("3r 3r 2g 2g / 2b 2b 2y 2y", drifters="1w 1w")


def in_mind(game, size):
    view = game.view(0)
    sight = sight_of(view, Style(memory=size))
    memory.forget(sight)
    return " ".join(
        spot for spot, at in view.public.grid.place.items() if sight.known[at] > UNKNOWN
    )


@pytest.mark.parametrize(
    ("moves", "size", "spots"),
    [
        ("peek red a1 b1; peek green c1 d1", None, "a1 b1 c1 d1"),
        ("peek red a1 b1; peek green c1 d1", 3, "b1 c1 d1"),
        ("peek red a1 b1; peek green c1 d1; peek blue a1 c1", 3, "a1 c1 d1"),
        ("peek red a1 b1; trade green 2r d2", 2, "b1 d2"),
        ("peek red a1 b1; peek green c1 d1; pass; swap red a1 d1", 2, "a1 c1"),
        # What is face up takes no room, and what is forgotten doesn't come back when room is made.
        ("peek red a1 b1; offer green b1; done; trade blue 2r d2", 2, "a1 b1 d2"),
        ("peek red a1 b1; peek green c1 d1; pass; trade red 2b d1", 2, "c1"),
        ("peek red a1 b1; offer green c2; done", 0, "c2"),
    ],
)
def test_it_holds_the_latest_critters_and_all_that_are_face_up(moves, size, spots):
    assert in_mind(after(START, *moves.split("; ")), size) == spots


@pytest.mark.parametrize("kind", [Style, Tactics])
def test_what_it_has_forgotten_makes_no_difference(kind):
    peeks = "peek green a1 b1", "peek blue c1 d1", "peek yellow a2 b2"
    rest = "2g 2b / 2y 2y 2g 2b"
    views = [after(small_reef(f"{first} {rest}"), *peeks).view(0) for first in ("30r 30r", "1g 1b")]
    assert len({kind().choose(view) for view in views}) == 2
    assert len({kind(memory=4).choose(view) for view in views}) == 1


def test_it_looks_over_the_whole_reef_before_it_looks_again():
    game = simulate("reef", [Style(99, memory=2), "waiter"], 1).game(0)
    peeks = [move.spots for player, move in game.history if player == 0 and move.kind == "peek"]
    assert len({spot for spots in peeks[:12] for spot in spots}) > 18


def test_less_memory_is_weaker_and_room_for_the_whole_reef_changes_nothing():
    assert tournament("reef", ["strong:8", "strong:16"], 100).result("strong:16").low > 0.7
    whole, usual = (simulate("reef", [bot, "greedy"], 50) for bot in ("strong:24", "strong"))
    assert (whole.scores == usual.scores).all()


def test_a_name_with_a_memory_works_on_a_board_and_in_a_record():
    assert tn.bots.make("reef", " Greedy : 4") == tn.bots.make("reef", "greedy", memory=4)
    record = records.loads(records.dumps(START, seats=["human", "greedy:4"]))
    assert Match.from_record(record).bots == {1: Style(memory=4)}
    assert ", remembers 4" in tn.board(START, ["human", "greedy:4"]).presenter._table()


@pytest.mark.parametrize(
    ("game", "name", "size", "cause"),
    [
        ("reef", "greedy:", None, "memory must be a whole number from 0 to"),
        ("reef", "greedy", -1, "memory must be a whole number from 0 to"),
        ("reef", "greedy:4", 5, "has a memory already"),
        ("reef", "search:4", None, "search bot can't be given a memory. Try greedy"),
        ("reef", "gredy:4", None, "no bot called 'gredy'"),
        ("consentacle", "greedy", 4, "can't be given a memory.$"),
    ],
)
def test_a_bad_memory_names_the_cause(game, name, size, cause):
    with pytest.raises(tn.SetupError, match=cause):
        tn.bots.make(game, name, memory=size)
