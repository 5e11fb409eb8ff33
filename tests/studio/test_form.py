"""The set-up form's choices, and the games that they start."""

import re

import pytest
from playwright.sync_api import expect

import tentacles_nb as tn
from support.boards import click, send, shown, tap, targets, words
from support.browser import PHONE
from tentacles_nb.reef.board.form import ReefForm
from tentacles_nb.reef.variants import DESCRIBED
from tentacles_nb.studio import play_page


def upload(form, critters):
    send(form, f"likes,pearls,count\nred,2,{critters}".encode(), upload="cards", name="my.csv")


def size(form):
    return tuple(map(int, re.search(r"The reef is (\d+) by (\d+)", words(form)).groups()))


def test_a_size_that_the_user_did_not_choose_follows_the_deck():
    form = play_page("reef")
    for restore in (lambda: tap(form, "house"), lambda: upload(form, 72)):
        upload(form, 14)
        assert size(form) == (4, 2)
        restore()
        assert size(form) == (6, 4)
    upload(form, 14)
    send(form, fields={"players": "3", "cols": "4", "rows": "2"})
    assert size(form) == (5, 1)
    tap(form, "start:bot", "new", "house")
    assert size(form) == (6, 4)


def test_a_chosen_size_comes_back_with_a_deck_that_fills_it():
    form = play_page("reef")
    send(form, fields={"cols": "8", "rows": "5"})
    upload(form, 14)
    assert "can't fill" not in words(form)
    tap(form, "house")
    assert size(form) == (8, 5)
    upload(form, 6)
    assert "2 players need at least 7 critters" in words(form)


@pytest.mark.parametrize("name", tn.reef.VARIANTS)
def test_each_variant_is_one_tap_even_if_start_is_pressed_before_the_answer(name):
    form = play_page("reef")
    send(form, fields={"diagonals": "on", "head_start_0": "9"})
    assert "Your own house rules" in words(form)
    unheard = {**form.screen.choices.fields, "revision": str(form.screen.choices.revision)}
    tap(form, f"variant:{name}")
    assert targets(form, "picked") == [f"variant:{name}"]
    tap(form, "start:bot", **unheard)
    players = form.game.players
    wanted = tn.reef.new_game(
        players, head_start=[9, *[0] * (players - 1)], **tn.reef.VARIANTS[name]
    )
    assert form.game.options == wanted.options and players in DESCRIBED[name].players
    tap(form, "new")
    assert targets(form, "picked") == [f"variant:{name}"]


@pytest.mark.parametrize(
    ("level", "memory", "seat"),
    [
        ("gentle", "", "gentle:2"),
        ("greedy", "all", "greedy"),
        ("strong", "", "strong"),
        ("strong", "0", "strong:0"),
    ],
)
def test_a_bot_s_memory_follows_its_level_or_the_user_into_the_next_game(level, memory, seat):
    form = play_page("reef")
    tap(form, "start:bot", level=level, memory=memory)
    tap(form, "new")
    assert form.screen.choices.fields["memory"] == memory
    tap(form, "start:bot")
    assert form.presenter.match.seats == ("human", seat)


def test_the_expert_is_seated_whatever_the_memory():
    form = play_page("reef")
    send(form, fields={"level": "search", "memory": "4"})
    assert form.screen.choices.seats() == ["human", "search"] and "forgets nothing" in words(form)


@pytest.mark.parametrize("name", tn.reef.VARIANTS)
def test_the_levels_that_forget_still_rise_in_strength(name):
    levels = [f"{bot}:{memory}" for bot, memory in ReefForm.memories.items()]
    for weaker, stronger in zip(levels, [*levels[1:], "planner"], strict=True):
        wins = 0
        for seats, order in ([weaker, stronger], 1), ([stronger, weaker], -1):
            run = tn.analysis.simulate("reef", seats, 200, seed=1, **tn.reef.VARIANTS[name])
            wins += (run.scores[:, ::order].argmax(axis=1) == 1).sum()
        assert wins > 0.55 * 400, (weaker, stronger, wins)


@pytest.mark.parametrize("game", ["reef", "consentacle"])
def test_the_form_shows_no_name_from_the_code(game):
    form = play_page(game)
    assert not re.search(r"\w_\w|greedy|builder|planner|grabber|search", words(form))
    # Whatever else it offers, every option can be set.
    fields = re.findall(r'name="([a-z_]+?)(?:_0)?"', shown(form))
    assert set(form.screen.spec.options) - {"mode"} <= set(fields)


def test_a_problem_is_told_where_the_user_is_looking(app, new_page):
    page = app.open(new_page(reduced_motion="reduce", **PHONE), "reef/play.ipynb")
    alert = page.locator(".tn-alert")

    def is_told(cause):
        expect(alert).to_contain_text(cause)
        expect(alert).to_be_in_viewport(ratio=1)

    for fold in page.locator(".tn-fold summary").all():
        fold.click()
    page.get_by_label("Columns").select_option("26")
    is_told("can't fill this reef")
    page.get_by_label("Columns").select_option("6")
    expect(alert).to_have_count(0)
    page.get_by_label("Seed").fill("abc")
    click(page, "start:bot")
    is_told("The seed must be a whole number")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a saved game").click()
    chooser.value.set_files({"name": "x.json", "mimeType": "text/plain", "buffer": b""})
    is_told("The file is empty")
