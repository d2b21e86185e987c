from itertools import combinations

from tests.support.contest import expect, levels
from tests.support.cups import groups_played, reach_the_final
from tournament.standings.queries.rank_explanations import neighbour_of, why_ranked
from tournament.standings.queries.standings import standings_of


def why(event, team, other, **view):
    snapshot = event.snapshot
    return str(why_ranked(snapshot, standings_of(snapshot, **view), team, other))


def correct(event, round, reached):
    table = event.snapshot.round(round).table_of[min(reached)]
    expect(event.put(table.number, {**levels(reached), "revision": 1, "reason": "申诉"}, round=round), 200)


def test_across_groups_the_rank_in_the_group_comes_first_and_then_the_figures(contest):
    event = groups_played(contest)
    assert why(event, 2, 4).endswith("the rank within the group comes first: 1 against 2.")
    assert why(event, 1, 4).startswith("Both have rank 1 in their own groups")
    assert why(event, 1, 4).endswith("“Lot” decides, the lower first: 1 against 4.")
    assert why(event, 5, 4, group="B").endswith("it has more points, 6 against 3.")
    assert neighbour_of(standings_of(event.snapshot), 2) == 1


def test_a_later_stage_is_explained_by_qualifying_seeds_and_the_bracket(contest):
    event = groups_played(contest)
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 4}), 201)
    assert why(event, 3, 5).endswith("it went through to stage 2, and team 3 went out in stage 1.")
    assert why(event, 2, 4).endswith("this stage has not been played yet, and it is the higher seed.")
    event.play()
    assert why(event, 4, 5).endswith("the higher seed comes first: 2 against 4.")
    assert why(event, 1, 5).endswith("it won their knock-out table in round 4.")
    assert "it got further in the knock-out" in why(event, 1, 4)


def test_a_fixed_ranking_is_not_explained_by_figures_corrected_since(contest):
    event = groups_played(contest)
    reach_the_final(event)
    assert "1 against 2" in why(event, 1, 5, stage=1)
    correct(event, 1, {5: 2, 6: "A"})
    assert "as fixed when stage 1 ended" in why(event, 5, 6, stage=1)
    assert "as fixed when stage 1 ended" in why(event, 1, 5, stage=1)
    assert "it has more points" in why(event, 1, 2, stage=1)


def test_every_two_teams_get_a_cause_in_every_view_of_an_eventful_cup(contest):
    event = groups_played(contest)
    reach_the_final(event)
    correct(event, 1, {2: 2, 3: "A"})
    for team in (1, 6):
        event.call("PATCH", f"teams/{team}/", {"status": "disqualified"})
    snapshot = event.snapshot
    for after in range(6):
        for view in {}, {"stage": 1}, {"stage": 2}, {"group": "A"}:
            standings = standings_of(snapshot, after, **view)
            for ahead, behind in combinations(standings.rows, 2):
                answer = str(why_ranked(snapshot, standings, behind.team, ahead.team))
                assert "records desk" not in answer
                assert f"Team {ahead.team} " in answer or ahead.rank == behind.rank
    assert "team 1 was disqualified" in why(event, 1, 3)


def test_head_to_head_is_said_not_to_count_until_all_the_tied_teams_have_met(contest):
    event = contest(6, tiebreaks=["head_to_head", "lot"])
    event.play({1: 5, 2: 5}, {3: 5, 4: 5}, {5: 9, 6: 2})
    assert "“Head to head” (not counted, as not all the tied teams have met)" in why(event, 1, 2)
    correct(event, 1, {3: 9, 4: 2})
    assert "“Head to head” (1)" in why(event, 1, 2)


def test_equal_teams_that_a_ruling_on_others_splits_are_told_of_it(contest):
    event = contest(8, tiebreaks=["wins"])
    event.play()
    penalties = [event.call("POST", "penalties/", {"team": team, "points": -1, "reason": "超时"}) for team in (1, 7)]
    event.call("POST", "rulings/", {"kind": "order", "teams": [5, 3], "reason": "加赛"})
    for penalty in penalties:
        event.call("DELETE", f"penalties/{penalty.json()['id']}/")
    assert why(event, 1, 7).endswith("the chief referee ruled on the order of teams 5, 3.")
