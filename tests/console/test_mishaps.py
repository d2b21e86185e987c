"""What the pages offer when teams sit wrong, or the last prize is close."""

import re

from tests.support.contest import expect, seated


def test_two_teams_at_each_others_seats_are_swapped_once_and_with_a_reason(contest):
    event = contest(6)
    event.pair()
    form = {"swap": "", "swap-first": 2, "swap-second": 3, "seen": event.snapshot.current.fingerprint}
    assert event.submit("rounds/1/reseat/", form).context["swap"].errors.keys() == {"reason"}
    form["swap-reason"] = "坐错"
    refused = expect(event.submit("rounds/1/reseat/", form | {"swap-second": 9}), 400)
    assert ("Team 9 is not in round 1." in refused.text, 'value="坐错"' in refused.text) == (True, True)
    assert "The seating is saved" in event.submit("rounds/1/reseat/", form).text
    assert "has changed since" in event.submit("rounds/1/reseat/", form).text
    assert seated(event.get("rounds/1/")) == [[1, 3], [2, 4], [5, 6]]


def test_the_last_step_explains_the_last_prize_only_if_the_next_team_has_as_many_points(contest):
    close, clear = contest(4, rounds=1, prizes=1), contest(4, rounds=1, prizes=2)
    for event in (close, clear):
        event.play({1: "A", 2: 2}, {3: 9, 4: 2})
    assert "Rank 1 takes the last prize" in close.visit().text
    assert "?kind=order&amp;teams=1+3" in close.visit().text
    assert "takes the last prize" not in clear.visit().text


def test_a_page_from_before_a_round_was_added_or_played_does_not_finish_the_event(contest):
    def seen(path):
        return {"seen": re.search(r'name="seen" value="(\w+)"', event.visit(path).text)[1]}

    event = contest(4, rounds=1)
    event.play()
    console = seen("")
    event.submit("add-round/", {"round": 2})
    assert "The event is now at round 1 of 2." in event.submit("finish/", console).text
    early = seen("finish/")
    event.play()
    event.submit("finish/", early)
    assert not event.snapshot.finished
    event.submit("finish/", seen(""))
    assert event.snapshot.finished
