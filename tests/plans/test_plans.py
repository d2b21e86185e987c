import pytest
from django.test import Client

from scoring.games import GAMES
from tests.support.contest import expect, new_organizer, refusal, seated
from tournament.models import Event, Player

GROUPS, FINALS = {"format": "round_robin", "teams": 8, "groups": 2}, {"format": "page", "teams": 4}


def outlook(event, key):
    return [stage[key] for stage in event.get("plan/")["outlook"]["stages"]]


def test_a_plan_says_what_each_stage_takes_and_when_it_ends(contest):
    event = contest(0, rounds=3, minutes=50)
    body = {"stages": [GROUPS, FINALS], "teams": 48, "starts_at": "08:30"}
    answer = expect(event.call("PUT", "plan/", body), 200).json()
    assert {key: answer[key] for key in body} == body
    assert expect(event.call("PUT", "plan/", answer), 200).json() == answer
    assert [outlook(event, key) for key in ("teams", "rounds", "tables", "referees")] == [
        [48, 8, 4],
        [3, 3, 3],
        [24, 4, 2],
        [3, 1, 1],
    ]
    assert ("48 → 8 → 4" in event.visit("settings/plan/").text, "17:20" in event.visit("settings/plan/").text) == (
        True,
        True,
    )
    assert "Stage 3 · Page play-off" in event.public("rules/").text


def test_a_plan_that_cannot_work_is_warned_of_before_the_draw_and_refused_after(contest):
    event, too_many = contest(6, drawn=False), {"stages": [GROUPS]}
    expect(event.call("PUT", "plan/", too_many), 200)
    problem = "Stage 2 cannot work as planned: 8 are to go through, but the stage before has only 6."
    assert problem in event.visit().text
    event.call("POST", "draw/", {})
    assert refusal(event.call("PUT", "plan/", {"stages": [{**GROUPS, "groups": 4}]}), 400) == problem
    twice = {"format": "knockout", "teams": 2, "bracket": [1, 1]}
    assert "Stage 3 cannot work" in refusal(event.call("PUT", "plan/", {"stages": [FINALS, twice]}), 400)
    event.submit("settings/plan/drop/", {"stage": 2})
    assert event.get("plan/")["stages"] == []


def test_too_many_rounds_for_the_field_are_warned_of(contest):
    assert "a field of 4 can play only 3 rounds" in contest(4).visit().text
    assert "can play only" not in contest(5, rounds=5).visit().text


def test_the_console_s_next_step_is_the_planned_stage_which_survives_being_taken_back_and_an_archive(contest):
    event = contest(8, rounds=1)
    assert "No further stage is planned" in refusal(event.call("POST", "stages/", {}), 400)
    event.call("PUT", "plan/", {"stages": [FINALS]})
    event.play()
    assert "Start stage 2: Page play-off" in event.visit().text
    assert "Stage 2: Page play-off" in event.visit("stages/next/").text
    expect(event.call("POST", "stages/", {}), 201)
    assert event.get("plan/")["stages"] == []
    expect(event.call("DELETE", "stages/2/"), 204)
    expect(event.api.post("/api/v1/archives/?slug=copy", event.get("archive/")), 201)
    event.slug = "copy"
    expect(event.call("POST", "stages/", {}), 201)
    assert seated(event.pair()) == [[1, 3], [5, 7]]


def test_a_stage_is_planned_and_changed_on_its_form(contest):
    event = contest(0)
    event.submit("settings/plan/", {"teams": 12, "groups": 2, "break_minutes": 5})
    event.submit("settings/plan/stages/2/", {"teams": 3, "format": "knockout", "bracket": "Ａ1 轮空，B1 对 3"})
    assert event.get("plan/")["stages"] == [{"format": "knockout", "teams": 3, "bracket": ["A1", None, "B1", 3]}]
    assert 'value="A1 - B1 3"' in event.visit("settings/plan/stages/2/").text


@pytest.mark.parametrize("template", ["knockout", "crossed", "sections", "places"])
def test_each_template_can_be_rehearsed_with_the_teams_that_are_still_to_come(contest, template):
    event = contest(3, drawn=False, rounds=2)
    event.call("PUT", "plan/", {"stages": [], "teams": 12})
    planned = expect(event.call("POST", "plan/", {"template": template}), 200).json()["outlook"]["stages"]
    before = event.get("archive/")
    real, event.slug = event.slug, expect(event.call("POST", "rehearsal/"), 201).json()["slug"]
    copy = event.snapshot
    assert (copy.finished, len(copy.rounds)) == (True, sum(stage["rounds"] for stage in planned))
    assert [len(stage.entrants) for stage in copy.stages] == [stage["teams"] for stage in planned]
    event.slug = real
    assert event.get("archive/") == before


@pytest.mark.parametrize(
    "preset", [preset for game in GAMES.values() for preset in game.presets], ids=lambda one: one.key
)
def test_every_preset_can_be_rehearsed(contest, preset):
    event = contest(0, preset.key, rounds=1)
    event.call("PUT", "plan/", {"stages": [], "teams": 8})
    event.call("POST", "plan/", {"template": "knockout"})
    assert "The event is finished" in event.submit("settings/plan/rehearse/").text


def test_a_rehearsal_is_marked_is_never_public_and_goes_with_one_click(contest):
    event, other = contest(4, rounds=1), Client()
    other.force_login(new_organizer())
    assert "Its results are random" in event.submit("settings/plan/rehearse/").text
    copy = event.event.rehearsals.get()
    assert not Player.objects.filter(team__event=copy).exclude(phone="")
    for path in "/e/{}/", "/e/{}/teams/1/", "/api/v1/events/{}/standings/", "/api/v1/events/{}/standings.xlsx":
        assert [client.get(path.format(copy.slug)).status_code for client in (event.browser, Client(), other)] == [
            200,
            404,
            404,
        ]
    assert "Rehearsal" not in Client().get("/").text
    assert "real event" in refusal(event.call("DELETE", "rehearsal/"), 409)
    event.browser.post(f"/o/{copy.slug}/settings/plan/discard-rehearsal/")
    assert list(Event.objects.all()) == [event.event]
