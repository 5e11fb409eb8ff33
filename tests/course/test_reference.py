"""The rules reference, the gallery, the aids and docs/rules.md."""

import re
from importlib import import_module

import pytest
from markupsafe import escape
from playwright.sync_api import expect

from support.browser import ROOT
from support.course import accept_notice
from tentacles_nb import games
from tentacles_nb.consentacle.cards import house_cards
from tentacles_nb.course import reference
from tentacles_nb.course.catalogue import exercise_for
from tentacles_nb.course.reference.rulebook import markdown


def test_the_rules_page_of_the_docs_is_current():
    written = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert written == markdown(), "run: python tools/write_rules.py"


@pytest.mark.parametrize("game", games.NAMES)
def test_each_rule_shows_its_rulings_and_links_its_exercise(game):
    html = str(reference.rules(game).html)
    sections = dict(re.findall(r'<section data-rule="(\w+)">(.*?)</section>', html))
    assert list(sections) == list(games.get(game).rules)
    for id, rule in games.get(game).rules.items():
        for words in (rule.text, *[part for ruling in rule.rulings for part in ruling]):
            assert escape(words) in sections[id]
        assert sections[id].count("<b>Ruling.</b>") == len(rule.rulings)
        assert f'href="{escape(exercise_for(game, id).link)}"' in sections[id]


@pytest.mark.parametrize("game", games.NAMES)
def test_the_notation_table_has_every_kind_of_move_in_its_standard_spelling(game):
    moves = import_module(f"tentacles_nb.{game}.moves")
    listed = [text for text, _, _ in games.get(game).lessons.reference.notation]
    assert [str(moves.read_move(text)) for text in listed] == listed
    assert {text.split()[0] for text in listed} == set(moves.EXAMPLES)


def test_the_combo_chart_has_each_combo_both_ways_round():
    html = reference.gallery("consentacle").html
    for combo in house_cards().combos:
        assert html.count(f'<span title="{combo.name}">') == len(set(combo.pair))


def test_reef_pages_say_nothing_of_the_other_game():
    for make in (reference.rules, reference.gallery, reference.aid):
        assert not re.search("consent|satisfaction", make("reef").html, re.IGNORECASE)


def test_search(app, page):
    app.open(page, "reef/rules.ipynb")
    box, shown = page.get_by_label("Search the rules"), page.locator(".tn-ref-id:visible")
    box.fill("r1")
    expect(shown).to_have_text(["R1"])
    box.fill("Can I go DIAGONAL?")
    expect(shown).to_have_text(["R9"])
    box.fill("zebra")
    expect(page.get_by_text("No rule mentions that.")).to_be_visible()
    box.fill("")
    page.get_by_label("Only rules with a ruling").check()
    expect(shown).to_have_text([id for id, rule in games.get("reef").rules.items() if rule.rulings])


@pytest.mark.parametrize("game", games.NAMES)
def test_the_aid_prints_on_one_page(app, page, game):
    app.open(accept_notice(page), f"{game}/aid.ipynb")
    expect(page.locator(".tn-ref-box").last).to_be_visible()
    page.evaluate("() => { window.print = () => (document.title = 'printed') }")
    page.get_by_role("button", name="Print this page").click()
    expect(page).to_have_title("printed")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, paper
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A6"))) > 1
