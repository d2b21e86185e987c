from html import unescape

from tests.support.contest import expect, levels, lower_number_wins, refusal


def words(response):
    return " ".join(unescape(expect(response, 200).content.decode()).split())


def by_level_score(contest):
    event = contest(4, "jiangsu", rank_by="level_score", tiebreaks=["points", "lot"])
    event.play({1: 3, 2: 2}, {3: 5, 4: 2})
    event.play({1: 3, 3: 2}, {2: 3, 4: 2})
    return event


def order(event, teams):
    return event.call("POST", "rulings/", {"kind": "order", "teams": teams, "reason": "加赛"})


def test_points_can_part_teams_that_are_level_on_something_else(contest):
    event = by_level_score(contest)
    assert [(row["team"], row["points"], row["tiebreaks"]) for row in event.rows()[:2]] == [
        (1, 4, {"level_score": 28, "points": 4, "lot": 1}),
        (3, 2, {"level_score": 28, "points": 2, "lot": 3}),
    ]
    assert "level on “Level score” (28), so “Points” decides: 4 against 2" in words(event.public("teams/3/"))
    assert "“Level score” ranks first: 28 against 26" in words(event.public("teams/2/"))
    for page in ("standings/", "rules/"):
        assert "Ranking is by “Level score”." in words(event.public(page))


def test_an_order_needs_teams_level_on_what_ranks_first_and_lapses_when_they_are_not(contest):
    event = by_level_score(contest)
    assert "level on “Level score”" in refusal(order(event, [2, 3]), 400)
    expect(order(event, [3, 1]), 201)
    event.play({1: 5, 4: 2}, {3: 5, 2: 2})
    assert event.order()[:2] == [3, 1]
    event.play({1: 6, 4: 2}, {3: 5, 2: 2})
    event.play({1: 5, 4: 2}, {3: 6, 2: 2})
    assert event.order()[:2] == [1, 3]


def test_unequal_groups_are_compared_by_the_average_of_what_ranks_first(contest):
    event = contest(5, "jiangsu", format="round_robin", rank_by="level_difference", tiebreaks=["best_tables", "lot"])
    expect(event.call("POST", "groups/", {"groups": {"A": [1, 2, 3], "B": [4, 5]}}), 200)
    event.play_out(lambda a, b: levels({min(a, b): 6 if a > 3 else 5, max(a, b): 2}))
    assert event.order()[:2] == [4, 1]
    assert "“Level difference” ranks first: 8 against 6" in words(event.public("teams/1/?versus=4"))


def test_a_stage_ranks_and_scores_by_its_own_rules(contest):
    event = contest(4, "jiangsu", rounds=1)
    event.play()
    own = {"rounds": 1, "rank_by": "wins", "margin_points": [[2.5, 0.25]], "target": "10"}
    expect(event.call("POST", "stages/", {"format": "swiss", "teams": 2, "rules": own}), 201)
    event.finish(event.pair(), lambda a, b: levels({a: "10+", b: 2}))
    assert [(row["points"], row["stage"]) for row in event.rows()] == [(2.5, 2), (0.25, 2), (0, 1), (0, 1)]
    assert all(f"Ranking is by {one}." in words(event.public("standings/")) for one in ("“Wins”", "points"))


def test_the_second_best_table_parts_teams_whose_best_is_equal(contest):
    event = contest(4, "hundred")
    for first, second in [(9, 9), (4, 5), (4, 3)]:
        event.play({3: first, 4: 2}, {1: second, 2: 2}) if first == 9 else event.play(
            {1: first, 2: 2}, {3: second, 4: 2}
        )
    assert (event.order()[:2], event.column("best_tables")[3]) == ([3, 1], 80)
    assert "decides: 80 / 64 / 56 against 80 / 60 / 60" in words(event.public("teams/1/"))


def test_head_to_head_of_two_is_not_counted_where_a_third_team_is_level(contest):
    event = contest(3, "jiangsu", format="round_robin", tiebreaks=["level_score", "head_to_head_of_two", "lot"])
    won = {(1, 2): {1: 2, 2: 5}, (2, 3): {2: 2, 3: 7}, (1, 3): {1: 3, 3: 2}}
    event.play_out(lambda *teams: levels(won[tuple(sorted(teams))]))
    assert (event.order(), event.column("head_to_head_of_two")[2]) == ([3, 1, 2], 0)
    assert "more than two teams are level" in words(event.public("teams/2/"))
    expect(event.call("POST", "penalties/", {"team": 3, "points": -1, "reason": "超时"}), 201)
    assert (event.order(), event.column("head_to_head_of_two")[2]) == ([2, 1, 3], 2)


def test_pages_ask_for_the_decider_and_report_it_in_the_rules_own_words(contest):
    event = contest(2, "hundred", equal_levels="first_there")
    event.pair()
    assert "Who got there first?" in words(event.visit("hall/print/slips/"))
    assert "Who got there first?" in words(event.visit("rounds/1/tables/1/"))
    assert "Who got there first?" in refusal(event.put(1, levels({1: 8, 2: 8})), 400)
    expect(event.put(1, {**levels({1: 8, 2: 8}), "decider": 2}), 200)
    assert "There first" in words(event.public())
    assert "there first" in words(event.visit("log/"))


def test_dropping_the_ladder_is_refused_once_levels_are_in_and_otherwise_turns_slips_into_scores(contest):
    event = contest(2, "jiangsu")
    event.pair()
    change = {"rules": {"ladder": False}, "reason": "改规程"}
    hands = {"hands": [{"winner": 1, "partner": 2}]}
    expect(event.put(1, lower_number_wins(1, 2)), 200)
    assert "round 1 table 1" in refusal(event.call("PATCH", "", change), 409)
    expect(event.put(1, {**hands, "revision": 1, "reason": "补录"}), 200)
    expect(event.call("PATCH", "", change), 200)
    assert [side["score"] for side in event.get("rounds/1/")["tables"][0]["result"]["sides"]] == [3, 0]
    assert event.column("score_difference") == {1: 3, 2: -3}


def test_a_head_start_cannot_lie_past_the_target(contest):
    event = contest(2, "jiangsu", target="10")
    event.pair()
    ruling = {"kind": "head_start", "teams": [1], "values": {"mark": "J"}, "reason": "迟到"}
    assert "played to 10" in refusal(event.call("POST", "rulings/", ruling), 400)
