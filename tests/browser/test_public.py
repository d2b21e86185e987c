"""The page's clock is the test's, so a poll happens when the test says so."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.contest import generated_team, lower_number_wins

LONGEST_WAIT_MS = 6300
_serial = itertools.count(1)


class Hall:
    def __init__(self, organizer, size=24):
        self.organizer, self.slug = organizer, f"hall{next(_serial)}"
        self.api, self.url = f"events/{self.slug}/", f"/e/{self.slug}/"
        organizer.post("events/", {"slug": self.slug, "name": "教职工掼蛋比赛", "preset": "njfu"})
        organizer.post(self.api + "teams/", [generated_team(number) for number in range(1, size + 1)])
        organizer.post(self.api + "draw/", {"order": list(range(1, size + 1))})

    def publish(self):
        self.round = self.organizer.post(self.api + "rounds/")["number"]
        return self.organizer.post(f"{self.api}rounds/{self.round}/publish/")["tables"]

    def record(self, tables):
        results = [{"table": table["number"], "revision": 0, **lower_number_wins(*table["teams"])} for table in tables]
        self.organizer.put(f"{self.api}rounds/{self.round}/results/", results)


@pytest.fixture
def hall(server):
    return Hall(server.organizer)


@pytest.fixture
def phone(open_page):
    page = open_page(PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    return page


def poll(page):
    with page.expect_response(page.url) as answer:
        page.clock.run_for(LONGEST_WAIT_MS)
    return answer.value.status


def test_an_unchanged_page_is_not_sent_again(hall, phone):
    phone.goto(hall.url)
    assert poll(phone) == 304


def test_a_teams_page_shows_the_next_round_and_keeps_an_open_explanation(hall, phone):
    hall.record(hall.publish())
    phone.goto(hall.url + "teams/24/")
    phone.locator(".tiebreak summary").first.click()
    [table] = [table["number"] for table in hall.publish() if 24 in table["teams"]]
    assert poll(phone) == 200
    expect(phone.locator(".team-rounds section")).to_have_count(2)
    expect(phone.locator(".seat-table strong")).to_have_text(str(table))
    expect(phone.locator(".tiebreak p").first).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_typing_goes_on_while_the_entry_list_becomes_the_first_round(hall, phone):
    phone.goto(hall.url)
    phone.locator("[name=q]").press_sequentially("2")
    hall.publish()
    poll(phone)
    expect(phone.locator(".matchup")).to_have_count(12)
    phone.keyboard.type("3\n")
    phone.wait_for_url("**/?q=23")
    expect(phone.locator(".matchup")).to_have_count(1)


def test_new_standings_leave_the_reader_where_they_had_scrolled_to(hall, phone):
    tables = hall.publish()
    hall.record(tables[:1])
    phone.goto(hall.url + "standings/")
    phone.evaluate("scrollTo({top: 600, behavior: 'instant'})")
    on_screen = phone.locator(".standings").bounding_box()
    hall.record(tables[1:-1])
    poll(phone)
    expect(phone.locator("td.points", has_text="3")).to_have_count(11)
    assert on_screen["y"] < 0
    assert phone.locator(".standings").bounding_box() == pytest.approx(on_screen, abs=1)


def test_a_hidden_page_asks_nothing_and_catches_up_when_shown(hall, phone):
    phone.goto(hall.url)
    phone.evaluate("""() => {
        const realFetch = fetch;
        Object.assign(window, { asked: 0, away: true, fetch: (...wish) => (asked++, realFetch(...wish)) });
        Object.defineProperty(document, "hidden", { get: () => away });
    }""")
    hall.publish()
    phone.clock.run_for(10 * LONGEST_WAIT_MS)
    assert phone.evaluate("asked") == 0
    phone.evaluate("away = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".matchup")).to_have_count(12)


def test_the_page_says_when_the_server_is_out_of_reach_and_recovers(server, hall, phone):
    phone.goto(hall.url)
    server.kill()
    try:
        phone.clock.run_for(LONGEST_WAIT_MS)
        expect(phone.get_by_role("alert")).to_contain_text("连不上服务器")
        expect(phone.locator(".entries li")).to_have_count(24)
    finally:
        server.start()
    hall.publish()
    poll(phone)
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_a_player_finds_their_table_without_javascript(hall, open_page):
    [table] = [table["number"] for table in hall.publish() if 17 in table["teams"]]
    page = open_page({**PHONE, "java_script_enabled": False})
    page.goto(hall.url)
    page.fill("[name=q]", "选手017")
    page.press("[name=q]", "Enter")
    page.wait_for_url("**/?q=*")
    page.locator(".finder").get_by_text("选手017甲").click()
    expect(page.locator(".seat-table strong")).to_have_text(str(table))
