"""Groups, stages, brackets and prizes on the organizer's and the public pages."""

import re

import pytest
from django.utils.html import strip_tags

from tests.support.contest import Contest, expect, generated_team, levels

KNOCKOUT_OF_FOUR = "stages/next/?format=knockout&teams=4&third_place=on&minutes=30"


def words(response, status=200):
    return " ".join(strip_tags(expect(response, status).content.decode().split("<main")[1]).split())


def confirmation(preview):
    return dict(re.findall(r'name="(stage|seen)" value="(\w+)"', preview.content.decode()))


@pytest.fixture
def groups(organizer):
    """Teams 1, 3, 5 and 2, 4, 6 have played their round robins, and the lower number always won."""
    contest = Contest(organizer, 6, format="round_robin", prize_tiers=[{"name": "一等奖", "places": 1}])
    contest.submit("teams/groups/", {"count": 2})
    for _round in range(3):
        contest.play()
    return contest


def test_a_team_without_a_group_is_sent_to_the_groups_page(organizer):
    contest = Contest(organizer, 6)
    contest.submit("teams/groups/", {"count": 2})
    expect(contest.call("POST", "teams/", [generated_team(7)]), 201)
    assert "Put the teams into groups" in words(contest.visit())
    contest.submit("teams/groups/", {"group7": "B"})
    assert [team.group for team in contest.snapshot.teams.values()] == list("ABABABB")
    assert "Pair round 1" in words(contest.visit())


def test_a_knock_out_keeps_group_mates_apart_and_its_draft_says_if_they_are_swapped_together(organizer):
    contest = Contest(organizer, 6, format="round_robin")
    contest.submit("teams/groups/", {"count": 3})
    contest.play()
    expect(contest.call("POST", "stages/", {"format": "knockout", "teams": 6}), 201)
    contest.draft()
    assert "come from the same group" not in words(contest.visit("rounds/2/"))
    expect(contest.call("PUT", "rounds/2/seating/", {"tables": [[4, 5], [3, 6]], "byes": [1, 2]}), 200)
    assert "The teams at table 2 come from the same group" in words(contest.visit("rounds/2/"))


def test_too_many_groups_are_refused(organizer):
    assert "1 to 3 groups" in words(Contest(organizer, 6).submit("teams/groups/", {"count": 9}), 400)


def test_the_cross_table_reads_from_the_side_of_each_row(groups):
    shown = words(groups.public("standings/charts/"))
    assert "单位3 Loss 2:A Win A:2 3 2" in shown
    assert "Group B" in shown


def test_a_double_click_starts_one_stage_and_it_can_be_taken_back(groups):
    sent = confirmation(groups.visit(KNOCKOUT_OF_FOUR))
    assert len(groups.snapshot.stages) == 1
    groups.submit(KNOCKOUT_OF_FOUR, sent)
    assert "nothing was done" in words(groups.submit(KNOCKOUT_OF_FOUR, sent))
    assert (groups.snapshot.stage.number, groups.snapshot.stage.rules.minutes) == (2, 30)
    groups.submit("stages/2/take-back/")
    assert len(groups.snapshot.stages) == 1


def test_a_stage_does_not_start_with_other_teams_than_its_preview_showed(groups):
    sent = confirmation(groups.visit(KNOCKOUT_OF_FOUR))
    groups.call("PATCH", "teams/3/", {"status": "withdrawn"})
    assert "changed since the preview" in words(groups.submit(KNOCKOUT_OF_FOUR, sent), 400)
    assert "Team 3 has left" in words(groups.visit(KNOCKOUT_OF_FOUR))


@pytest.mark.parametrize(
    "query", ["format=knockout&teams=30", "format=swiss&teams=4&rounds=&initial-rounds=4", "format=x&teams=4"]
)
def test_a_stage_that_makes_no_sense_is_refused_on_its_form(groups, query):
    assert "field-error" in expect(groups.visit(f"stages/next/?{query}"), 400).content.decode()


def test_the_preview_shows_a_tie_across_the_line_and_what_broke_it(organizer):
    contest = Contest(organizer, 6, rounds=1)
    contest.play({1: "A", 2: 2}, {3: "K", 4: 2}, {5: "Q", 6: 2})
    shown = words(contest.visit("stages/next/?format=knockout&teams=2"))
    assert "Team 1, 3 goes through, and team 5 does not" in shown
    assert "decides" in shown


def test_every_page_follows_the_knock_out(groups):
    groups.submit(KNOCKOUT_OF_FOUR, confirmation(groups.visit(KNOCKOUT_OF_FOUR)))
    assert "Did not qualify" in words(groups.public("teams/5/"))
    assert re.search("选手003.*Qualifying line.*选手005", words(groups.public("standings/?group=A")))
    groups.play()
    assert "Through to: The final" in words(groups.public("teams/1/"))
    groups.play()
    assert "Third-place match" in words(groups.public())
    assert "add-round" not in groups.visit().content.decode()
    assert re.search("单位1 一等奖 Champion", words(groups.visit("standings/")))
    assert "tiebreak-column" not in groups.public("standings/?stage=2").content.decode()
    assert "Through to" not in words(groups.public("standings/?after=2"))
    assert "单位1" in words(groups.public("standings/units/"))


def test_a_large_bracket_comes_in_parts_that_can_be_searched(organizer):
    contest = Contest(organizer, 100, format="knockout")
    contest.pair()
    assert contest.public("standings/charts/").content.decode().count('class="bracket"') == 12
    assert contest.public("standings/charts/?q=选手100").content.decode().count('class="bracket"') == 1


def test_the_next_round_is_paired_while_a_slow_table_is_out(organizer):
    contest = Contest(organizer, 6)
    contest.pair()
    contest.put(1, levels({1: "A", 2: 2}))
    assert "table 2, 3 of round 1" in words(contest.visit("rounds/pair-ahead/"))
    assert "counts as a draw" in words(contest.submit("rounds/pair-ahead/", {"round": 2}))
    assert contest.snapshot.draft.outstanding == {(1, 2), (1, 3)}


def test_a_fixed_table_and_a_side_reach_the_teams_page(organizer):
    contest = Contest(organizer, 6, share_sides=True)
    contest.submit("teams/1/", {"player1": "甲", "player2": "乙", "fixed_table": 9})
    contest.pair()
    assert re.search("Table 9 You sit (North-south|East-west)", words(contest.public("teams/1/")))


def test_a_penalty_is_marked_in_public_without_its_reason(groups):
    expect(groups.call("POST", "penalties/", {"team": 1, "points": -1, "reason": "Signalling"}), 201)
    shown = words(groups.public("standings/"))
    assert "By ruling: Points -1" in shown
    assert "Signalling" not in shown


def test_a_corrected_winner_is_taken_out_of_the_loser_s_second_chance(contest):
    event = contest(4, format="page")
    event.play()
    assert event.pair()["tables"][0]["teams"] == [2, 3]
    expect(event.put(1, {**levels({2: "A", 1: 2}), "revision": 1, "reason": "录反"}, round=1), 200)
    assert "2 beat 1, but has the loser's seat in round 2" in words(event.visit())
    event.submit("rounds/2/corrected-winner/", {"team": 1})
    semi_final = event.get("rounds/2/")
    event.finish(semi_final)
    assert [sorted(one["tables"][0]["teams"]) for one in (semi_final, event.pair())] == [[1, 3], [1, 2]]


def test_every_place_is_played_for_wherever_the_organizer_puts_the_byes(contest):
    event = contest(12, rounds=1)
    event.play()
    bracket = [1, None, 2, None, 3, None, 4, None, *range(5, 13)]
    stage = {"format": "knockout", "teams": 12, "bracket": bracket, "rules": {"places": 16}}
    expect(event.call("POST", "stages/", stage), 201)
    met = [sorted(table["teams"]) for played in event.play_out() for table in played["tables"]]
    assert sorted(event.order()[-2:]) in met
