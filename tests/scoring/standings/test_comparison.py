from hypothesis import given
from hypothesis import strategies as st

from scoring.games.guandan import GUANDAN
from scoring.standings import Played, Record, Row, rank
from scoring.standings.comparison import compare
from scoring.verdicts import Earned, Outcome

BY_KEY = {tiebreak.key: tiebreak for tiebreak in GUANDAN.tiebreaks}
TIEBREAKS = [BY_KEY[key] for key in ("progressive_from2", "level_score", "lot")]


def why(ahead, behind):
    """Takes points in thousandths and the values of the tie-breaks, for team 7 in rank 1 and team 9 in rank 2."""
    rows = Row(1, 7, ahead[0], ahead[1:]), Row(2, 9, behind[0], behind[1:])
    return str(compare(*rows, TIEBREAKS))


def test_points_come_first_and_are_given_as_plain_points():
    assert why((6500, 0, 0, 2), (6000, 10_000, 50, 1)) == (
        "Team 7 (rank 1) is ahead of team 9 (rank 2): it has more points, 6.5 against 6."
    )


def test_the_first_tie_break_that_differs_decides_and_those_before_it_are_listed():
    assert why((6000, 3000, 46, 2), (6000, 3000, 42, 1)).endswith(
        "they are level on points (6), “Progressive from round 2” (3), so “Level score” decides: 46 against 42."
    )


def test_a_tie_break_counted_in_points_is_shown_in_points():
    assert why((6000, 3500, 0, 2), (6000, 3000, 0, 1)).endswith("decides: 3.5 against 3.")


def test_the_lower_lot_wins_and_no_lot_loses():
    assert why((0, 0, 0, 3), (0, 0, 0, 8)).endswith("so “Lot” decides, the lower first: 3 against 8.")
    assert why((0, 0, 0, 3), (0, 0, 0, None)).endswith("3 against –.")


def test_teams_equal_on_everything_share_a_rank():
    assert str(compare(Row(2, 9, 3000, ()), Row(2, 7, 3000, ()), [])) == (
        "Teams 9 and 7 share rank 2: they are level on points (3)."
    )


def test_no_figure_is_blamed_for_an_order_that_goes_against_it():
    assert "not decided by points or tie-breaks" in why((6000, 3000, 40, 1), (6000, 3000, 50, 2))
    assert "not decided by points or tie-breaks" in why((0, 3000, 50, 1), (6000, 3000, 40, 2))


a_round = st.builds(
    lambda points, score: Played(Earned(Outcome.DRAW, points, figures={"level_score": score})),
    st.sampled_from([0, 1000]),
    st.integers(12, 13),
)
a_team = st.lists(a_round, min_size=2, max_size=2)


@given(st.lists(a_team, min_size=2, max_size=5), st.permutations(TIEBREAKS), st.integers(0, 3))
def test_any_two_ranks_have_a_cause_that_reads_the_same_from_both_sides(teams, order, count):
    records = [Record(number, number, team) for number, team in enumerate(teams, start=1)]
    tiebreaks = order[:count]
    first, *others = rank(records, tiebreaks)
    for other in others:
        sentence = str(compare(first, other, tiebreaks))
        assert "not decided" not in sentence
        if other.rank > first.rank:
            assert sentence.startswith(f"Team {first.team} (rank 1) is ahead")
            assert sentence == str(compare(other, first, tiebreaks))
