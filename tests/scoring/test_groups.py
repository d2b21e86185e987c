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
