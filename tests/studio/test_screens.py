"""Tables in Chromium, under the real server."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support import browser as web
from support.boards import click, make_move, settle
from support.course import accept_notice
from support.visitor import Visitor, on_disk, share
from tentacles_nb import consentacle, reef
from tentacles_nb.boards.design import design_of

PAIR = ("Ada", "Bo")


def scenes(frames):
    """Each picture of the board that was sent, without repeats."""
    letters = [json.loads(frame).get("message", {}) for frame in frames]
    found = [json.dumps(each["scene"]["frames"]) for each in letters if "scene" in each]
    return list(dict.fromkeys(found))


def move(page, app, player, text):
    """Click a move, and see that it is on disk by the time that it shows."""
    secret = page.url.partition("seat=")[2][:32]
    game = on_disk(app, secret)
    make_move(page, game.view(player), text)
    assert on_disk(app, secret) == game.play(player, text)


def test_no_hidden_card_seed_or_other_link_reaches_a_seat(app, new_page):
    """The partner holds cards that the visitor can't; only their deck's make-up is public."""
    seed = 987_654_321_987
    hidden = ["kiss", "bite", "lick", "release", "stroke"]
    deal = (["gaze"] * 12, [*hidden, *["wink"] * 7])
    game = consentacle.new_game("stare", seed, deal=deal, desires=True)
    links = share(app, game)
    kit, dup = (accept_notice(new_page(reduced_motion="reduce")) for _ in PAIR)
    frames = [web.recorded(page) for page in (kit, dup)]
    for seat, page in enumerate((kit, dup)):
        app.open(page, f"consentacle/play.ipynb?seat={links[str(seat)]}")

    dup.get_by_role("button", name="Like That Again").click()
    expect(dup.get_by_role("button", pressed=True)).to_be_visible()
    for answer in ("yes", "keep"):
        for seat, page in enumerate((kit, dup)):
            expect(page.locator(f'[data-click="{answer}"].lit')).to_be_visible()
            move(page, app, seat, answer)
    move(dup, app, 1, "play bite")
    expect(kit.locator(".tn-log li").first).to_contain_text("Bo")
    settle(kit)

    def names(text):
        """Titles of cards, as the boards write them."""
        return set(re.findall(r"[A-Z]\w+(?: [A-Z]\w+)*", text))

    secret = {*map(str.title, hidden), "Like That Again"}
    assert secret <= names(" ".join(frames[1]))  # so this search does find them
    assert not secret & names(" ".join(scenes(frames[0])))
    to_kit = " ".join(frames[0]) + kit.content()
    assert links["0"] in to_kit
    desire = game.setup.desires[1].replace("-", " ").title()
    for absent in (str(seed), links["1"], links["host"], links["watch"], "Like That Again", desire):
        assert absent not in to_kit

    move(kit, app, 0, "play gaze")
    expect(kit.locator(".tn-play")).to_contain_text("Bite")


def test_two_reefs_that_differ_only_in_secrets_send_a_seat_the_same_boards(app):
    sent = []
    for theirs in ("1b 2b 3b 1g 2g 3g", "3y 1w 2gy 2r 1y 1rb"):
        game = reef.new_game(cols=2, rows=1, deal=["1r", "2r", "3r", *theirs.split()])
        game = game.play(0, "pass")
        links = share(app, game)
        watcher, rival = (
            Visitor(app, f"reef/play.ipynb?seat={links[seat]}", device=seat).open() for seat in "01"
        )
        for text in ("peek red a1 b1", f"trade blue {theirs.split()[0]} a1"):
            rival.click(*design_of("reef").clicks(game.view(1), text))
            game = game.play(1, text)
        sent.append(json.dumps(watcher.ask().heard).replace(links["0"], ""))
    assert "trade" in sent[0]
    assert sent[0] == sent[1]


def test_a_solo_game_survives_a_reload_and_a_restart(page, tmp_path):
    def is_back():
        expect(page.locator("body")).to_have_attribute("data-page", "ready", timeout=90_000)
        expect(page.locator(".tn-log li").first).to_have_text(peeked)

    def is_lost():
        expect(page.get_by_text("Your game is kept")).to_be_visible()

    with web.serve(data=tmp_path, port=web.free_port()) as app:
        click(app.open(page, "reef/play.ipynb"), "start:bot")
        page.wait_for_url("**?seat=*")
        move(page, app, 0, "peek red a1 b1")
        peeked = page.locator(".tn-log li").first.inner_text()

        for listed_on in ("reef/index.ipynb", "reef/play.ipynb"):
            app.open(page, listed_on).get_by_role("link", name="Carry on").click()
            is_back()
        page.reload()
        is_back()
        app.process.kill()
        is_lost()
    with web.serve(data=tmp_path, port=urlsplit(app.url).port):
        is_back()
        page.problems.clear()  # the browser notes each request to the stopped server


def test_two_screens_play_through_the_nginx_block_in_the_manual(nginx, new_page, tmp_path):
    manual = (web.ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    block = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port, host, guest = web.free_port(), new_page(), new_page(**web.PHONE)
    with web.serve("--base-url", "/games/") as app:
        block = block.replace(":8866", f":{urlsplit(app.url).port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {block} }} }}"
        )
        with web.running([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], "nginx/"):
            front = f"http://127.0.0.1:{port}/games/"
            host.goto(f"{front}voila/render/reef/play.ipynb")
            click(web.wait_for_page(host), "start:apart")
            link = host.get_by_role("textbox", name="Link for").nth(1).input_value()
            assert link.startswith(front)
            assert web.serious_findings(host) == []

            guest.goto(link)
            settle(web.wait_for_page(guest))
            with host.expect_navigation():
                host.get_by_role("link", name="Sit here").first.click()
            settle(web.wait_for_page(host))
            click(host, "pass")
            expect(guest.locator(".tn-bar.yours")).to_be_visible()
            expect(guest).to_have_title(re.compile("Your move"))
            expect(host).not_to_have_title(re.compile("Your move"))
            for page in (host, guest):
                page.goto("about:blank")


def test_a_table_goes_to_separate_screens_and_back_and_its_host_follows_a_rematch(app):
    host = Visitor(app, "reef/play.ipynb").open().click("start:together", "hand-over", "memory")
    links = re.findall(r"seat=(\w+)\" readonly", host.click("share").shows())
    one, other = (Visitor(app, f"reef/play.ipynb?seat={s}", device=s).open() for s in links[:2])
    assert "have had it on one screen" in one.shows()
    assert re.search(r'data-click="memory"[^>]*aria-pressed="false"', one.shows())
    assert 'data-click="download"' not in one.shows()
    assert "show my side" in host.ask().click("together").shows()
    host.click("share")
    one.ask().click("call", "sure")
    other.ask().click("call", "sure", "again")
    host.until(other.seat)
    assert "A new game has begun" in one.ask().shows()


def test_a_guided_game_is_stored_from_the_first_move_offered_again_and_deleted(app, page):
    app.open(accept_notice(page), "consentacle/07-whole-game.ipynb")
    expect(page.locator(".tn-log li").first).to_contain_text("yes")  # The bot's.
    assert "seat=" not in page.url
    click(page, "yes")
    page.wait_for_url("**seat=*")
    secret = page.url.partition("seat=")[2][:32]
    app.open(page, "consentacle/07-whole-game.ipynb").get_by_role("link", name="Carry on").click()
    expect(web.wait_for_page(page).locator('[data-click="keep"]')).to_be_visible()
    expect(app.open(page, "reef/index.ipynb").locator("tn-games")).to_be_empty()
    page.on("dialog", lambda dialog: dialog.accept())
    app.open(page, "consentacle/index.ipynb").get_by_role("button", name="Delete").click()
    expect(page.locator("tn-games")).to_be_empty()
    app.open(page, f"consentacle/play.ipynb?seat={secret}")
    expect(page.get_by_text("leads to no game")).to_be_visible()


def test_a_board_and_a_game_begun_from_a_replay_survive_a_reload(app, page):
    app.open(page, "reef/peeks.ipynb").get_by_role("button", name="Skip").click()
    make_move(page, reef.new_game().view(0), "swap blue a1 b1")
    page.reload()
    expect(web.wait_for_page(page).locator(".tn-log li").first).to_contain_text("swap")
    app.open(page, "reef/shapes.ipynb").get_by_role("button", name="Skip").click()
    click(page, "play-on")
    page.reload()
    click(web.wait_for_page(page), "back")
    page.reload()
    expect(web.wait_for_page(page).locator('[data-click="play-on"]')).to_be_visible()


def test_the_host_is_offered_no_seat_that_another_device_has_taken(app, new_page):
    links, host, guest = share(app, reef.new_game(seed=0)), new_page(), new_page()
    settle(app.open(host, f"reef/play.ipynb?seat={links['0']}"))
    seats = app.open(host, f"reef/play.ipynb?seat={links['host']}").get_by_text("Sit here")
    expect(seats).to_have_count(2)
    app.open(guest, f"reef/play.ipynb?seat={links['1']}")
    expect(seats).to_have_count(1)
    expect(seats).to_have_accessible_name("Sit here: Ada")
