import re

import pytest
from django.utils.html import strip_tags

from scoring.games import GAMES
from tests.events.test_rule_pages import Filled, send
from tests.support.contest import expect

PAGE, LIVE = "settings/questions/", "settings/rules/examples/?page=questions"
PRESETS = [game.presets[0].key for game in GAMES.values()]


def typed(answer):
    """What the page's script fills in for an answer."""
    values = {**answer.brings, **answer.means}
    return {name: [] if value is False else "" if value is None else value for name, value in values.items()}


def answer(page, label):
    return typed(next(one for asked in page.context["form"].questions for one in asked.answers if one.label == label))


def words(response):
    return " ".join(strip_tags(expect(response, 200).text).split())


def hidden(response):
    return set(re.findall(r'\[data-rule="([^"]+)"\]', response.text))


@pytest.mark.parametrize("preset", [*PRESETS, "fixed-hands"])
def test_every_answer_of_every_game_can_be_saved_and_has_its_examples(contest, preset):
    event = contest(preset=preset)
    page = event.visit(PAGE)
    assert all(lines for _question, lines in page.context["questions"])
    form = page.context["form"]
    asked = [one.name for question in form.questions for one in (*question.in_view, *question.folded)]
    assert sorted(asked) == sorted(form.inputs)
    assert "No rule was changed" in send(event, page, {}, PAGE).text
    for one in (one for question in page.context["form"].questions for one in question.answers):
        tried = send(event, page, typed(one), LIVE)
        assert tried.context["form"].trial.problem == "", one.label
        assert all(lines for _question, lines in tried.context["questions"]), one.label


def test_the_examples_follow_the_answers(contest):
    event = contest()
    page = event.visit(PAGE)
    assert "1 against 2, 3 against 4" in words(page)
    edits = {"pairing": "fold", **answer(page, "The 100-point table"), **answer(page, "Whoever won the last hand")}
    shown = words(send(event, page, edits | {"tiebreaks": ["level_difference"], "prizes": 3}, LIVE))
    told = ["K against 5: winner 84, loser 16", "A against A, last hand: winner 52, loser 48", "Bye: 68 points"]
    told += ["1 against 4, 2 against 3", "places 1 to 3"]
    assert [sentence for sentence in told if sentence not in shown] == []
    assert "change_rules" not in event.actions()


def test_what_cannot_apply_is_hidden_by_format_game_and_other_rules(contest):
    event = contest()
    page = event.visit(PAGE)
    assert {"cycles", "third_place", "advance", "equal_levels"} <= hidden(page)
    assert not {"rounds", "draw_margin", "target"} & hidden(page)
    knockout = hidden(send(event, page, {"format": "knockout", "equal_levels": "lot", "ladder": []}, LIVE))
    assert {"rounds", "draws", "draw_margin", "target", "bye", "pairing:slide", "tiebreaks:level_score"} <= knockout
    assert not {"third_place", "equal_levels", "pairing"} & knockout


def test_a_later_stages_form_is_tried_from_its_own_format(contest):
    event = contest(4)
    page = event.visit("settings/plan/stages/2/")
    tried = send(event, page, {}, "settings/rules/examples/?page=stage")
    assert "rounds" in hidden(page) == hidden(tried)


def test_a_senseless_mix_is_named_as_it_is_typed_and_its_rule_stays_in_sight(contest):
    event = contest()
    tried = send(event, event.visit(PAGE), {"ladder": [], "target": "10"}, LIVE)
    assert "“Level to pass” (target) does not go with" in words(tried)
    assert "target" not in hidden(tried)


def test_a_style_that_the_new_format_hides_is_taken_back(contest):
    event = contest(pairing="slide", first_pairing="fold")
    expect(send(event, event.visit(PAGE), {"format": "round_robin"}, PAGE), 200)
    rules = event.event.rules
    assert (rules["format"], rules["pairing"], rules["first_pairing"]) == ("round_robin", "adjacent", None)


def test_mid_event_an_answer_is_previewed_first(contest):
    event = contest(4)
    event.play({1: 5, 2: 2}, {3: "A", 4: 2})
    page = event.visit(PAGE)
    preview = send(event, page, answer(page, "The 100-point table"), PAGE)
    assert event.column("points")[1] == 1
    send(event, preview, {"seen": Filled(preview.text).seen, "reason": "misread"}, PAGE)
    assert event.column("points") == {3: 100, 1: 64, 2: 36, 4: 0}


def test_a_fresh_draw_is_offered_among_the_formats_of_a_new_event(contest):
    browser = contest().browser
    page = browser.post("/new/", {"name": "抽签赛", "preset": "hundred", "rounds": 4, "format": "draw"}, follow=True)
    rules = page.context["snapshot"].rules
    assert (rules.format, rules.pairing, rules.rounds) == ("swiss", "draw", 4)
