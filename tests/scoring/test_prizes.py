from scoring.prizes import Tier, award

TIERS = [Tier(name="一等奖", places=1), Tier(name="二等奖", places=2)]


def tiers_won(ranks, passed_over=()):
    return {team: prize.tier for team, prize in award(enumerate(ranks, start=1), 3, TIERS, passed_over).items()}


def test_tiers_are_filled_from_the_top():
    assert tiers_won([1, 2, 3, 4]) == {1: "一等奖", 2: "二等奖", 3: "二等奖"}


def test_teams_that_share_a_rank_share_the_better_prize_even_across_the_line():
    assert tiers_won([1, 1, 3, 3, 5]) == {1: "一等奖", 2: "一等奖", 3: "二等奖", 4: "二等奖"}


def test_a_team_that_is_passed_over_makes_way():
    assert tiers_won([1, 2, 3, 4, 5], {1}) == {2: "一等奖", 3: "二等奖", 4: "二等奖"}


def test_prizes_need_no_names_and_there_may_be_none():
    assert award([(7, 1), (8, 2)], 1, [], ()) == {7: (1, "")}
    assert award([(7, 1)], 0, [], ()) == {}
