import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_public import LONGEST_WAIT_MS, Hall


@pytest.fixture
def hall(server):
    """Team 17 has 张三 in it."""
    event = Hall(server.organizer, 64)
    server.organizer.patch(event.api + "teams/17/", {"players": [{"name": "张三"}, {"name": "李四"}]})
    return event


def table_of(team, tables):
    return next(str(table["number"]) for table in tables if team in table["teams"])


def find(page, letters):
    page.fill("[name=q]", letters)
    page.press("[name=q]", "Enter")
    page.locator(".finder .choices a").click()
    page.wait_for_url("**/teams/*/")


def test_a_player_finds_their_name_once_and_is_then_shown_each_new_table(hall, phone):
    phone.goto(hall.url)
    find(phone, "zs")
    expect(phone.get_by_text("这部手机已记住你")).to_be_visible()

    tables = hall.publish()
    expect(phone.locator(".seat-table strong")).to_have_text(table_of(17, tables), timeout=4 * LONGEST_WAIT_MS)
    expect(phone.locator(".seat-table")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".my-table")).to_have_attribute("aria-current", "page")

    assert len({tab.bounding_box()["y"] for tab in phone.locator(".tabs a").all()}) == 1

    phone.get_by_role("link", name="对阵", exact=True).click()
    expect(phone.locator("[data-mine]")).to_contain_text("张三")
    find(phone, "选手005")
    expect(phone.get_by_text("这部手机已记住你")).to_be_hidden()

    hall.record(tables)
    tables = hall.publish()
    phone.goto(hall.url + "?from=singlemessage")
    expect(phone.locator(".seat-table strong")).to_have_text(table_of(17, tables))
    expect(phone.locator("h1")).to_contain_text("张三")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    phone.get_by_role("link", name="不是我").click()
    phone.wait_for_url(f"**{hall.url}")
    phone.goto(hall.url)
    expect(phone.locator("html")).to_have_attribute("data-me", "nobody")
    expect(phone.locator(".my-table")).to_be_hidden()


def test_a_phone_forgets_a_team_that_is_gone(server, phone):
    server.organizer.post("events/", {"slug": "gone", "name": "报名中", "preset": "njfu"})
    server.organizer.post("events/gone/teams/", [{"players": [{"name": "张三"}, {"name": "李四"}]}])
    phone.goto("/e/gone/teams/1/")
    phone.get_by_role("button", name="这是我").press("Enter")
    expect(phone.locator(".disclaim")).to_be_focused()
    expect(phone.locator("html")).to_have_attribute("data-me", "here")
    server.organizer.delete("events/gone/teams/1/")
    phone.goto("/e/gone/")
    expect(phone.locator("html")).to_have_attribute("data-me", "nobody")
    expect(phone.locator("h1")).to_contain_text("参赛名单")


def test_a_whole_first_visit_transfers_under_100_kb(hall, phone):
    for _round in range(3):
        hall.record(hall.publish())
    hall.publish()
    transferred, network = [], phone.context.new_cdp_session(phone)
    network.on("Network.loadingFinished", lambda loaded: transferred.append(loaded["encodedDataLength"]))
    network.send("Network.enable")
    phone.goto(hall.url)
    find(phone, "zhangsan")
    expect(phone.locator(".rank-chart circle")).to_have_count(3)
    assert 20_000 < sum(transferred) < 100_000


def test_the_page_answers_both_questions_without_javascript(hall, open_page):
    hall.record(hall.publish())
    hall.publish()
    page = open_page({**PHONE, "java_script_enabled": False})
    page.goto(hall.url)
    find(page, "张三")
    page.get_by_text("为什么是这个对手").click()
    expect(page.locator(".why-seated p")).to_be_visible()
    expect(page.locator(".headline-figures")).to_be_visible()
    expect(page.locator(".claim")).to_be_hidden()
    page.fill("[name=versus]", "64")
    page.press("[name=versus]", "Enter")
    expect(page.locator(".answer")).to_contain_text("积分更高，3 分对 0 分")
