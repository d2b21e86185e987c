"""Groups into a knock-out, through the pages alone."""

from playwright.sync_api import expect

from tests.browser.test_whole_contest import click, open_the_desk


def set_up(page):
    page.goto("/new/")
    page.get_by_label("比赛名称").fill("分组赛")
    page.get_by_label("50 分钟").check()
    click(page, "创建比赛")
    console = page.url
    page.goto(console + "settings/rules/")
    page.check("[name=format][value=round_robin]")
    click(page, "保存")
    page.goto(console)
    click(page, "导入名单")
    roster = "单位,选手1,选手2\n" + "".join(f"学院{n},甲{n}号,乙{n}号\n" for n in range(1, 7))
    page.set_input_files("[type=file]", {"name": "名单.csv", "mimeType": "text/csv", "buffer": roster.encode()})
    click(page, "导入这些队伍")
    click(page, "纸")
    page.fill("[name=order]", "1 2 3 4 5 6")
    page.locator("form:has([name=order]) button").click()
    click(page, "分组比赛")
    page.get_by_label("分几个组").fill("2")
    click(page, "开始分组")
    click(page, "进行下一步")
    return console


def play_round(page, number):
    """The lower number wins every table."""
    click(page, f"编排第 {number} 轮")
    expect(page.locator("#draft")).to_be_visible()
    page.wait_for_load_state()
    tables = page.locator(".matchup:not(:has(.table-bye))").all()
    pairs = [[int(box.get_attribute("value")) for box in table.locator("[name=teams]").all()] for table in tables]
    click(page, f"发布第 {number} 轮")
    open_the_desk(page)
    for table, (first, second) in enumerate(pairs, start=1):
        page.keyboard.type(f"{table}\n{'k 2' if first < second else '2 k'}\n")
    page.get_by_role("link", name="进行下一步").click()
    return [sorted(pair) for pair in pairs]


def test_two_groups_lead_into_a_knock_out(laptop, phone, sign_in):
    console = set_up(sign_in(laptop))
    met = [pair for number in (1, 2, 3) for pair in play_round(laptop, number)]
    assert sorted(met) == [[1, 3], [1, 5], [2, 4], [2, 6], [3, 5], [4, 6]]

    click(laptop, "开始下一阶段")
    click(laptop, "预览晋级名单")
    expect(laptop.locator("tbody .team-number")).to_contain_text(["1", "2", "3", "4"])
    click(laptop, "开始第 2 阶段")
    assert play_round(laptop, 4) == [[1, 4], [2, 3]]
    assert play_round(laptop, 5) == [[1, 2], [3, 4]]
    click(laptop, "结束比赛")
    expect(laptop.locator("h1")).to_contain_text("结束")

    phone.goto(console.replace("/o/", "/e/") + "standings/")
    expect(phone.locator("tbody .by-bracket")).to_contain_text(["冠军", "亚军", "季军", "第四名"])
    assert phone.evaluate("[...document.querySelectorAll('.scrolls')].every(e => e.scrollWidth <= e.clientWidth)")
    click(phone, "对阵图")
    expect(phone.locator(".bracket-round").last.locator(".slot-won")).to_contain_text(["甲1号", "甲3号"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
