from contextlib import contextmanager
from types import SimpleNamespace

from tournament.startup import awake


def follow(monkeypatch, looks, noted):
    """Have the watcher see each of these answers to whether a round is being played, and then be stopped."""

    def look():
        noted.append(looks.pop(0))
        return noted[-1]

    monkeypatch.setattr(awake, "a_round_is_being_played", look)
    monkeypatch.setattr(awake, "connection", SimpleNamespace(close=lambda: None))
    awake.follow_rounds(SimpleNamespace(wait=lambda _seconds: not looks))


def test_sleep_is_held_off_during_each_round_and_allowed_after_it_and_on_stopping(monkeypatch):
    @contextmanager
    def presenting(on_fail):
        noted.append("awake")
        yield
        noted.append("may sleep")

    noted = []
    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    follow(monkeypatch, [False, True, True, False, True], noted)
    assert noted == [False, True, "awake", True, False, "may sleep", True, "awake", "may sleep"]


def test_a_computer_with_no_desktop_carries_on_and_says_nothing(monkeypatch, caplog, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    follow(monkeypatch, [True, True, False], noted := [])
    assert (noted, caplog.messages, recwarn.list) == ([True, True, False], [], [])
