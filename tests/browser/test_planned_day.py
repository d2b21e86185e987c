"""A Swiss, groups and a crossed bracket for eight places: planned, rehearsed and played through the pages."""

from playwright.sync_api import expect

from tests.browser.test_formats import play_round
from tests.browser.test_whole_contest import click

CROSSED = "A1 B4 B2 A3 B1 A4 A2 B3"


def enter_ten_teams(page):
    page.goto("/new/")
    page.get_by_label("比赛名称").fill("公开赛")
    page.get_by_label("50 分钟").check()
    click(page, "创建比赛")
    console = page.url
    page.goto(console + "settings/rules/")
    page.fill("[name=rounds]", "1")
    click(page, "保存")
    page.goto(console)
    click(page, "导入名单")
    roster = "单位,选手1,选手2\n" + "".join(f"学院{n},甲{n}号,乙{n}号\n" for n in range(1, 11))
    page.set_input_files("[type=file]", {"name": "名单.csv", "mimeType": "text/csv", "buffer": roster.encode()})
    click(page, "导入这些队伍")
    click(page, "纸")
    page.fill("[name=order]", "1 10 2 9 3 8 4 7 5 6")
    page.locator("form:has([name=order]) button").click()
    return console


def add_stage(page, format, **fields):
    page.locator(".flow-end a").click()
    page.check(f"[name=format][value={format}]")
    expect(page.locator("[name=final_best_of]")).to_be_visible(visible=format == "knockout")
    expect(page.get_by_role("button", name="保存")).to_be_in_viewport(ratio=1)
    if "bracket" in fields:
        page.locator("#layout summary").click()
    for name, value in {"teams": "8", **fields}.items():
        page.fill(f"[name={name}]", value)
    click(page, "保存")


def start_stage(page, number):
    click(page, f"开始第 {number} 阶段")
    expect(page.locator("tbody .team-number")).to_have_count(8)
    click(page, f"开始第 {number} 阶段")


def test_a_day_is_planned_rehearsed_and_played(laptop, phone, sign_in):
    console = enter_ten_teams(sign_in(laptop))
    public = console.replace("/o/", "/e/")
    laptop.goto(console + "settings/plan/")
    add_stage(laptop, "round_robin", groups="2")
    add_stage(laptop, "knockout", bracket=CROSSED, places="8")
    expect(laptop.locator("h1")).to_contain_text("10 → 8 → 8")

    laptop.locator("form[action$='rehearse/'] button").click()
    expect(laptop.locator("#rehearsal")).to_be_visible()
    laptop.goto(laptop.url + "standings/charts/")
    expect(laptop.locator(".slot-won")).to_have_count(12)
    laptop.locator("#rehearsal button").click()
    expect(laptop.locator(".flow")).to_be_visible()

    laptop.goto(console)
    play_round(laptop, 1)
    phone.goto(public + "standings/")
    expect(phone.locator(".standings tbody tr").nth(8)).to_have_text("晋级线")
    start_stage(laptop, 2)
    for number in 2, 3, 4:
        play_round(laptop, number)
    phone.reload()
    click(phone, "下一阶段对阵图")
    expect(phone.locator(".bracket-box").first.locator(".slot")).to_have_text(["A 组第 1", "B 组第 4"])

    start_stage(laptop, 3)
    quarter_finals = play_round(laptop, 5)
    phone.goto(f"{public}teams/{quarter_finals[0][1]}/")
    expect(phone.locator("#prospects dd").first).to_contain_text(f"5–8 名排位赛，对手：甲{quarter_finals[1][1]}号")
    play_round(laptop, 6)
    finals = play_round(laptop, 7)
    click(laptop, "结束比赛")
    expect(laptop.locator("h1")).to_contain_text("结束")

    phone.goto(public + "standings/")
    ranked = [f"队号 {team}" for pair in finals for team in pair]
    expect(phone.locator("tbody .by-bracket .team-number")).to_have_text(ranked)
    click(phone, "对阵图")
    expect(phone.locator(".slot-won")).to_have_count(12)
    assert phone.evaluate("[...document.querySelectorAll('.scrolls')].every(e => e.scrollWidth <= e.clientWidth)")
