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
from tentacles_nb.course.syllabus import syllabus_of


def test_the_rules_page_of_the_docs_is_current():
    written = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert written == markdown(), "run: python tools/write_rules.py"


@pytest.mark.parametrize("game", games.NAMES)
def test_each_rule_shows_its_rulings_and_links_its_exercise(game):
    html = str(reference.rules(game).html)
    sections = dict(re.findall(r'<section data-rule="(\w+)"[^>]*>(.*?)</section>', html))
    assert list(sections) == list(games.get(game).rules)
    for id, rule in games.get(game).rules.items():
        for words in (rule.text, *[part for ruling in rule.rulings for part in ruling]):
            assert escape(words) in sections[id]
        assert sections[id].count("<b>Ruling.</b>") == len(rule.rulings)
        assert f'href="{escape(exercise_for(game, id).link)}"' in sections[id]


@pytest.mark.parametrize("game", games.NAMES)
def test_the_notation_table_has_every_kind_of_move_in_its_standard_spelling(game):
    moves = import_module(f"tentacles_nb.{game}.moves")
    listed = [text for text, _, _ in syllabus_of(game).reference.notation]
    assert [str(moves.read_move(text)) for text in listed] == listed
    assert {text.split()[0] for text in listed} == set(moves.EXAMPLES)


def test_the_combo_chart_has_each_combo_both_ways_round():
    html = reference.gallery("consentacle").html
    for combo in house_cards().combos:
        assert html.count(f'<span title="{combo.name}">') == len(set(combo.pair))


def test_reef_pages_say_nothing_of_the_other_game():
    for make in (reference.rules, reference.gallery, reference.aid):
        assert not re.search("consent|satisfaction", make("reef").html, re.IGNORECASE)


# What a player might type, and the rule that must come first.
SEARCHES = {
    "reef": {
        "r1": "R1",
        "Can I go DIAGONAL?": "R9",
        "diagnal": "R9",
        "clam": "R12",
        "can I add a joker from my hand": "R12",
        "faceup": "R16",
        "face-up": "R16",
        "tiebreak": "R23",
        "who wins a tie": "R23",
        "who goes first": "R3",
        "how many players": "R1",
        "set up": "R2",
        "peeking": "R5",
        "what if the drifters run out": "R14",
        "do I get my tentacle back": "R15",
        "wild card": "R12",
    },
    "consentacle": {
        "does withdrawing cost anything": "C9",
        "who pays for withdrawing": "C9",
        "withdrawal penalty": "C9",
        "mulligan": "C4",
        "how many turns": "C19",
        "who wins": "C20",
        "can we talk": "C5",
        "how do we split": "C17",
        "satisfacton create": "C13",
        "abilities": "C23",
    },
}


@pytest.mark.parametrize("game", games.NAMES)
def test_search(app, page, game):
    app.open(accept_notice(page), f"{game}/rules.ipynb")
    box, shown = page.get_by_label("Search the rules"), page.locator(".tn-ref-id:visible")
    rules, first = games.get(game).rules, {}
    for query in SEARCHES[game]:
        box.fill(query)
        first[query] = " ".join(shown.all_inner_texts()[:1])
    assert first == SEARCHES[game]
    box.fill("who pays" if game == "consentacle" else "facedown")
    assert {"C9", "R5"} & set(shown.all_inner_texts())
    box.fill("zebra")
    page.reload()
    expect(page.get_by_text("No rule mentions that.")).to_be_visible()
    box.fill("")
    expect(shown).to_have_text(list(rules))
    page.get_by_label("Only rules with a ruling").check()
    expect(shown).to_have_text([id for id, rule in rules.items() if rule.rulings])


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
