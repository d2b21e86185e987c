"""How a team of several pairs, reserves and a leader comes in, changes and is named."""

import json

import pytest
from django.test import Client

from tests.support.contest import expect, refusal
from tournament.events.services.events import Details
from tournament.exports.queries.certificates import certificates_of
from tournament.models import LineUp, Player
from tournament.state.search import find_teams
from tournament.teams.services.copying import copy_event
from tournament.teams.services.teams import entry_of

NAMES = ["张山", "李思", "王武", "刘琪", "何九", "林石"]
PHONE = "19900000009"


def people(*places):
    return [{"name": NAMES[place - 1]} for place in places]


def form_of(*places, **more):
    return {f"player{line}": NAMES[place - 1] for line, place in enumerate(places, 1)} | more


def shown(*places):
    return {f"initial-{key}": name for key, name in form_of(*places).items()}


@pytest.fixture
def event(contest):
    return contest(0, "jiangsu", boards=2, reserves=2, rounds=1)


@pytest.fixture
def drawn(contest):
    """Team 1 has all six names, and a leader."""
    event = contest(4, "jiangsu", players=4, boards=2, reserves=2, rounds=3)
    edit(event, 1, 2, 3, 4, 5, 6, leader="陈实", leader_phone=PHONE)
    return event


def edit(event, *places, status=200, **more):
    return expect(event.call("PATCH", "teams/1/", {"players": people(*places), "reason": "更正", **more}), status)


def send(event, boards, team=1):
    expect(event.call("PUT", f"rounds/{event.round}/lineups/{team}/", {"boards": boards}), 200)


def seated(event, number):
    tables = [table for table in event.get(f"rounds/{number}/")["tables"] if 1 in table["teams"]]
    return [[NAMES.index(name) + 1 for name in table["players"]["1"]] for table in tables]


def imported(event):
    expect(event.api.post("/api/v1/archives/?slug=again", event.get("archive/")), 201)
    return event.api.get("/api/v1/events/again/teams/?phones=true").json()


def test_the_form_takes_a_leader_and_only_the_reserves_that_are_filled_in(event):
    event.submit("teams/new/", form_of(1, 2, 3, 4, player6="林石", unit="财务处", leader="陈实", leader_phone=PHONE))
    (team,) = event.get("teams/?phones=true")
    assert [player["name"] for player in team["players"]] == [*NAMES[:4], "林石"]
    assert (team["leader"], team["leader_phone"]) == ("陈实", PHONE)
    assert PHONE not in json.dumps([event.get("teams/", client=event.stranger), event.get("log/")])
    page = event.public("teams/1/").text
    assert "陈实" in page
    assert PHONE not in page


def test_an_ordinary_form_asks_for_no_leader(contest):
    assert "leader" not in contest().visit("teams/new/").text


def test_a_team_goes_by_its_name_or_unit_and_at_a_table_by_its_pair(drawn):
    drawn.call("PATCH", "teams/2/", {"name": "同花顺"})
    drawn.pair()
    snapshot = drawn.snapshot
    first, second = snapshot.team(1), snapshot.team(2)
    assert [(team.label, team.byline) for team in (first, second)] == [("单位1", ""), ("同花顺", "单位2")]
    assert [first.at(table).label for table in snapshot.current.table_of[1].tables] == ["张山 / 李思", "王武 / 刘琪"]
    assert find_teams(snapshot, "linshi") == {1}


def test_a_certificate_names_the_team_or_each_who_played(drawn):
    drawn.play_out()
    expect(drawn.call("POST", "finish/"), 200)
    assert certificates_of(drawn.snapshot)[0].lines[0].text == "单位1"
    each = [one.lines[0].text for one in certificates_of(drawn.snapshot, each_player=True)]
    assert [text for text in each if "单位1" in text] == [f"单位1\N{EM SPACE}{name}" for name in NAMES[:4]]


def test_a_dropped_player_keeps_past_rounds_and_the_others_keep_their_seats(drawn):
    paired = drawn.pair()
    send(drawn, [[6, 2], [5, 4]])
    assert "round 1" in edit(drawn, 1, 3, 4, 5, 6, status=409).json()["detail"]
    drawn.finish(paired)
    edit(drawn, 1, 3, 4, 5, 6)
    edit(drawn, 3, 4, 5, 6)
    drawn.pair()
    assert (seated(drawn, 1), seated(drawn, 2)) == ([[6, 2], [5, 4]], [[6, 3], [5, 4]])
    assert drawn.get("teams/1/")["former_players"] == people(2)
    assert imported(drawn) == drawn.get("teams/?phones=true")

    edit(drawn, 3, 4, 5, 6, 2)
    assert (
        Player.objects.filter(team__event=drawn.event, name="李思").count(),
        drawn.get("teams/1/")["former_players"],
    ) == (1, [])


def test_a_sealed_line_up_follows_its_players_through_a_reordering_and_a_drop(drawn):
    paired = drawn.pair()
    send(drawn, [[6, 1], [3, 4]])
    edit(drawn, 4, 3, 2, 1, 6)
    assert LineUp.objects.get().boards == [[5, 4], [2, 1]]
    drawn.finish(paired)
    assert seated(drawn, 1) == [[6, 1], [3, 4]]


def test_a_substitute_keeps_the_seat_when_those_above_move_up(drawn):
    paired = drawn.pair()
    send(drawn, [[2, 3], [4, 5]])
    drawn.finish(paired)
    edit(drawn, 1, 2, 3, 4, 5)
    body = {"position": 5, "player": {"name": "林石"}, "reason": "生病"}
    expect(drawn.call("POST", "teams/1/substitutions/", body), 201)
    edit(drawn, 2, 3, 4, 6, 1)
    drawn.pair()
    assert seated(drawn, 2) == [[2, 3], [4, 6]]


def test_after_play_has_begun_a_change_in_numbers_needs_a_reason_and_no_other_change(drawn):
    drawn.play()
    assert "needs a reason" in refusal(drawn.call("PATCH", "teams/1/", {"players": people(1, 2, 3, 4)}), 400)
    renamed = {"players": [*people(1, 2, 3, 4), {"name": "何久"}], "reason": "更正"}
    assert "correct a name first" in refusal(drawn.call("PATCH", "teams/1/", renamed), 400)


def test_a_form_that_drops_a_reserve_drops_only_one_if_sent_twice(drawn):
    for _tap in range(2):
        drawn.submit("teams/1/", shown(1, 2, 3, 4, 5, 6) | form_of(1, 2, 3, 4, 5, 6, player5=""))
    assert drawn.get("teams/1/")["players"] == people(1, 2, 3, 4, 6)


def test_dropping_one_and_adding_another_at_once_does_not_rename_who_played(drawn):
    edit(drawn, 1, 2, 3, 4, 5)
    drawn.play()
    page = drawn.submit("teams/1/", shown(1, 2, 3, 4, 5) | form_of(1, 2, 3, 4, 5, 6, player1="", reason="换人"))
    assert "bring in a substitute." in page.text
    assert seated(drawn, 1) == [[1, 2], [3, 4]]


def test_a_team_signs_up_with_its_leaders_phone_waits_amends_and_is_admitted_whole(contest):
    event = contest(2, "jiangsu", players=4, drawn=False, boards=2, reserves=2, max_teams=2)
    expect(event.call("PATCH", "sign-up/", {"open": True}), 200)
    details = {"unit": "财务处", "leader": "陈实", "leader_phone": PHONE}
    own = expect(Client().post(f"/e/{event.slug}/sign-up/", form_of(1, 2, 3, 4, **details)), 302).url
    expect(Client().post(own + "amend/", form_of(1, 2, 3, 4, 5, **details)), 302)
    (waiting,) = event.get("sign-ups/")
    assert waiting["state"] == "waiting"
    assert PHONE in event.visit("teams/sign-up/").text
    assert len(imported(event)) == 2
    expect(event.call("POST", "sign-ups/admit/", {"ids": [waiting["id"]]}), 200)
    entry = entry_of(event.snapshot.team(3))
    assert (entry.names, entry.leader, entry.phones) == (NAMES[:5], "陈实", [PHONE])


def test_a_corrected_form_adds_a_reserve_and_keeps_the_leaders_phone(event):
    def upload(text):
        return expect(event.call("POST", "roster/?accept=true", {"text": text}, format="multipart"), 201)

    table = "序号,选手1,选手2\n1,张山,李思\n2,王武,刘琪\n"
    upload(f"单位：财务处,领队：陈实,电话：{PHONE}\n{table}")
    upload(f"单位：财务处\n{table}替补,何九,")
    (team,) = event.snapshot.teams.values()
    assert (team.players, team.leader, entry_of(team).leader_phone) == (tuple(NAMES[:5]), "陈实", PHONE)


def test_a_copy_keeps_the_reserves_and_the_leader(drawn):
    copy_event(drawn.event, drawn.organizer, "next", Details("明年"), with_teams=True)
    team = drawn.api.get("/api/v1/events/next/teams/?phones=true").json()[0]
    assert (len(team["players"]), team["leader"], team["leader_phone"]) == (6, "陈实", PHONE)
