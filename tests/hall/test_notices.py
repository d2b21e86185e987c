from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.contest import expect, new_organizer, refusal
from tournament.hall.services.clock import start_clock


@pytest.fixture
def wait(monkeypatch):
    """Stops the server's time, and moves it on when called."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda **span: now.__setitem__(0, now[0] + timedelta(**span))


@pytest.fixture
def event(contest, wait):
    timed = contest(4, minutes=60)
    timed.paired = timed.pair()
    return timed


def press(event, action, **more):
    return event.call("POST", f"rounds/{event.round}/clock/", {"action": action, **more})


def face(event):
    clock = event.get(f"rounds/{event.round}/clock/", client=event.stranger)
    return clock["state"], clock["seconds_left"]


def test_the_clock_runs_for_the_minutes_in_the_rules_and_stands_still_while_paused(event, wait):
    assert face(event) == ("ready", 3600)
    press(event, "start")
    wait(minutes=10)
    press(event, "pause")
    wait(minutes=30)
    assert face(event) == ("paused", 3000)
    press(event, "extend", minutes=2)
    assert face(event) == ("paused", 3120)
    press(event, "resume")
    wait(seconds=20)
    assert face(event) == ("running", 3100)
    press(event, "reset", reason="started too early")
    assert face(event) == ("ready", 3600)
    assert {f"{verb}_clock" for verb in ("start", "pause", "extend", "resume", "reset")} <= set(event.actions())
    assert "started too early" in event.visit("log/").text


def test_minutes_added_after_time_is_up_count_from_now(event, wait):
    press(event, "start")
    wait(minutes=70)
    assert face(event) == ("running", 0)
    assert "already up" in refusal(press(event, "pause"), 409)
    press(event, "extend", minutes=5)
    assert face(event) == ("running", 300)


def test_every_button_pressed_twice_acts_once(event, wait):
    for revision, action in enumerate(["start", "pause", "resume", "extend", "reset"]):
        first = expect(press(event, action, minutes=5, revision=revision), 200).json()
        wait(seconds=1)
        expect(press(event, action, minutes=5, revision=revision), 409 if action == "extend" else 200)
        now = event.get("rounds/1/clock/")
        assert (now["revision"], now["ends_at"]) == (revision + 1, first["ends_at"])


def test_a_page_from_before_a_reset_cannot_start_the_clock_again(event):
    press(event, "start")
    press(event, "reset")
    assert "just been changed" in refusal(press(event, "start", revision=0), 409)


def test_with_no_time_limit_the_clock_needs_to_be_given_minutes(contest, wait):
    event = contest(4, minutes=None)
    event.pair()
    assert face(event) == ("ready", None)
    assert "no time limit" in refusal(press(event, "start"), 400)
    press(event, "start", minutes=45)
    assert face(event) == ("running", 2700)


@pytest.mark.parametrize("minutes", [None, 0, -5, 1.5, "soon", 1440, 10**30])
def test_impossible_minutes_change_nothing(event, minutes):
    press(event, "start")
    assert expect(press(event, "extend", minutes=minutes), 400).json()["field"] == "minutes"
    assert face(event) == ("running", 3600)


@pytest.mark.parametrize("action", ["pause", "resume", "extend"])
def test_a_clock_must_be_started_first(event, action):
    assert "not been started" in refusal(press(event, action, minutes=1), 409)


def test_a_clock_belongs_to_one_round_in_play(event):
    press(event, "start")
    event.finish(event.paired)
    assert event.snapshot.clock is None
    assert "not in play" in refusal(press(event, "pause"), 409)
    event.draft()
    assert "not in play" in refusal(event.call("POST", "rounds/2/clock/", {"action": "start"}), 409)
    expect(event.call("GET", "rounds/2/clock/", client=event.stranger), 404)
    event.call("POST", "rounds/2/publish/")
    assert event.get("rounds/2/clock/")["state"] == "ready"


def test_a_round_taken_back_takes_its_clock_with_it(event):
    press(event, "start")
    event.call("DELETE", "rounds/1/")
    event.pair()
    assert face(event) == ("ready", 3600)


def test_notices_leave_the_rest_of_the_snapshot_alone_and_are_read_once(event, django_assert_num_queries):
    before = event.snapshot
    start_clock(event.event, event.actor, 1)
    after = event.snapshot
    assert after.rounds is before.rounds
    with django_assert_num_queries(2):
        assert after.clock == after.clock


def test_announcements_are_posted_once_listed_newest_first_and_taken_down(event):
    lunch = expect(event.call("POST", "announcements/", {"text": " Lunch\nat noon "}), 201).json()
    assert event.call("POST", "announcements/", {"text": "Lunch at noon"}).json() == lunch
    event.call("POST", "announcements/", {"text": "Quiet, please"})
    assert [one["text"] for one in event.get("announcements/", client=event.stranger)] == [
        "Quiet, please",
        "Lunch at noon",
    ]
    for _twice in range(2):
        expect(event.call("DELETE", f"announcements/{lunch['id']}/"), 204)
    assert [one["text"] for one in event.get("announcements/")] == ["Quiet, please"]
    assert event.actions().count("remove_announcement") == 1


def test_announcements_keep_within_what_a_screen_can_show(event):
    assert "empty" in refusal(event.call("POST", "announcements/", {"text": " "}), 400)
    assert "120" in refusal(event.call("POST", "announcements/", {"text": "长" * 121}), 400)
    for number in range(5):
        expect(event.call("POST", "announcements/", {"text": f"No. {number}"}), 201)
    assert "Take one down" in refusal(event.call("POST", "announcements/", {"text": "More"}), 409)


def test_only_the_events_own_organizers_change_its_notices(event, contest):
    posted = event.call("POST", "announcements/", {"text": "Ours"}).json()
    contest().call("DELETE", f"announcements/{posted['id']}/")
    event.stranger.force_authenticate(new_organizer())
    expect(press(event, "start"), 200)
    expect(event.call("POST", "rounds/1/clock/", {"action": "pause"}, client=event.stranger), 403)
    expect(event.call("POST", "announcements/", {"text": "Theirs"}, client=event.stranger), 403)
    expect(event.call("DELETE", f"announcements/{posted['id']}/", client=event.stranger), 403)
    assert event.get("announcements/") == [posted]
