"""An event of two round-robin groups, and the knock-out that follows them."""

from tests.support.contest import expect

TIERS = [{"name": "一等奖", "places": 1}, {"name": "二等奖", "places": 1}]


def groups_played(contest, names=("A", "B")):
    """Teams 1 to 3 and 4 to 6, in which the lower number won."""
    event = contest(6, format="round_robin", share_sides=True, prize_tiers=TIERS, units=["甲院", "乙院"] * 3)
    expect(event.call("POST", "groups/", {"groups": {names[0]: [1, 2, 3], names[1]: [4, 5, 6]}}), 200)
    for _ in range(3):
        event.play()
    return event


def reach_the_final(event):
    """Team 1 against team 2, with 4 and 5 playing for third place."""
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 4}), 201)
    event.play()
    return event.pair()
