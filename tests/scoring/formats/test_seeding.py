from random import Random

import pytest

from scoring.formats.seeding import lines_apart, standard_lines


@pytest.mark.parametrize("each", [1, 2, 3, 4])
@pytest.mark.parametrize("groups", range(2, 14))
def test_group_mates_never_meet_at_once_and_the_top_two_are_in_opposite_halves(groups, each):
    random = Random(groups * each)
    for _ in range(20):
        came_from = tuple(str(group) for _ in range(each) for group in random.sample(range(groups), groups))
        rounds = (len(came_from) - 1).bit_length()
        lines = lines_apart(rounds, came_from)
        assert sorted(lines) == sorted(standard_lines(rounds))
        names = [came_from[seed - 1] if seed <= len(came_from) else seed for seed in lines]
        assert all(one != other for one, other in zip(names[::2], names[1::2], strict=True))
        upper = [came_from[seed - 1] for seed in lines[: len(lines) // 2] if seed <= groups * min(each, 2)]
        assert len(upper) == len(set(upper))
        assert each == 1 or len(upper) == groups


def test_seeds_from_one_group_keep_the_standard_lines():
    assert lines_apart(3, ("",) * 8) == [1, 8, 4, 5, 2, 7, 3, 6]
