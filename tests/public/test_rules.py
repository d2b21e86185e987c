import pytest
from django.utils.html import strip_tags

from scoring.fields import Flag, fields_of, write_fields
from scoring.games import GAMES
from tests.support.contest import expect

AWARD = {"points": 2.5, "level_score": 20, "level_difference": 7}
AWARDED = "2.5 in points, a level score of 20 and a level difference of 7."


def words(event):
    return " ".join(strip_tags(expect(event.public("rules/"), 200).content.decode()).split())


@pytest.mark.parametrize(
    ("key", "value", "sentence"),
    [
        ("rounds", 6, "run to round 6"),
        ("minutes", 50, "A round lasts 50 minutes"),
        ("minutes", None, "no time limit"),
        ("points", {"win": 2, "draw": 0.5, "loss": -1}, "A win earns 2, a draw 0.5 and a loss -1."),
        ("draw_margin", 1, "A lead of 2 levels or more wins the table. A lead of 1 or less is a draw."),
        ("draw_margin", 0, "Equal levels are a draw"),
        ("passing_ace_wins", True, "A team that passes A wins"),
        ("draws", False, "decided by an extra hand"),
        ("target", "10", "A team passes 10 by winning a hand played at its own 10"),
        ("ladder", False, "Every hand is played at 2"),
        ("margin_points", [[2.1, -0.1]], "points go by the winner"),
        ("offender_lead", 12, "its lead counts as at least 12"),
        ("both_absent", 0, "If both sides are absent, each earns 0."),
        ("ace_attempts", 2, "At failed attempt number 2"),
        ("ace_attempts", None, "any number of times"),
        ("lost_ace_hand_counts", False, "losing it is not"),
        ("max_hands", 12, "after hand 12"),
        ("forfeit_win", AWARD, f"opponent is absent: {AWARDED}"),
        ("forfeit_loss", AWARD, f"that is absent: {AWARDED}"),
        ("bye", AWARD, f"with a bye: {AWARDED}"),
        ("bye", {**AWARD, "points": 0}, "with a bye: 0 in points"),
        ("avoid_rematches", False, "may meet more than once"),
        ("avoid_same_unit", True, "kept apart"),
        ("tiebreaks", [], "by points alone"),
        ("best_of", 3, "Each table is a best of 3"),
        ("boards", 3, "A match is played at 3 tables"),
        ("first_table", 101, "numbered from 101"),
        ("prizes", 3, "Prizes go to the top 3"),
        ("max_teams", 20, "at most 20 teams"),
        ("teams_per_unit", 5, "at most 5 of its teams"),
    ],
)
def test_each_rule_has_its_sentence(contest, key, value, sentence):
    assert sentence not in words(contest())
    assert sentence in words(contest(**{key: value}))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_switch_that_is_in_force_is_left_unsaid(contest, game):
    event = contest(preset=game.presets[0].key)
    rules, before = event.snapshot.stage.rules, words(event)
    stored, idle = write_fields(rules), game.idle_rules(rules)
    for key in (rule.key for rule in fields_of(type(rules)) if isinstance(rule.kind, Flag) and rule.key not in idle):
        expect(event.call("PATCH", "", {"rules": {key: not stored[key]}}), 200)
        assert words(event) != before, key
        expect(event.call("PATCH", "", {"rules": stored}), 200)


def test_a_planned_stage_has_its_articles_too(contest):
    event = contest(16)
    sections = {"format": "round_robin", "teams": 8, "sections": [4, 4], "carry_points": True}
    final = {"format": "knockout", "teams": 4, "rules": {"minutes": 70, "target": "10", "equal_levels": "lot"}}
    expect(event.call("PUT", "plan/", {"stages": [sections, final]}), 200)
    _first, second, third = words(event).split("Planned to follow")
    assert [one for one in ("8 teams go", "keep their points", "sections of", "Berger") if one not in second] == []
    assert [one for one in ("70 minutes", "to pass” is: 10", "they draw lots", "third place") if one not in third] == []


def test_an_award_without_points_of_its_own_follows_those_of_a_win(contest):
    assert "with a bye: 5 in points" in words(contest(points={"win": 5, "draw": 1, "loss": 0}))


def test_tie_breaks_are_explained_in_the_events_order(contest):
    page = words(contest(tiebreaks=["lot", "wins"]))
    assert page.index("place in the draw") < page.index("Tables won")
    assert "Progressive" not in page


def test_the_page_follows_a_change_of_the_rules(contest):
    event = contest()
    assert "45 minutes" in words(event)
    expect(event.call("PATCH", "", {"rules": {"minutes": 30}}), 200)
    assert "30 minutes" in words(event)


def test_the_organizers_text_appears_at_once_as_text(contest):
    event = contest()
    assert "From the organizer" not in words(event)
    expect(event.submit("settings/rules-text/", {"text": "14:00 开赛\r\n<b>禁烟</b>"}), 200)
    assert "14:00 开赛\n&lt;b&gt;禁烟&lt;/b&gt;" in event.public("rules/").content.decode()
