import pytest

from scoring.messages import BadInput
from scoring.points import from_thousandths, to_thousandths


def test_every_hundredth_comes_back_as_it_went_in_and_adds_up_exactly():
    assert all(from_thousandths(to_thousandths(number / 100)) == number / 100 for number in range(-2000, 2000))
    assert from_thousandths(to_thousandths(0.1) + to_thousandths(0.2)) == 0.3
    assert str(from_thousandths(to_thousandths(3.0))) == "3"


@pytest.mark.parametrize(
    ("given", "cause"),
    [(0.005, "two decimals"), (-1.125, "two decimals"), (float("nan"), "between"), (1001, "between"), ("1", "between")],
)
def test_other_amounts_are_refused_with_the_cause(given, cause):
    with pytest.raises(BadInput, match=cause):
        to_thousandths(given)
