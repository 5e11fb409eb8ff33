"""Every kind of screen, at four sizes, with long names and in large type. See support/layout.py.

Each tour leads a page through some screens, and yields a name at each one that is to be checked.
"""

from itertools import product

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, make_move, settle
from support.browser import PHONE
from support.course import accept_notice, board_of, solve
from support.layout import LARGE_TYPE, LONG_NAMES, USUAL_TYPE, faults_at_every_size, set_type
from support.visitor import share
from tentacles_nb import games
from tentacles_nb.boards.design import design_of
from tentacles_nb.coach.puzzles import puzzles
from tentacles_nb.core.protocol import play_all
from tentacles_nb.files import records

COMPILING = 180_000
OPTIONS = {
    "reef": {"diagonals": True, "head_start": (12, 0)},
    "consentacle": {
        "mode": "gestures",
        "desires": True,
        "extensions": [
            [e.name for e in tn.consentacle.house_cards().extensions if role in e.roles][-3:]
            for role in ("human", "alien")
        ],
    },
}
PHASES = {  # Each by how a move of it begins.
    "reef": ("trade", "done", "swap a1"),
    "consentacle": ("yes", "redraw", "play", "split", "withdraw"),
}


def positions(name):
    """A game between bots, move by move."""
    game = games.get(name).new_game(seed=4, **OPTIONS[name])
    players = [tn.bots.make(name, "greedy", seat) for seat in range(2)]
    yield game
    while not game.is_over:
        player = game.to_act[0]
        yield (game := game.play(player, players[player].choose(game.view(player))))


def sit(app, page, game, player=0, names=LONG_NAMES):
    seats = share(app, game, names[: game.players])
    settle(app.open(page, f"{game.name}/play.ipynb?seat={seats[str(player)]}"))
    return seats


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


def reading(app, page, name):
    question = {"reef": "waiting", "consentacle": "extensions"}[name]
    others = {"reef": ["hand-in", "print", "unit-3-bots", "../index"], "consentacle": []}[name]
    for stem in ("index", "rules", "cards", "aid", "workshop", question, *others):
        app.open(page, f"{name}/{stem}.ipynb")
        if guesses := page.locator("[data-guess]").all():
            yield f"{stem}, asking for a guess"
        for guess in guesses:
            guess.get_by_role("button", name="Skip").click()
        expect(page.locator(".page-widget:not(:has([data-open])):visible")).to_have_count(0)
        unfold(page)
        yield stem


def lessons(app, page, name):
    every = tn.course.exercises(name)
    played = max((e for e in every if not e.choices), key=lambda e: len(e.task))
    asked = max(every, key=lambda e: sum(len(choice.text) for choice in e.choices))
    for exercise in (played, asked):
        settle(app.open(page, f"{name}/{exercise.lesson}.ipynb#{exercise.anchor}"))
        board = board_of(page, exercise.id)
        for _ in range(2):
            click(board, "hint")
        yield f"{exercise.id}, with a hint"
        solve(board, exercise)
        board.locator(".tn-reply .tn-why").click()
        yield f"{exercise.id}, with its verdict and its rule"
    page.locator(".page-steps > button").click()
    yield "the list of steps"
    page.get_by_title("The end of the lesson").click()
    yield "the end of a lesson"


def guided_game_and_quiz(app, page, name):
    settle(app.open(page, f"{name}/07-whole-game.ipynb"))
    yield "the guided game"
    page.get_by_role("link", name="The step after").click()
    settle(page)
    click(page, "start")
    for number in range(8):
        click(page, "answer:1")
        if not number:
            yield "a question of the quiz"
        click(page, "next")
    yield "the quiz's result"


def form_and_links(app, page, name):
    unfold(app.open(page, f"{name}/play.ipynb"))
    for seat, long_name in enumerate(LONG_NAMES):
        page.locator(f"[name=name{seat}]").fill(long_name)
    page.get_by_label("Seed").fill("abc")
    click(page, "start:apart")
    yield "the form, with a problem"
    page.get_by_label("Seed").fill("1")
    click(page, "start:apart")
    yield "the links"
    click(page, "together")
    if name == "reef":
        yield "the curtain"
    app.open(page, f"{name}/index.ipynb").locator(".tn-games").first.wait_for()
    yield "the hub, with a game"


def play(app, page, name):
    every = list(positions(name))
    middle, taught = len(every) // 3, [each.start for each in tn.course.exercises(name)]
    for phase in PHASES[name]:
        game, player, move = next(
            (game, player, move)
            for game in (*every[middle:], *every, *taught)
            for player in game.to_act
            for move in game.legal_moves(player)
            if str(move).startswith(phase)
        )
        sit(app, page, game, player)
        for target in design_of(name).clicks(game.view(player), move)[:-1]:
            click(page, target)
        yield f"play, one tap short of {move}"
    page.get_by_role("button", name="More", exact=True).click()
    click(page, "log")
    yield "More, and the whole log"
    if name == "reef":
        sit(app, page, tn.reef.new_game(6, 8, 3), names=[f"{n}{LONG_NAMES[0]}" for n in range(6)])
        yield "six players on a wide reef"
    sit(app, page, every[-1])
    yield "the end"
    click(page, "replay")
    yield "the replay's start"


def replay_and_puzzles(app, page, name):
    *_, game = positions(name)
    record = records.dumps(game, LONG_NAMES).encode()
    app.open(page, f"{name}/replay.ipynb").locator("input[type=file]").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": record}
    )
    expect(page.get_by_text(f"Move 0 of {game.moves_made}")).to_be_visible()
    page.get_by_role("slider", name="Move").fill(str(game.moves_made // 2))
    settle(page)
    yield "a replay"
    unfold(app.open(page, f"{name}/puzzles.ipynb"))
    click(page, f"puzzle:{len(puzzles(name)) - 1}")
    click(page, "answer")
    yield "a puzzle, with its answer"


def coaching(app, page, name):
    if name == "reef":
        game = tn.reef.position(["2b 5r 3r", "2g 3g 2y"], tentacles=["red", ""], drifters=0)
        careless = ["offer red a1", "done"]
    else:
        game = tn.consentacle.new_game(seed=1)
        game = play_all(game, [(0, "yes"), (1, "yes"), (0, "keep"), (1, "keep")])
        careless = ["stop"]
    sit(app, page, game)
    click(page, "hint")
    expect(page.locator(".marked").first).to_be_visible(timeout=COMPILING)
    yield "a hint"
    for move in careless:
        make_move(page, game.view(0), move)
        game = game.play(0, move)
    click(page, "review")
    page.locator("[data-reviewed]").wait_for(timeout=COMPILING)
    yield "a review"
    if name == "reef":
        click(page, "answer:1")
        yield "a retry"


TOURS = (reading, lessons, guided_game_and_quiz, form_and_links, play, replay_and_puzzles, coaching)


@pytest.mark.parametrize(("tour", "name"), [*product(TOURS, games.NAMES)])
def test_nothing_is_cut_overlaps_scrolls_inside_or_is_too_small(app, new_page, tour, name):
    page = accept_notice(new_page(reduced_motion="reduce", **PHONE))
    found = [
        f"{screen}: {fault}"
        for screen in tour(app, page, name)
        for fault in faults_at_every_size(page)
    ]
    assert not found, "\n".join(found)


def test_the_notice_is_laid_out_well_and_text_follows_the_browser_s_setting(app, new_page):
    page = app.open(new_page(**PHONE), "consentacle/01-asking.ipynb")
    assert faults_at_every_size(page) == []
    app.open(page, "reef/01-offers.ipynb")
    sizes = {}
    for pixels in (USUAL_TYPE, LARGE_TYPE):
        set_type(page, pixels)
        sizes[pixels] = page.locator("page-words p, .tn-task, .tn-prompt, .tn-button").evaluate_all(
            "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        )
    assert all(large > usual for usual, large in zip(*sizes.values(), strict=True))
