from dataclasses import dataclass, replace
from html.parser import HTMLParser

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.http import urlencode

from scoring.fields import Choice, Flag, Parts, Several, Text, Whole, rule
from scoring.games import GAMES
from scoring.games.guandan import GUANDAN
from scoring.games.guandan.rules import GuandanRules
from tests.support.contest import expect, refusal
from tournament.events.views.rules_form import RulesForm
from tournament.models import Admission, Event, Player, Team, Unit
from tournament.state.rule_text import worded_rules

PAGE = "settings/rules/"


class Filled(HTMLParser):
    """What a browser would send for a page as it stands."""

    def __init__(self, html):
        super().__init__()
        self.data, self.seen, self.textarea = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.data[self.select] = given["value"]
        elif tag == "textarea":
            self.textarea = given["name"]
        elif tag == "button" and given.get("name") == "seen":
            self.seen = given["value"]
        elif tag == "input" and ("checked" in given or given.get("type") not in ("checkbox", "radio")):
            self.data.setdefault(given["name"], []).append(given.get("value", "on" if "checked" in given else ""))

    def handle_data(self, data):
        if self.textarea:
            self.data[self.textarea], self.textarea = data.removeprefix("\n"), None


def send(event, page, edits, path=PAGE):
    return event.submit(path, Filled(page.text).data | edits)


def confirm(event, preview, **edits):
    return send(event, preview, {"seen": Filled(preview.text).seen, **edits})


@pytest.fixture
def under_way(contest):
    """Team 1 has drawn by three levels and team 3 has won, so with no margin team 1 draws level and leads by lot."""
    event = contest(4, prizes=1, tiebreaks=["lot"])
    event.play({1: 5, 2: 2}, {3: "A", 4: 2})
    return event


@pytest.mark.parametrize("preset", [preset.key for game in GAMES.values() for preset in game.presets])
def test_the_form_sent_back_untouched_changes_nothing(contest, preset):
    event = contest(preset=preset)
    assert "No rule was changed" in send(event, event.visit(PAGE), {}).text
    assert "change_rules" not in event.actions()


def test_every_kind_of_rule_is_saved_and_logged_in_words(contest):
    event = contest()
    edits = {"format": "knockout", "minutes": "", "draws": [], "points-win": "2.5", "tiebreaks": ["lot", "wins"]}
    expect(send(event, event.visit(PAGE), edits | {"prize_tiers-3-name": "金奖", "prize_tiers-3-places": 2}), 200)
    rules = event.event.rules
    assert (rules["format"], rules["minutes"], rules["draws"]) == ("knockout", None, False)
    assert (rules["points"], rules["tiebreaks"]) == ({"win": 2.5, "draw": 1, "loss": 0}, ["lot", "wins"])
    assert rules["prize_tiers"] == [{"name": "金奖", "places": 2}]
    assert all(words in event.visit("log/").text for words in ("Lot → Wins", "金奖 × 2", "No limit"))
    assert dict(worded_rules(GUANDAN, event.snapshot.rules))["Prize places"] == "2"


@pytest.mark.parametrize(
    ("field", "typed"),
    [("rounds", ""), ("rounds", "99"), ("points-draw", "0.333"), ("points-win", "0"), ("bye-points", "nan"),
     ("prize_tiers-0-places", "0"), ("tiebreaks", "luck"), ("format", "ladder")],
)  # fmt: skip
def test_a_senseless_rule_is_refused_at_its_field_and_the_rest_is_kept(contest, field, typed):
    event = contest()
    page = expect(send(event, event.visit(PAGE), {field: typed, "minutes": "33"}), 400)
    assert f'id="id_{field}_error"' in page.text
    assert Filled(page.text).data["minutes"] == ["33"]
    assert event.event.rules["minutes"] == 45


def test_an_old_page_changes_only_what_was_edited_on_it(contest):
    event = contest()
    old = event.visit(PAGE)
    event.call("PATCH", "", {"rules": {"minutes": 50, "points": {"win": 3, "draw": 2, "loss": 0}, "tiebreaks": []}})
    send(event, old, {"points-win": 4})
    rules = event.event.rules
    assert (rules["minutes"], rules["points"], rules["tiebreaks"]) == (50, {"win": 4, "draw": 2, "loss": 0}, [])


def test_mid_event_a_change_is_shown_first_and_then_needs_a_reason(under_way):
    preview = send(under_way, under_way.visit(PAGE), {"draw_margin": 0})
    assert "rank would move: 2" in preview.text
    assert "changes who wins which prize" in preview.text
    unexplained = expect(confirm(under_way, preview), 400)
    assert under_way.order()[0] == 3
    confirm(under_way, unexplained, reason="misread")
    assert under_way.order()[0] == 1


def test_a_reason_that_is_too_long_stays_in_sight_to_be_shortened(under_way):
    preview = send(under_way, under_way.visit(PAGE), {"draw_margin": 0})
    refused = expect(confirm(under_way, preview, reason="长" * 501), 400)
    assert "at most 500 characters" in refused.text
    confirm(under_way, send(under_way, refused, {"reason": "misread"}))
    assert under_way.event.rules["draw_margin"] == 0


def test_only_the_change_that_was_shown_can_be_confirmed(under_way):
    preview = send(under_way, under_way.visit(PAGE), {"minutes": 50})
    assert "Not saved yet" in confirm(under_way, preview, draw_margin=0, reason="longer").text
    assert "change_rules" not in under_way.actions()


def test_rules_that_a_result_does_not_fit_are_refused_naming_its_table(under_way):
    assert "round 1 table 1" in expect(send(under_way, under_way.visit(PAGE), {"draws": []}), 400).text
    assert "round 1 table 1" in refusal(under_way.call("PATCH", "?preview=true", {"rules": {"draws": False}}), 409)


def test_the_api_previews_a_change_without_saving_it(under_way):
    answer = expect(under_way.call("PATCH", "?preview=true", {"name": "新", "rules": {"draw_margin": 0}}), 200).json()
    assert answer["changes"] == [{"team": 1, "from": 2, "to": 1}, {"team": 3, "from": 1, "to": 2}]
    assert (answer["name"], answer["rules"]["draw_margin"], answer["prizes_change"]) == ("新", 0, True)
    assert (under_way.event.name, under_way.event.rules["draw_margin"]) == ("教职工掼蛋比赛", 3)


def test_a_settings_page_from_before_play_cannot_bypass_the_preview(contest):
    event = contest(4)
    old = event.visit("settings/")
    event.play()
    assert "passing_ace_wins" not in event.visit("settings/").text
    expect(send(event, old, {"passing_ace_wins": "true", "reason": "why not"}, "settings/"), 400)
    expect(send(event, old, {"rounds": 5}, "settings/"), 200)
    assert (event.event.rules["passing_ace_wins"], event.event.rules["rounds"]) == (False, 5)


def test_a_game_gets_a_form_for_whatever_it_declares(contest):
    @dataclass(frozen=True, kw_only=True)
    class Bonus:
        name: str = rule(Text(), "Name", default="Bonus")
        doubles: bool = rule(Flag(), "Doubles", default=False)

    @dataclass(frozen=True, kw_only=True)
    class Invented(GuandanRules):
        places: tuple = rule(Several(Whole(-9, 9), 4), "Places", default=[])
        suit: str | None = rule(Choice({"hearts": "Hearts"}), "Suit", default=None, optional=True)
        bonus: Bonus | None = rule(Parts(Bonus), "Bonus", default=None, optional=True)

    game, event = replace(GUANDAN, rules_type=Invented), contest()
    stored = {**event.event.rules, "places": [1, 0], "suit": "hearts", "bonus": None}
    shown = RulesForm(None, game, stored)
    html = "".join(
        render_to_string("events/rules/input.html", {"form": shown, "input": one}) for one in shown.inputs.values()
    )
    edits = {"places": "４，0 −4", "suit": "", "bonus-name": "x"}
    form = RulesForm(QueryDict(urlencode(Filled(html).data | edits, doseq=True)), game, stored)
    assert form.is_valid()
    assert form.overrides == {"places": [4, 0, -4], "suit": None, "bonus": {"name": "x", "doubles": False}}


def test_choosing_another_preset_keeps_what_was_typed_and_creates_nothing_yet(contest):
    browser = contest().browser
    typed = {"name": "春季赛", "preset": "national", "format": "round_robin"}
    page = browser.post("/new/", Filled(browser.get("/new/").text).data | typed)
    assert "comes from a reprint" in page.text
    assert not Event.objects.filter(name="春季赛").exists()
    expect(browser.post("/new/", Filled(page.text).data), 302)
    made = Event.objects.get(name="春季赛")
    assert (made.preset, made.rules["format"], made.rules["rounds"]) == ("national", "round_robin", 7)


@pytest.mark.parametrize("teams", [False, True])
def test_a_copy_has_the_set_up_but_no_play_and_no_links(under_way, teams):
    under_way.event.units.filter(name="单位2").update(position=0, quota=5)
    Admission.objects.create(event=under_way.event, sign_up_open=True, note="带水杯")
    under_way.submit("settings/rules-text/", {"text": "禁烟"})
    made = expect(under_way.call("POST", "copy/", {"slug": "next", "name": "明年", "teams": teams}), 201).json()
    copy = Event.objects.get(slug="next")
    assert (made["rules"], copy.wording.rules_text) == (under_way.event.rules, "禁烟")
    assert (copy.admission.note, copy.admission.sign_up_open) == ("带水杯", False)
    assert Unit.objects.get(event=copy, position=0).quota == 5
    assert Player.objects.filter(team__event=copy).exclude(phone="").count() == 8 * teams
    assert not copy.rounds.exists()
    assert not Team.objects.filter(event=copy, lot__isnull=False).exists()


def test_copying_twice_from_the_page_makes_one_event_and_the_front_page_tells_it_apart(under_way):
    for _click in range(2):
        expect(under_way.submit("settings/copy/", {"name": under_way.event.name}), 200)
    assert Event.objects.count() == 2
    assert all(words in under_way.browser.get("/").text for words in ("Teams: 4", "In round 1", "Before the draw"))
    expect(under_way.call("POST", "copy/", {"slug": "x", "name": "x"}, client=under_way.stranger), 401)


def test_the_public_rules_follow_stages_sides_and_prizes(contest):
    event = contest(4, format="round_robin", share_sides=True, prize_tiers=[{"name": "一等奖", "places": 1}])
    for _round in range(3):
        event.play()
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 2, "rules": {"max_hands": 6}}), 201)
    page = event.public("rules/").text
    told = ("Berger", "2 teams go through", "runs to round 4", "at a table” is: 6", "north-south", "一等奖", "best 3")
    assert [words for words in told if words not in page] == []
    assert "A team with a bye" not in page


def test_the_examples_are_judged_by_the_rules_as_typed(contest):
    event = contest()
    page, live = event.visit(PAGE), PAGE + "examples/"
    assert "<b>A against 10</b>: a win, 3 points" in page.text
    assert "<b>A against 10</b>: a draw, 1 point<" in send(event, page, {"draw_margin": 4}, live).text
    assert "may not be drawn" in send(event, page, {"format": "knockout", "draw_margin": 12}, live).text
    assert "“Points for a table” needs correcting" in send(event, page, {"points-win": "x"}, live).text
    assert "change_rules" not in event.actions()


def test_points_by_lead_and_scores_for_marks_are_typed_on_the_form(contest):
    event = contest(0, "gouji")
    refused = send(event, event.visit(PAGE), {"margin_points": "2:0 2.125:0"})
    assert ("two decimals" in refused.text, "2:0 2.125:0" in refused.text) == (True, True)
    send(event, refused, {"margin_points": "2：0，2.1 : -0.1", "mark_points-burned": "-1"})
    rules = event.get("")["rules"]
    assert (rules["margin_points"], rules["mark_points"]) == ([[2, 0], [2.1, -0.1]], {"burned": -1})
