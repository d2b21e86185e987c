"""A second tap at the same spot, once the page has answered the first. The clock is held, so the gap is exact."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_referees import Hall, at_next_poll, open_table, phones_of_table_1, press, status, tap_levels
from tests.support.contest import generated_team, levels

GAPS_MS = (120, 280, 450)


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(control, gaps, answered=None, *, mouse=False):
    """Tap the control, then its spot again at each of the `gaps` after the first tap."""
    page, spot = control.page, centre(control)
    tap = page.mouse.click if mouse else page.touchscreen.tap
    expect(page.locator(".tap-shield")).to_have_count(0)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    tap(*spot)
    if answered:
        expect(answered).to_be_visible()
    for earlier, gap in zip((0, *gaps), gaps, strict=False):
        page.clock.run_for(gap - earlier)
        tap(*spot)
    page.clock.resume()


def test_a_level_and_a_hand_count_once(server, phone):
    hall = Hall(server, "twice")
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.clock.install()
    phone.goto(hall.link)
    open_table(phone, 1)
    tap_levels(phone, "9")
    tap_twice(phone.locator(".level-keys [data-mark='5']").last, GAPS_MS, phone.locator(".confirm"))
    tap_twice(phone.locator("[data-part=send]"), GAPS_MS, status(phone, "saved"))
    assert hall.sheet(1) == levels({1: 9, 2: 5})

    open_table(phone, 2)
    press(phone, "逐副记录")
    for next_hand in (2, 3):
        tap_twice(phone.locator("[data-partner='4']").first, GAPS_MS)
        expect(phone.locator("[data-part=next]")).to_contain_text(f"第 {next_hand} 副")


def test_neither_objecting_nor_sending_confirms_the_other_teams_result(server, open_page):
    hall = Hall(server, "objecting")
    winner, loser = phones_of_table_1(server, hall, open_page)
    winner.get_by_text("上报本台成绩").first.tap()
    tap_levels(winner, "A", "3")
    press(winner, "提交，请对方确认")
    expect(status(winner, "waiting")).to_be_visible()
    concede = at_next_poll(loser).locator("[data-part=concede]")
    tap_twice(loser.locator("[data-part=object]"), GAPS_MS, concede)
    loser.get_by_text("上报本台成绩").first.tap()
    tap_levels(loser, "3", "A")
    tap_twice(loser.locator("[data-part=send]"), GAPS_MS, concede)
    assert [report["fate"] for report in hall.api.get(hall.path + "reports/")] == ["disputed"] * 2
    assert hall.sheet(1) is None


def test_a_double_click_checks_in_one_team_and_does_not_reach_the_next_page(server, laptop, sign_in):
    api = server.organizer
    api.post("events/", {"slug": "clicks", "name": "比赛", "preset": "njfu"})
    api.post("events/clicks/teams/", [generated_team(number) for number in range(1, 5)])
    laptop.clock.install()
    sign_in(laptop).goto("/o/clicks/teams/check-in/")
    tap_twice(laptop.locator("[name=arrive]").first, GAPS_MS, laptop.get_by_text("1 / 4"), mouse=True)
    laptop.keyboard.type("4\n")
    expect(laptop.locator("#answer")).to_contain_text("4 号队")
    expect(laptop.locator(".check-in-count")).to_have_text("2 / 4")

    # Each click on this button reverses the one before, on a page that is loaded afresh.
    allow = laptop.locator("[name=allow]")
    stop = laptop.locator("[action$='/phones/'] button:not([name])")
    tap_twice(allow, GAPS_MS, stop, mouse=True)
    laptop.reload()
    expect(stop).to_be_visible()


@pytest.mark.parametrize(("path", "key"), [("kawuxing/", "[data-tile='5s']"), ("guandan/compare/", "[data-piece=SJ]")])
def test_a_key_that_is_meant_to_repeat_takes_every_tap(phone, path, key):
    phone.clock.install()
    phone.goto(f"/desk/{path}")
    tap_twice(phone.locator(key), GAPS_MS[:1])
    expect(phone.locator(".tile-rack .tile, .tray [data-code]")).to_have_count(2)
