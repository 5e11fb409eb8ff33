from support.browser import wait_until
from support.firefox import firefox
from support.visitor import on_disk, share
from tentacles_nb import reef
from tentacles_nb.boards.design import design_of
from tentacles_nb.course import exercises


def make_moves(tab, game, moves):
    for player, move in moves:
        for target in design_of("reef").clicks(game.view(player), move):
            tab.click(f'[data-click="{target}"]')
        game = game.play(player, move)


def test_a_lesson_and_a_game_in_firefox(firefox_program, app):
    lesson = [each for each in exercises("reef") if each.lesson == "01-offers"]
    with firefox(firefox_program) as tab:
        tab.open(app.page_url("reef/01-offers.ipynb"))
        for exercise in lesson[:2]:
            wait_until(lambda task=exercise.task: task in tab.text(), "the step's task")
            make_moves(tab, exercise.start, exercise.solution)
            assert tab.evaluate("tentaclesProgress.read().stars")[exercise.id] == 3
            tab.click("[data-next]")

        start = reef.new_game(1, 3, 1, deal=["2r"] * 6)
        secret = share(app, start, ["Ada"])["0"]
        address = app.page_url(f"reef/play.ipynb?seat={secret}")
        tab.open(address)
        make_moves(tab, start, [(0, "offer red a1"), (0, "share b1"), (0, "done")])
        tab.open(address)
        tab.click('[data-click="pass"]')
        tab.click('[data-click="sure"]')
        game = on_disk(app, secret)
        assert game.is_over and game.scores == (4,)
        assert "4 pearls" in tab.wait_for("document.querySelector('.tn-headline')?.innerText")
        assert tab.problems == []
