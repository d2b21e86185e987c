"""Stored events outlive new rules and stricter checks, and one that cannot be read harms no other."""

import copy
import json
from dataclasses import dataclass, replace

import pytest
from django.test import Client

from scoring.fields import Flag, rule
from scoring.games import GAMES
from scoring.games.guandan.rules import GuandanRules
from scoring.games.kawuxing import patterns
from scoring.messages import BadInput
from tests.support.contest import expect, levels, refusal, seated
from tests.support.releases import answers_of, archives_of
from tournament.models import Event, Referee, Result, Round, Stage
from tournament.models.tokens import new_stamp
from tournament.state import cache

PAGES = ["", "standings/", "rounds/1/", "rounds/1/tables/1/", "settings/", "settings/rules/", "log/"]
PUBLIC_PAGES = ["", "standings/", "teams/1/", "rules/", "screen/"]


def restart():
    cache._cached_event.cache_clear()
    Event.objects.update(play_stamp=new_stamp(), set_up_stamp=new_stamp())


def store_rules(event, rules):
    Event.objects.filter(slug=event.slug).update(rules=rules)
    restart()


def statuses(event):
    return {reply.status_code for reply in [*map(event.visit, PAGES), *map(event.public, PUBLIC_PAGES)]}


def imported(host, archive):
    expect(host.api.post("/api/v1/archives/?slug=copy", json.dumps(archive), content_type="application/json"), 201)
    other = copy.copy(host)
    other.slug = "copy"
    return other


def test_an_event_stored_before_a_rule_existed_gets_its_default(contest, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class LaterRules(GuandanRules):
        trial: bool = rule(Flag(), "Trial", default=True, per_stage=True)

    event = contest(4)
    event.play()
    rows, archive, guandan = event.rows(), event.get("archive/"), GAMES["guandan"]
    presets = [replace(preset, rules={**preset.rules, "trial": False}) for preset in guandan.presets]
    monkeypatch.setitem(GAMES, "guandan", replace(guandan, rules_type=LaterRules, presets=presets))
    restart()

    assert statuses(event) == {200}
    assert event.visit("settings/rules/").context["form"]["trial"].value() is True
    for old in event, imported(event, archive):
        assert (old.rows(), old.get("")["rules"]["trial"]) == (rows, True)
    assert expect(event.call("POST", "copy/", {"slug": "next", "name": "明年"}), 201).json()["rules"]["trial"] is True
    assert contest().get("")["rules"]["trial"] is False
    event.play()


@pytest.mark.parametrize("slug", ["swiss", "gouji", "kawuxing", "dushi"])
def test_an_archive_opens_with_no_rule_at_all(contest, slug):
    archive = archives_of("0.1.0")[slug]
    archive["event"]["rules"] = {}
    event = imported(contest(), archive)
    assert event.get("")["rules"].keys() >= answers_of("0.1.0")[slug][""]["rules"].keys()
    assert len(event.rows()) == len(archive["teams"])


def test_stored_rules_that_would_now_be_refused_lock_nothing(contest):
    event, senseless = contest(4), {"win": 1, "draw": 2, "loss": 0}
    event.play()
    assert "A win must earn more" in refusal(event.call("PATCH", "", {"rules": {"points": senseless}}), 400)
    store_rules(event, {**event.event.rules, "points": senseless})

    assert statuses(event) == {200}
    assert imported(event, event.get("archive/")).rows() == event.rows()
    expect(event.call("PATCH", "", {"name": "改名", "rules": {"rounds": 5}}), 200)
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 2}), 201)


@pytest.fixture
def stricter(monkeypatch):
    """Makes Kawuxing refuse a mix of patterns that the first release accepted."""
    mix = (patterns.Pattern.PENGPENGHU, patterns.Pattern.KAWUXING)
    monkeypatch.setattr(patterns, "_NEVER_TOGETHER", [*patterns._NEVER_TOGETHER, mix])


def test_a_sheet_that_would_now_be_refused_still_counts_and_can_be_added_to(contest, stricter):
    event = imported(contest(), archives_of("0.1.0")["kawuxing"])
    then = answers_of("0.1.0")["kawuxing"]["standings/"]["rows"]
    assert event.column("points") == {row["team"]: row["points"] for row in then}
    assert statuses(event) == {200}
    expect(event.call("PATCH", "", {"rules": {"cap": 16}, "reason": "封顶改了"}), 200)

    hands = event.snapshot.round(1).table(1).verdict.sheet["hands"]

    def correct(added):
        return event.put(1, {"hands": [*hands, added], "revision": 1, "reason": "漏记"}, round=1)

    assert "Hand 4: No hand is both" in refusal(correct(hands[1]), 400)
    expect(correct(hands[0]), 200)


@pytest.mark.parametrize(
    ("slug", "sheet"),
    [
        ("swiss", lambda a, b: levels({a: "A+", b: "A+"})),
        ("gouji", lambda a, b: {"hands": [{"order": [a] * 4, "players": [1] * 4}]}),
        (
            "gouji",
            lambda a, b: {"hands": [{"order": [a] * 4, "marks": [{"kind": "revolution", "team": a, "player": 1}] * 9}]},
        ),
        ("kawuxing", lambda a, b, c: {"hands": [{"winners": [{"team": a}], "discarder": a}, {"discarder": b}]}),
        ("dushi", lambda *teams: {"scores": {str(team): 5 for team in teams}}),
    ],
)
def test_an_archived_sheet_that_play_cannot_produce_breaks_no_page(contest, slug, sheet):
    archive = archives_of("0.1.0")[slug]
    odd = sheet(*seated(answers_of("0.1.0")[slug]["rounds/1/"])[0])
    next(row for row in archive["results"] if row["table"] == 1)["sheet"] = odd
    event = imported(contest(), archive)
    table = event.snapshot.round(1).table(1)
    with pytest.raises(BadInput):
        event.snapshot.game.judge(odd, table.teams, event.snapshot.rules)
    assert statuses(event) == {200}


def test_a_change_of_rules_may_not_rule_out_a_stored_sheet(contest):
    event = contest(2)
    event.pair()
    expect(event.put(1, {"hands": [{"winner": 1, "partner": 2}] * 3}), 200)
    reply = event.call("PATCH", "", {"rules": {"max_hands": 2}, "reason": "时间不够"})
    assert "round 1 table 1" in refusal(reply, 409)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: Event.objects.update(rules={"from_the_future": 1}), "no rule called “from_the_future”"),
        (lambda: Event.objects.update(game="bridge"), "no game called “bridge”"),
        (lambda: Stage.objects.update(rules=[1]), "A stage may set only"),
        (lambda: Result.objects.update(sheet={"levels": {}}), "Round 1, table 1: Nothing is entered"),
        (lambda: Round.objects.update(outstanding=[1]), "errors.log"),
    ],
)
def test_an_event_that_cannot_be_read_says_why_and_harms_no_other(contest, damage, cause):
    broken = contest(4)
    broken.play()
    broken.call("POST", "referees/", {"name": "裁判"})
    damage()
    restart()
    sound = contest(4)

    for reader in Client(), sound.browser:
        assert f"/{sound.slug}/" in expect(reader.get("/"), 200).text
    front = sound.browser.get("/").text
    assert (front.count("Its data cannot be read"), f"/o/{broken.slug}/settings/delete/" in front) == (1, True)
    assert [one["slug"] for one in expect(sound.api.get("/api/v1/events/"), 200).json()] == [sound.slug, broken.slug]
    for path in "/backups/", "/import/", f"/o/{sound.slug}/settings/", f"/api/v1/events/{broken.slug}/archive/":
        expect(sound.browser.get(path) if "api" not in path else sound.api.get(path), 200)
    sound.play()

    for reply in broken.visit(), broken.public(), broken.call("GET", "standings/"), broken.submit("draw/"):
        assert cause in expect(reply, 409).text
    expect(Client().get(f"/k/r/{Referee.objects.get().token}/entries/"), 503)
