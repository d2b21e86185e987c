from itertools import combinations

import pytest

from scoring.pairing import draw_order
from tests.support.contest import expect, generated_team, levels, refusal, seated
from tournament.rounds.services.seating import swap_teams
from tournament.standings.queries.standings import standings_of


def in_groups(contest, size, count, **rules):
    event = contest(size, **rules)
    expect(event.call("POST", "groups/", {"count": count}), 200)
    return event


@pytest.mark.parametrize("size", [2, 5, 6])
def test_in_a_round_robin_every_two_meet_once_and_a_bye_scores_nothing(contest, size):
    event = contest(size, format="round_robin")
    met = [tuple(teams) for paired in event.play_out() for teams in seated(paired)]
    assert sorted(met) == list(combinations(range(1, size + 1), 2))
    assert event.column("points") == {team: 3 * (size - team) for team in range(1, size + 1)}


def test_a_round_robin_follows_the_berger_tables(contest):
    rounds = contest(6, format="round_robin").play_out()
    assert [seated(paired) for paired in rounds[:2]] == [[[1, 6], [2, 5], [3, 4]], [[4, 6], [3, 5], [1, 2]]]


def test_a_round_robin_keeps_its_schedule_when_a_team_leaves_or_fills_the_spare_seat(contest):
    event = contest(5, format="round_robin")
    event.play()
    event.call("PATCH", "teams/2/", {"status": "withdrawn"})
    event.call("POST", "teams/", [generated_team(6), generated_team(7)])
    paired = event.pair()
    assert (seated(paired), paired["byes"]) == ([[4, 7], [3, 5], [1, 6]], [])


def test_a_knockout_gives_the_top_seeds_byes_and_ranks_by_round_then_seed(contest):
    event = contest(6, format="knockout")
    first = event.pair()
    assert (seated(first), first["byes"]) == ([[4, 5], [3, 6]], [1, 2])
    event.finish(first, lambda higher, lower: levels({higher: 2, lower: 9}))
    assert [seated(paired) for paired in event.play_out()] == [[[1, 5], [2, 6]], [[1, 2], [5, 6]]]
    assert event.order() == [1, 2, 5, 6, 3, 4]
    assert "paired. Finish the event, or start a new stage" in refusal(event.call("POST", "rounds/", {}), 409)


def test_a_knockout_table_needs_a_winner_and_the_next_round_waits_for_it(contest):
    event = contest(4, format="knockout", third_place=False)
    event.pair()
    assert "may not be drawn" in refusal(event.put(1, levels({1: 8, 4: 7})), 400)
    event.put(1, {**levels({1: 8, 4: 7}), "decider": 4})
    expect(event.call("POST", "rounds/", {"outstanding": "draw"}), 409)
    event.put(2, {"absent": [2, 3]})
    final = event.pair()
    assert (seated(final), final["byes"], event.order()) == ([], [4], [4, 1, 2, 3])


def test_a_knockout_goes_on_from_the_tables_as_they_were_played(contest):
    event = contest(8, format="knockout")
    swapped = event.pair(tables=[[1, 2], [4, 5], [8, 7], [3, 6]])
    assert "trade places" in refusal(
        event.call("PUT", "rounds/1/seating/", {"tables": [[1, 2], [4, 5], [8, 7]], "byes": [3, 6], "reason": "x"}), 400
    )
    event.finish(swapped)
    assert seated(event.pair()) == [[1, 4], [3, 7]]


def test_groups_play_apart_and_their_best_cross_over(contest):
    event = in_groups(contest, 8, 2, format="round_robin")
    assert seated(event.play_out()[0]) == [[1, 7], [3, 5], [2, 8], [4, 6]]
    assert [(row["rank"], row["team"]) for row in event.rows("?group=B")] == [(1, 2), (2, 4), (3, 6), (4, 8)]
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 4}), 201)
    assert seated(event.play_out()[0]) == [[1, 4], [2, 3]]
    assert event.order() == [1, 2, 3, 4, 5, 6, 7, 8]


def test_a_team_needs_a_group_and_keeps_it_once_it_has_played(contest):
    event = in_groups(contest, 4, 2)
    assert "different groups" in refusal(event.call("POST", "rounds/", {"tables": [[1, 2], [3, 4]]}), 400)
    event.play()
    assert "cannot change group" in refusal(event.call("PATCH", "teams/1/", {"group": "B"}), 409)
    event.call("POST", "teams/", [generated_team(5)])
    assert "Team 5 is in no group" in refusal(event.call("POST", "rounds/", {}), 409)


def test_a_finished_stage_keeps_its_ranking_until_the_next_is_taken_back(contest):
    event = contest(6, rounds=1)
    event.play()
    started = event.call("POST", "stages/", {"format": "swiss", "teams": 2, "rounds": 1}).json()
    assert started["ties"] == [{"group": "", "through": [1, 3], "out": [5]}]
    event.put(1, {**levels({1: 2, 2: "A+"}), "revision": 1, "reason": "申诉"})
    assert event.order("?stage=1") == [1, 3, 5, 2, 4, 6]
    assert "Take it back first" in refusal(event.call("DELETE", "rounds/1/?discard_results=true&reason=x"), 409)
    expect(event.call("DELETE", "stages/2/"), 204)
    assert event.order()[0] == 2


@pytest.mark.parametrize(("carry", "points", "tables"), [(True, 4, [[1, 3], [2, 4]]), (False, 3, [[1, 2], [3, 4]])])
def test_a_stage_carries_points_and_meetings_over_or_starts_afresh(contest, carry, points, tables):
    event = contest(6, rounds=1)
    event.play({1: 9, 2: 9}, {3: 5, 4: 5}, {5: 2, 6: 2})
    body = {"format": "swiss", "teams": 4, "rounds": 1, "carry_points": carry, "rules": {"minutes": 70}}
    expect(event.call("POST", "stages/", body), 201)
    [paired] = event.play_out()
    assert seated(paired) == tables
    assert (paired["number"], event.column("points")[1], event.snapshot.current.rules.minutes) == (2, points, 70)


def test_a_table_still_out_counts_as_a_draw_for_that_pairing_alone(contest):
    event = contest(6)
    event.pair()
    event.put(1, levels({1: 2, 2: "A"}))
    event.put(3, levels({5: 9, 6: 2}))
    assert seated(event.pair(outstanding="draw")) == [[2, 5], [3, 6], [4, 1]]
    assert (event.column("points")[3], event.snapshot.current.outstanding) == (0, {(1, 2)})


def test_sides_are_shared_out_and_a_fixed_table_is_kept(contest):
    event = contest(8, share_sides=True)
    event.call("PATCH", "teams/8/", {"fixed_table": 1})
    assert "kept for team 8" in refusal(event.call("PATCH", "teams/7/", {"fixed_table": 1}), 400)
    rounds = event.play_out()
    assert all(8 in paired["tables"][0]["teams"] for paired in rounds)
    north_south = [table["north_south"] for paired in rounds for table in paired["tables"]]
    assert all(1 <= north_south.count(team) <= 3 for team in range(1, 9))


def test_a_team_that_left_before_groups_were_dealt_is_no_group_winner(contest):
    event = contest(5)
    event.call("PATCH", "teams/1/", {"status": "withdrawn"})
    expect(event.call("POST", "groups/", {"count": 2}), 200)
    event.play()
    assert event.order() == [2, 3, 4, 5, 1]
    assert 1 not in standings_of(event.snapshot).prize_of


def test_a_late_entry_with_a_group_in_an_event_without_groups_is_the_one_named(contest):
    event = contest(4)
    event.play()
    event.call("POST", "teams/", [generated_team(5, group="A")])
    assert "Team 5 is in a group" in refusal(event.call("POST", "rounds/", {}), 409)
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 4}), 201)


def test_a_round_robin_is_completed_after_a_round_seated_by_hand(contest):
    for first_round in [[1, 2], [3, 4], [5, 6]], [[1, 3], [2, 5], [4, 6]], [[1, 5], [2, 6], [3, 4]]:
        event = contest(6, format="round_robin")
        event.finish(event.pair(tables=first_round))
        met = first_round + [teams for paired in event.play_out() for teams in seated(paired)]
        assert sorted(map(tuple, met)) == list(combinations(range(1, 7), 2))


def test_the_team_that_took_a_round_robin_s_spare_seat_keeps_it(contest):
    event = contest(6, format="round_robin")
    event.call("PATCH", "teams/1/", {"status": "withdrawn"})
    event.play()
    event.call("POST", "teams/", [generated_team(7)])
    event.play()
    event.call("PATCH", "teams/1/", {"status": "active"})
    assert sorted(team for teams in seated(event.pair()) for team in teams) == [2, 3, 4, 5, 6, 7]


def test_a_knockout_takes_no_ruling_on_order(contest):
    event = contest(4, format="knockout")
    order = {"kind": "order", "teams": [2, 1], "reason": "加赛"}
    assert "bracket decides" in refusal(event.call("POST", "rulings/", order), 409)


def test_a_swiss_that_carries_points_over_is_paired_by_them_from_its_first_round(contest):
    event = in_groups(contest, 8, 2, rounds=1)
    event.play({1: 9, 3: 2}, {5: 9, 7: 2}, {2: 6, 4: 5}, {6: 6, 8: 5})
    expect(event.call("POST", "stages/", {"format": "swiss", "teams": 4, "rounds": 1, "carry_points": True}), 201)
    assert seated(event.pair())[0] == [1, 5]


def test_a_draft_by_hand_cannot_seat_a_team_that_the_schedule_has_no_place_for(contest):
    event = contest(4, format="round_robin")
    event.play()
    event.call("POST", "teams/", [generated_team(5), generated_team(6)])
    assert "no place for team 5, 6" in refusal(event.call("POST", "rounds/", {"tables": [[1, 2], [3, 4], [5, 6]]}), 400)


@pytest.mark.parametrize(("groups", "cause"), [({"A": [1, 2], "B": [2, 3]}, "more than once"), ({"A": [9]}, "no team")])
def test_groups_that_name_a_team_twice_or_a_stranger_are_refused(contest, groups, cause):
    assert cause in refusal(contest(4).call("POST", "groups/", {"groups": groups}), 400)


def test_the_preview_of_a_stage_shows_no_tie_in_a_bracket_and_is_refused_once_finished(contest):
    event, body = contest(4, format="knockout"), {"format": "round_robin", "teams": 2}
    event.play_out()
    assert event.call("POST", "stages/?preview=true", body).json()["ties"] == []
    event.call("POST", "finish/")
    assert "finished" in refusal(event.call("POST", "stages/?preview=true", body), 409)


def test_a_team_swapped_with_a_bye_takes_its_place_in_the_bracket(contest):
    event = contest(6, format="knockout")
    event.draft()
    swap_teams(event.event, event.actor, 1, 1, 3)
    first = expect(event.call("POST", "rounds/1/publish/"), 200).json()
    assert (seated(first), sorted(first["byes"])) == ([[4, 5], [1, 6]], [2, 3])
    event.finish(first)
    assert seated(event.pair()) == [[3, 4], [1, 2]]


def test_the_final_is_known_by_its_slot_whatever_its_table(contest):
    event = contest(4, format="knockout")
    event.call("PATCH", "teams/4/", {"fixed_table": 1})
    assert seated(event.play_out()[-1]) == [[3, 4], [1, 2]]
    assert event.order() == [1, 2, 3, 4]


def test_a_later_stage_can_have_groups(contest):
    event = contest(8, rounds=1)
    event.play()
    expect(event.call("POST", "stages/", {"format": "round_robin", "teams": 6, "groups": 2}), 201)
    met = [sorted(teams) for paired in event.play_out() for teams in seated(paired)]
    assert sorted(met) == [[1, 2], [1, 7], [2, 7], [3, 4], [3, 5], [4, 5]]
    assert event.order("?stage=2&group=B") == [3, 4, 5]
    assert [row["rank_in_group"] for row in event.rows()] == [1, 1, 2, 2, 3, 3, None, None]
    assert "Group B, no. 2" in event.public("standings/").text


def test_a_draft_is_outdated_by_a_rule_of_its_format(contest):
    event = contest(4, format="knockout")
    event.draft()
    expect(event.call("PATCH", "", {"rules": {"third_place": False}, "reason": "no time"}), 200)
    assert "Pair it again" in refusal(event.call("POST", "rounds/1/publish/"), 409)


@pytest.mark.parametrize("size", [3, 4])
def test_a_double_round_robin_is_played_through_twice(contest, size):
    rounds = contest(size, format="round_robin", cycles=2).play_out()
    met = sorted(tuple(teams) for paired in rounds for teams in seated(paired))
    assert met == sorted(2 * list(combinations(range(1, size + 1), 2)))
    assert not [reason for paired in rounds for table in paired["tables"] for reason in table["reasons"]]


def test_a_drawn_knock_out_follows_each_round_s_draw_and_takes_a_corrected_winner(contest):
    event = contest(8, format="knockout", pairing="draw")
    event.play()
    order = draw_order("七", [1, 3, 5, 7])
    assert seated(event.pair(seed="七")) == [order[:2], order[2:]]
    event.put(1, {**levels({1: 2, 2: "A"}), "revision": 1, "reason": "录反"}, round=1)
    event.submit("rounds/2/corrected-winner/", {"team": 2})
    event.finish(event.get("rounds/2/"))
    event.play_out()
    assert (event.order()[0], sorted(event.order()[:4])) == (2, [2, 3, 5, 7])


def test_at_larger_tables_the_next_placed_takes_the_seat_of_one_who_leaves(contest):
    event = contest(9, "kawuxing", players=1, format="knockout")
    event.finish(
        event.pair(), lambda *teams: {"scores": dict(zip(map(str, teams), (9, -teams[0], teams[0] - 9), strict=True))}
    )
    event.call("PATCH", "teams/2/", {"status": "withdrawn"})
    assert seated(event.pair()) == [[1, 3, 6]]


@pytest.mark.parametrize(
    ("preset", "rules", "cause"),
    [
        ("njfu", {"places": 6}, "2, 4, 8, 16"),
        ("njfu", {"places": 8, "pairing": "draw"}, "(places). A drawn one (pairing)"),
        ("kawuxing", {"advance": 3}, "at most 2 can go on"),
    ],
)
def test_a_knock_out_that_makes_no_sense_is_refused(contest, preset, rules, cause):
    body = {"slug": "x", "name": "x", "preset": preset, "rules": {"format": "knockout", **rules}}
    assert cause in refusal(contest().api.post("/api/v1/events/", body), 400)


def test_a_page_play_off_is_for_four(contest):
    assert "is for 4 teams, and there would be 6" in refusal(contest(6, format="page").call("POST", "rounds/", {}), 400)


def test_a_team_that_played_on_after_a_wrong_result_is_not_due_twice(contest):
    event = contest(4, format="page")
    event.play()
    event.play()
    event.put(1, {**levels({1: 2, 2: "A"}), "revision": 1, "reason": "录反"}, round=1)
    assert seated(event.pair()) == [[1, 2]]
