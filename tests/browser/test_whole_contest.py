"""The reference contest, from the first-run link to the downloaded workbook, through the pages alone."""

import random

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD

TEAMS, ROUNDS = 64, 4
FACES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
MOST_CLICKS_TO_ROUND_ONE = 10
CLICKS_OUTSIDE_THE_PAGES = 2  # The first-run link, and the roster in the file dialog.
# Enter in a form counts too, as the browser clicks the form's button for it.
COUNT_CLICKS = "addEventListener('click', () => (sessionStorage.clicks = Number(sessionStorage.clicks || 0) + 1), true)"


@pytest.fixture
def server(unused_server):
    return unused_server


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def open_the_desk(page):
    click(page, "打开记录台")
    page.wait_for_url("**/desk/*/")
    expect(page.locator("[name=table]")).to_be_focused()  # Autofocus may come after the page has loaded.


def create_event(page, server):
    page.goto(server.private_link)
    page.fill("[name=username]", "工会")
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("比赛名称").fill("教职工掼蛋大赛")
    click(page, "创建比赛")


def set_up(page, server, tmp_path):
    create_event(page, server)
    roster = openpyxl.Workbook()
    roster.active.append(["单位", "选手1", "选手2"])
    for number in range(1, TEAMS + 1):
        roster.active.append([f"学院{number // 3}", f"甲{number:02}号", f"乙{number:02}号"])
    roster.save(tmp_path / "报名表.xlsx")
    click(page, "导入名单")
    with page.expect_file_chooser() as chooser:
        page.click("[type=file]")
    chooser.value.set_files(tmp_path / "报名表.xlsx")
    click(page, "导入这些队伍")
    page.get_by_label("种子数").fill("1230")
    click(page, "开始抽签")


def play_round(page, number, chance, points):
    click(page, f"编排第 {number} 轮")
    expect(page.locator(".matchup")).to_have_count(TEAMS // 2)
    teams = [int(box.get_attribute("value")) for box in page.locator("[name=teams]").all()]
    click(page, f"发布第 {number} 轮")
    if number == 1:
        assert int(page.evaluate("sessionStorage.clicks")) + CLICKS_OUTSIDE_THE_PAGES <= MOST_CLICKS_TO_ROUND_ONE
    open_the_desk(page)
    for table, pair in enumerate(zip(teams[::2], teams[1::2], strict=True), start=1):
        reached = [chance.randrange(len(FACES)) for _team in pair]
        for team, lead in zip(pair, (reached[0] - reached[1], reached[1] - reached[0]), strict=True):
            points[team] += 3 if lead > 3 else 0 if lead < -3 else 1
        # Typed without waiting for the answer, as a quick clerk does.
        page.keyboard.type(f"{table}\n{FACES[reached[0]].lower()} {FACES[reached[1]]}\n")
    page.get_by_role("link", name="进行下一步").click()


def test_a_volunteer_runs_the_contest_by_keyboard(server, laptop, tmp_path):
    laptop.add_init_script(COUNT_CLICKS)
    set_up(laptop, server, tmp_path)
    chance, points = random.Random(19), dict.fromkeys(range(1, TEAMS + 1), 0)
    for number in range(1, ROUNDS + 1):
        play_round(laptop, number, chance, points)
    click(laptop, "结束比赛")
    with laptop.expect_download() as download:
        click(laptop, "下载 Excel")

    assert "教职工掼蛋大赛" in download.value.suggested_filename
    download.value.save_as(tmp_path / "成绩.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "成绩.xlsx").worksheets[0].values)
    heading = next(row for row in rows if "积分" in row)
    ranked = [row for row in rows if isinstance(row[0], int)]
    assert [row[0] for row in ranked] == list(range(1, TEAMS + 1))
    assert {row[heading.index("队号")]: row[heading.index("积分")] for row in ranked} == points
