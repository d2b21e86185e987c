"""A team event with line-ups from the leaders' phones."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_referees import SOON, open_table, press, status, tap_levels
from tests.browser.test_whole_contest import click
from tests.support.contest import generated_team, levels

PATH = "events/units/"


def test_leaders_send_line_ups_and_the_desk_settles_a_level_final(server, open_page, laptop, sign_in):
    api, rules = server.organizer, {"boards": 2, "reserves": 1, "format": "knockout"}
    api.post("events/", {"slug": "units", "name": "团体赛", "preset": "jiangsu", "rules": rules})
    api.post(
        PATH + "teams/", [generated_team(1, 5, name="林学院"), generated_team(2, 4, name="Faculty of Engineering")]
    )
    api.post(PATH + "draw/", {"order": [1, 2]})
    api.post(PATH + "rounds/")
    api.post(PATH + "rounds/1/publish/")
    teams = "Team.objects.filter(event__slug='units').order_by('number')"
    tokens = server.manage("shell", "--command", f"print(*{teams}.values_list('token', flat=True))").split()[-2:]
    phone, follower = open_page(PHONE), open_page(PHONE)

    for token, first_seat, hidden in (tokens[0], "选手001戊", True), (tokens[1], "选手002丙", False):
        phone.goto(f"/k/t/{token}/")
        click(phone, "出场名单")
        phone.locator("select").first.select_option(label=first_seat)
        click(phone, "提交出场名单")
        expect(phone.get_by_text("对手提交或比赛开始后才会公开" if hidden else "现已公开")).to_be_visible()
        follower.goto("/e/units/teams/2/")
        expect(follower.locator("#seat").get_by_text("选手001戊 / 选手001乙")).to_have_count(0 if hidden else 1)

    phone.goto(urlsplit(api.post(PATH + "referees/", {"name": "裁判"})["url"]).path)
    open_table(phone, 1)
    tap_levels(phone, "K", "5")
    press(phone, "确认成绩")
    expect(status(phone, "saved")).to_be_visible()
    expect(follower.locator("#match-score")).to_have_text("0 : 1", **SOON)
    api.put(PATH + "rounds/1/tables/2/result/", {"revision": 0, **levels({1: 2, 2: 9})})

    sign_in(laptop).goto("/o/units/")
    click(laptop, "请先指定胜方")
    laptop.click("[name=winner][value='2']")
    expect(laptop.get_by_text("加赛胜")).to_be_visible()
    assert [row["team"] for row in api.get(PATH + "standings/")["rows"]] == [2, 1]
