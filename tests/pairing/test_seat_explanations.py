import pytest

from tests.support.contest import expect
from tests.support.cups import groups_played, reach_the_final
from tournament.pairing.queries.seat_explanations import why_seated


def why(event, round, team):
    snapshot = event.snapshot
    return " ".join(map(str, why_seated(snapshot, snapshot.round(round), team)))


def test_groups_and_then_a_knock_out_explain_every_kind_of_table(contest):
    event = groups_played(contest)
    reach_the_final(event)
    assert why(event, 1, 2).startswith("Teams are paired within their own group. In a round robin")
    assert "the turn of team 1 to sit out" in why(event, 1, 1)
    assert why(event, 4, 5).endswith("opens by seeds: team 1 is seed 1, team 5 is seed 4.")
    assert "This is the final" in why(event, 5, 2)
    assert "play on for their places" in why(event, 5, 4)


@pytest.mark.parametrize(("carry", "order"), [(False, "in order of seeding"), (True, "in order of rank")])
def test_a_later_swiss_names_the_order_that_it_opened_on(contest, carry, order):
    event = contest(6, rounds=1)
    event.play()
    expect(event.call("POST", "stages/", {"format": "swiss", "teams": 4, "carry_points": carry}), 201)
    event.pair()
    assert order in why(event, 2, 3)
    assert "team 1 was in place 1, team 3 was in place 2" in why(event, 2, 3)
