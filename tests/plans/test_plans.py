import pytest
from django.test import Client
from rest_framework.authtoken.models import Token

from scoring.games import GAMES
from tests.support.contest import expect, new_organizer, refusal, seated
from tournament.models import Event, Player, Referee
from tournament.plans.services.rehearsals import rehearse
from tournament.teams.services.entries import Person, TeamEntry
from tournament.teams.services.partners import enter_individuals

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


def test_a_stage_s_card_says_what_it_plays_for_and_the_first_is_changed_from_the_plan(contest):
    event = contest(16, drawn=False)
    event.call(
        "PUT", "plan/", {"stages": [{"format": "knockout", "teams": 8, "rules": {"places": 8, "final_best_of": 3}}]}
    )
    plan = event.submit("settings/rules/?from=plan", {"rounds": 5, "initial-rounds": 4}).text
    assert "Rounds in all: 8" in plan
    assert "<dt>Places played for</dt><dd>8</dd>" in plan
    assert "<dt>Games in the final</dt><dd>3</dd>" in plan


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


def rehearsed(event):
    """Turn the contest into its own rehearsal."""
    event.slug = expect(event.call("POST", "rehearsal/"), 201).json()["slug"]
    event.api.credentials(HTTP_AUTHORIZATION=f"Token {Token.objects.create(user=event.organizer).key}")
    return event.snapshot


def divided(contest, size=8, **options):
    event = contest(size, rounds=1, **options)
    for team in range(1, size + 1):
        expect(event.call("PATCH", f"teams/{team}/", {"group": "男子组" if team % 2 else "女子组"}), 200)
    return event


def test_nothing_that_leaves_a_rehearsal_passes_for_the_real_thing(contest):
    event = contest(4, rounds=1)
    rehearsed(event)
    expect(event.call("POST", "reopen/", {"reason": "试一试"}), 200)
    team = event.event.teams.first().token
    referee = Referee.objects.create(event=event.event, name="裁判").token
    for path in f"/k/t/{team}/", f"/k/t/{team}/entries/", f"/k/r/{referee}/", f"/k/r/{referee}/entries/":
        page = expect(Client().get(path), 404).text
        assert ("printed in a rehearsal" in page, "选手001" in page) == (True, False)
    assert "no archive" in refusal(event.call("GET", "archive/"), 409)
    assert "keeps its name" in refusal(event.call("PATCH", "", {"name": "正式比赛"}), 400)
    assert "with no sign-in" not in event.visit().text
    assert 'class="watermark"' in event.visit("hall/print/standings/").text


def test_a_rehearsal_replaces_only_its_own_organizer_s(contest):
    event, other = contest(2, rounds=1), new_organizer()
    event.event.organizers.add(other)
    for user in event.organizer, other, other:
        rehearse(event.event, user)
    assert event.event.rehearsals.count() == 2


@pytest.mark.parametrize(
    "rules",
    [
        {"target": "3"},
        {"target": "10", "draws": False, "equal_levels": "first_there"},
        {"ladder": False, "max_hands": 2},
        {"pairing": "draw", "rank_by": "level_score"},
        {"format": "double_elimination", "equal_levels": "lot"},
        {"boards": 2, "reserves": 1},
    ],
    ids=str,
)
def test_unusual_rules_can_be_rehearsed(contest, rules):
    event = contest(0, "fixed-hands" if "ladder" in rules else "jiangsu", rounds=1, **rules)
    expect(event.call("PUT", "plan/", {"stages": [FINALS], "teams": 5}), 200)
    assert (rehearsed(event).finished, len(event.snapshot.stages)) == (True, 2)


def test_those_who_wait_for_partners_are_planned_for_and_rehearsed(contest):
    event = contest(0, rounds=1, partners_by_lot=True)
    names = [f"选手{letter}" for letter in "甲乙丙丁戊己"]
    enter_individuals(event.event, event.actor, [TeamEntry([Person(name)]) for name in names])
    assert outlook(event, "teams") == [3]
    assert [name for team in rehearsed(event).teams.values() for name in team.players] == names


def test_men_and_women_still_to_come_are_planned_for_and_each_have_their_own_play_off(contest):
    event = divided(contest, 4, drawn=False)
    expect(event.call("PUT", "plan/", {"stages": [{"format": "page", "teams": 8}], "teams": 10}), 200)
    assert outlook(event, "groups") == [{"男子组": 5, "女子组": 5}, {"男子组": 4, "女子组": 4}]
    assert {name: len(teams) for name, teams in rehearsed(event).stage.groups.items()} == {"男子组": 4, "女子组": 4}


def test_a_bracket_of_seeds_mixes_men_and_women_only_if_that_is_chosen(contest):
    event, stage = divided(contest), {"format": "knockout", "teams": 4, "bracket": [1, 4, 2, 3]}
    event.play()
    assert "That would mix the groups" in refusal(event.call("POST", "stages/", stage), 400)
    expect(event.call("POST", "stages/", {**stage, "mix_groups": True}), 201)


@pytest.mark.parametrize(
    ("stage", "words"),
    [
        ({"format": "knockout", "teams": 3, "bracket": ["A1", "a 1", "B1", "A2"]}, "names “A1” twice"),
        ({"format": "knockout", "teams": 4, "bracket": ["A1", None, "B1", "A2"]}, "3 different places, and 4"),
        ({"format": "page", "teams": 9, "groups": 2}, "would be 5"),
    ],
)
def test_a_plan_that_no_field_could_play_is_refused_even_before_the_draw(contest, stage, words):
    assert words in refusal(contest(0).call("PUT", "plan/", {"stages": [stage]}), 400)


@pytest.mark.parametrize(
    ("stage", "wrong", "advice"),
    [
        ({"bracket": ["A1", "Z2", "B1", "C1"]}, "Z2", "A1, B1, C1, 4"),
        ({"bracket": ["A1", "B3", "B1", "C1"]}, "B3", "A1, B1, C1, 4"),
        ({"bracket": ["A1", "B2", "B1", "C1"]}, "B2", "A1, B1, C1, 4"),
        ({"bracket": ["A1", 5, "B1", "C1"]}, "5", "A1, B1, C1, 4"),
        ({"bracket": ["A1", 4, 2, 3]}, "A1", "1, 2, 3, 4"),
        ({"bracket": ["A1", 4, "B1", "C1"], "take": "overall"}, "A1", "1, 2, 3, 4"),
    ],
)
def test_a_planned_bracket_that_only_some_results_would_fit_is_refused_when_saved(contest, stage, wrong, advice):
    event, knockout = contest(9, format="round_robin"), {"format": "knockout", "teams": 4}
    expect(event.call("POST", "groups/", {"count": 3}), 200)
    said = refusal(event.call("PUT", "plan/", {"stages": [{**knockout, **stage}]}), 400)
    assert f"“{wrong}” may not" in said
    assert f"Use {advice}." in said
    expect(event.call("PUT", "plan/", {"stages": [{**knockout, "bracket": ["A1", 4, "B1", "C1"]}]}), 200)


@pytest.mark.parametrize(
    "second", [GROUPS, {"format": "knockout", "teams": 5, "bracket": [1, None, 2, None, 3, None, 4, 5]}]
)
def test_a_stage_that_was_started_unplanned_keeps_its_place_in_the_plan_when_taken_back(contest, second):
    event = contest(8, rounds=1)
    event.play()
    expect(event.call("POST", "stages/", second), 201)
    expect(event.call("PUT", "plan/", {"stages": [FINALS]}), 200)
    event.submit("settings/plan/drop/", {"stage": 2})  # From a page that is out of date.
    expect(event.call("DELETE", "stages/2/"), 204)
    again, last = event.get("plan/")["stages"]
    assert ({key: again[key] for key in second}, last) == (second, FINALS)
    assert [len(stage.entrants) for stage in rehearsed(event).stages] == [8, second["teams"], 4]
