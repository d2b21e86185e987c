from random import Random

import pytest

from scoring.groups import deal_into_groups, group_order


@pytest.mark.parametrize(
    "names",
    [
        ["", "A", "B"],
        ["A2", "A10", "B1"],
        ["甲组", "乙组", "丙组", "丁组"],
        ["第一组", "第二组", "第三组", "第十组", "第十一组"],
    ],
)
def test_groups_come_in_the_order_that_people_count_in(names):
    backwards = names[::-1]
    assert sorted(backwards, key=group_order) == names


def test_teams_are_dealt_round_the_groups_by_lot():
    assert deal_into_groups([5, 3, 1, 2, 4], 2) == {5: "A", 3: "B", 1: "A", 2: "B", 4: "A"}


@pytest.mark.parametrize("seed", range(5))
def test_groups_units_and_seeds_are_all_spread_evenly(seed):
    random = Random(seed)
    for _field in range(200):
        size = random.randint(2, 40)
        count, by_lot = random.randint(2, min(size, 7)), random.sample(range(1, size + 1), size)
        names = ["", *"ABCDEFGHIJKL"[: random.randint(1, 12)]]
        units = {team: random.choice(names) for team in by_lot}
        dealt, groups = deal_into_groups(by_lot, count, units), list("ABCDEFG"[:count])
        of_units = [[team for team in by_lot if units[team] == name] for name in names[1:]]
        for teams in [*of_units, *(by_lot[:seeds] for seeds in range(1, size + 1))]:
            numbers = [sum(dealt[team] == group for team in teams) for group in groups]
            assert sum(numbers) == len(teams)
            assert max(numbers) - min(numbers) <= 1
        assert [dealt[team] for team in by_lot[:count]] == groups
