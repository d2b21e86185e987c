"""Who goes on to a later stage, and how they are laid out in it."""

import pytest

from scoring.pairing import draw_order
from tests.support.contest import expect, levels, refusal, seated


@pytest.fixture
def after_a_swiss(contest):
    """Ranked 1, 3, 5, 7, 2, 4, 6, 8."""
    event = contest(8, rounds=1, prizes=3)
    event.play()
    return event


def after_groups(contest, groups, decide=None):
    event = contest(sum(map(len, groups.values())), format="round_robin", tiebreaks=["level_score", "lot"])
    expect(event.call("POST", "groups/", {"groups": groups}), 200)
    event.play_out(*filter(None, [decide]))
    return event


def start(event, **stage):
    return expect(event.call("POST", "stages/", {"format": "round_robin", **stage}), 201).json()


def test_groups_are_dealt_in_a_snake_or_drawn_from_pots(after_a_swiss):
    event = after_a_swiss
    assert start(event, teams=8, groups=3)["groups"] == {"A": [1, 4, 6], "B": [3, 2, 8], "C": [5, 7]}
    expect(event.call("DELETE", "stages/2/"), 204)
    pots = zip("ABCD", draw_order("分档", [1, 3, 5, 7]), draw_order("分档", [2, 4, 6, 8]), strict=True)
    assert start(event, teams=8, groups=4, seed="分档")["groups"] == {name: teams for name, *teams in pots}


def test_sections_rank_one_after_another_and_share_the_event_s_prizes(after_a_swiss):
    start(after_a_swiss, teams=7, sections=[4, 3])
    after_a_swiss.play_out(lambda *teams: levels({max(teams): "A", min(teams): 2}))
    assert after_a_swiss.order() == [7, 5, 3, 1, 6, 4, 2, 8]
    assert [row["team"] for row in after_a_swiss.rows() if row["prize"]] == [7, 5, 3]


def test_the_best_of_the_next_placed_fill_up_or_the_best_overall_go(contest):
    def by_most_in_group_c(*teams):
        return levels({min(teams): "A" if min(teams) > 6 else 8, max(teams): 2})

    event = after_groups(contest, {"A": [1, 2, 3], "B": [4, 5, 6], "C": [7, 8, 9]}, by_most_in_group_c)
    event.call("POST", "penalties/", {"team": 4, "points": -2.5, "reason": "迟到"})
    event.call("POST", "penalties/", {"team": 8, "points": 1, "reason": "补偿"})
    preview = event.call("POST", "stages/?preview=true", {"format": "knockout", "teams": 5}).json()
    assert (preview["teams"], [tie["group"] for tie in preview["ties"]]) == ([7, 1, 4, 8, 2], [""])
    assert start(event, teams=3, take="overall")["teams"] == [7, 1, 8]


def test_the_organizer_lays_a_bracket_out_and_it_stays_so_when_a_team_leaves(contest):
    event = after_groups(contest, {"甲组": [1, 2, 3], "B": [4, 5, 6]})
    start(event, format="knockout", teams=6, bracket=["甲1", "b 3", None, "B2", "B1", None, "甲组第2", 5])
    event.call("PATCH", "teams/1/", {"status": "withdrawn"})
    first = event.pair()
    assert (seated(first), first["byes"]) == ([[2, 3]], [6, 5, 4])
    event.finish(first)
    assert seated(event.pair()) == [[5, 6], [4, 2]]


@pytest.mark.parametrize(
    ("stage", "cause"),
    [
        ({"bracket": ["A1", "B2", "B1", "A1"]}, "names “A1” twice"),
        ({"bracket": ["A1", "B2", "B1", None]}, "leaves out A2"),
        ({"bracket": ["A1", "B2", "B1", "A3"]}, "go through are A1, B1, A2, B2"),
        ({"bracket": ["A1", "B2", "B1"]}, "This one has 3"),
        ({"bracket": [1, 2, 3, 4], "format": "swiss"}, "Only a seeded bracket"),
        ({"groups": 3}, "1 to 2 groups"),
        ({"sections": [2, 3]}, "add up to 4, not 5"),
        ({"groups": 2, "sections": [2, 2]}, "only one of groups, sections"),
        ({"seed": "7"}, "needs a number of groups"),
        ({"teams": 7}, "At most 6"),
    ],
)
def test_a_stage_that_cannot_work_is_refused_with_the_cause(contest, stage, cause):
    event = after_groups(contest, {"A": [1, 2, 3], "B": [4, 5, 6]})
    assert cause in refusal(event.call("POST", "stages/", {"format": "knockout", "teams": 4, **stage}), 400)


def test_men_and_women_meet_only_if_the_organizer_says_so(contest):
    event = after_groups(contest, {"男A": [1, 2], "男B": [3, 4], "女子组": [5, 6]})
    assert "mix_groups" in refusal(event.call("POST", "stages/", {"format": "swiss", "teams": 6, "groups": 2}), 400)
    assert start(event, format="knockout", teams=6)["groups"] == {"女子组": [5, 6], "男子组": [1, 3, 2, 4]}
    expect(event.call("DELETE", "stages/2/"), 204)
    assert start(event, format="knockout", teams=6, mix_groups=True)["groups"] == {}
