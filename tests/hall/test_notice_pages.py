import pytest

from tests.support.contest import expect


@pytest.fixture
def event(contest):
    timed = contest(4, minutes=60)
    timed.pair()
    return timed


def test_the_console_offers_the_buttons_that_fit_the_clock(event):
    assert "Start the clock" in event.visit().text
    assert "Pause the clock" in event.submit("rounds/1/clock/start/", {"minutes": "５０", "seen": 0}).text
    assert "Resume the clock" in event.submit("rounds/1/clock/pause/", {"seen": 1}).text
    assert "Results are kept" in event.visit("rounds/1/clock/reset/").text
    assert event.snapshot.clock.seconds == pytest.approx(3000, abs=100)
    assert "Pause the clock" in event.submit("rounds/1/clock/resume/", {"seen": 2}).text
    assert "Start the clock" in event.submit("rounds/1/clock/reset/", {"seen": 3}).text


def test_a_double_click_adds_time_once_and_says_so(event):
    event.submit("rounds/1/clock/start/", {"minutes": 60})
    event.submit("rounds/1/clock/extend/", {"minutes": 5, "seen": 1})
    end = event.snapshot.clock.ends_at
    assert "this press did nothing" in event.submit("rounds/1/clock/extend/", {"minutes": 5, "seen": 1}).text
    assert event.snapshot.clock.ends_at == end


@pytest.mark.parametrize("typed", ["9999", "an hour"])
def test_bad_minutes_come_back_as_typed(event, typed):
    assert f'value="{typed}"' in expect(event.submit("rounds/1/clock/start/", {"minutes": typed}), 400).text
    assert not event.snapshot.clock.started


def test_an_announcement_stays_text_and_a_refused_one_is_kept_in_the_form(event):
    assert "&lt;b&gt;Lunch" in event.submit("hall/announcements/", {"text": "<b>Lunch"}).text
    assert "&lt;b&gt;Lunch" in event.public("screen/").text
    assert "长" * 121 in expect(event.submit("hall/announcements/", {"text": "长" * 121}), 400).text
    [posted] = event.snapshot.notices.announcements
    assert "Nothing is announced" in event.submit(f"hall/announcements/{posted.id}/take-down/").text
