"""A substitute plays from the team's next table that has no result, and history keeps who played."""

import io
import json

import pytest
from openpyxl import load_workbook

from tests.support.contest import expect, levels, refusal
from tournament.backups.services.archive_import import import_archive
from tournament.exports.queries.certificates import certificates_of
from tournament.models import Player
from tournament.state.cache import snapshot_of
from tournament.state.search import find_teams

FIRST, SECOND, SUBSTITUTE = "选手001甲", "选手001乙", "替补丙"


def substitute(event, name=SUBSTITUTE, position=2, team=1, **more):
    body = {"position": position, "player": {"name": name, "phone": "19900001234"}, "reason": "生病", **more}
    return event.call("POST", f"teams/{team}/substitutions/", body)


def seconds(event):
    """Team 1's second player in each round."""
    return [played["tables"][0]["players"]["1"][1] for played in event.get("rounds/")]


@pytest.fixture
def substituted(contest):
    event = contest(2, rounds=2, prizes=1)
    event.play()
    expect(substitute(event), 201)
    event.play()
    return event


def test_pages_slips_and_workbooks_show_who_sat_in_each_round(substituted):
    book = load_workbook(io.BytesIO(substituted.call("GET", "standings.xlsx").content))
    for number, sat, other in (1, SECOND, SUBSTITUTE), (2, SUBSTITUTE, SECOND):
        shown = [
            substituted.public(f"rounds/{number}/").text,
            substituted.visit(f"rounds/{number}/tables/1/").text.partition("<h2>Log")[0],
            substituted.visit(f"hall/print/slips/?round={number}").text,
            substituted.visit(f"hall/print/names/?round={number}").text,
            str(list(book[f"Round {number}"].values)),
        ]
        assert [(sat in text, other in text) for text in shown] == [(True, False)] * len(shown)
    assert f"Played by {FIRST} / {SECOND}." in substituted.public("teams/1/").text
    assert all(name in substituted.public("teams/2/").text for name in (SECOND, SUBSTITUTE))
    corrected = substituted.put(1, {**levels({1: 9, 2: 2}), "revision": 1, "reason": "录错"}, round=1)
    assert corrected.json()["players"]["1"] == [FIRST, SECOND]
    assert find_teams(substituted.snapshot, SECOND) == find_teams(substituted.snapshot, "tbb") == {1}


def test_certificates_name_all_who_played_and_nobody_else(substituted):
    expect(substitute(substituted, "未上场"), 201)
    expect(substituted.call("POST", "finish/"), 200)
    [certificate] = certificates_of(substituted.snapshot)
    assert f"{FIRST}, {SECOND}, {SUBSTITUTE}" in str(certificate.lines)
    assert "未上场" not in str(certificate.lines)
    assert len(certificates_of(substituted.snapshot, each_player=True)) == 3
    expect(substitute(substituted, "太晚"), 409)
    expect(substituted.call("POST", "erase-phones/"), 200)
    assert not Player.objects.exclude(phone="").exists()


def test_an_archive_keeps_who_played_and_a_copy_takes_the_present_players(substituted):
    archive = io.BytesIO(json.dumps(substituted.get("archive/")).encode())
    team = snapshot_of(import_archive(substituted.organizer, "again", archive).slug).team(1)
    assert [team.in_round(number).players[1] for number in (1, 2)] == [SECOND, SUBSTITUTE]
    expect(substituted.call("POST", "copy/", {"slug": "next", "name": "明年", "teams": True}), 201)
    assert snapshot_of("next").team(1).players == (FIRST, SUBSTITUTE)


def test_an_edit_corrects_the_spelling_in_every_round_whatever_the_order(substituted):
    names = {"players": [{"name": SUBSTITUTE}, {"name": "甲改"}], "former_players": [{"name": "乙改"}]}
    expect(substituted.call("PATCH", "teams/1/", {**names, "reason": "错字"}), 200)
    sat = [played["tables"][0]["players"]["1"] for played in substituted.get("rounds/")]
    assert sat == [["甲改", "乙改"], [SUBSTITUTE, "甲改"]]


def test_it_holds_from_a_table_without_a_result_and_can_be_undone(contest):
    event = contest(2)
    event.play()
    event.pair()
    expect(substitute(event), 201)
    assert seconds(event) == [SECOND, SUBSTITUTE]
    assert "playing already" in refusal(substitute(event), 409)
    assert expect(substitute(event, SECOND), 201).json()["former_players"] == []
    assert seconds(event) == [SECOND, SECOND]
    expect(event.put(1, {"hands": [{"winner": 1, "partner": 2}], "finished": False}), 200)
    expect(substitute(event), 201)
    assert seconds(event) == [SECOND, SECOND]


def test_a_bye_keeps_its_names_and_a_draft_stays_good(contest):
    event = contest(3)
    event.play()
    event.draft()
    expect(substitute(event, team=3), 201)
    expect(event.call("POST", "rounds/2/publish/"), 200)
    assert [SUBSTITUTE in event.public(f"rounds/{number}/").text for number in (1, 2)] == [False, True]


@pytest.mark.parametrize(("spoiled", "field"), [({"position": 0}, "position"), ({"reason": ""}, "reason")])
def test_it_needs_a_position_and_a_reason(contest, spoiled, field):
    assert expect(substitute(contest(2), **spoiled), 400).json()["field"] == field


def test_the_teams_page_offers_it_for_single_players_too(contest):
    event = contest(3, "kawuxing", players=1)
    event.finish(event.pair(), lambda *_teams: {"scores": {"1": 2, "2": -1, "3": -1}})
    assert "From round 2 on" in event.visit("teams/1/").text
    page = event.submit("teams/1/substitute/", {"position": 1, "name": SUBSTITUTE, "reason": "生病"})
    assert f"{SUBSTITUTE} plays from round 2 on" in page.text
    assert (event.snapshot.team(1).players, event.snapshot.team(1).former_players) == ((SUBSTITUTE,), (FIRST,))
