from playwright.sync_api import expect

from tests.browser.test_referees import SOON, Hall, at_next_poll, open_table, press, status, tap_hands, tap_levels
from tests.support.contest import levels, lower_number_wins


def test_a_series_is_entered_game_by_game_on_a_phone_offline_and_at_the_desk(server, phone, laptop, sign_in):
    hall = Hall(server, "series", best_of=3)
    phone.clock.install()
    phone.goto(hall.link)
    open_table(phone, 1)
    phone.context.set_offline(True)
    tap_levels(phone, "A+", "9")
    expect(phone.locator(".confirm")).to_contain_text("1:0")
    press(phone, "确认成绩")
    phone.clock.fast_forward(700)
    open_table(phone, 1)
    expect(phone.locator(".series-games [aria-pressed=true]")).to_have_text("第 2 局")
    press(phone, "逐副记录")
    phone.clock.fast_forward(700)
    tap_hands(phone, (1, 2), (1, 2))
    press(phone, "到此结束")
    phone.clock.fast_forward(700)
    expect(phone.locator(".confirm")).to_contain_text("1:1")
    press(phone, "确认成绩")
    phone.context.set_offline(False)
    phone.clock.fast_forward(30_000)
    expect(at_next_poll(phone).locator(".status[data-status=unsent]")).to_have_count(0, **SOON)

    sign_in(laptop).goto(f"/o/{hall.slug}/desk/1/")
    expect(laptop.locator("[name=table]")).to_be_focused()
    laptop.keyboard.type("1\n3\nA\n2\n")
    expect(laptop.locator("#answer")).to_contain_text("已保存")
    second = {"hands": [{"winner": 2, "partner": 2}] * 2}
    assert hall.sheet(1) == {"games": [levels({1: "A+", 2: 9}), second, levels({1: "A", 2: 2})]}
    assert [side["outcome"] for side in hall.table(1)["result"]["sides"]] == ["win", "loss"]


def test_a_game_corrected_on_a_phone_leaves_a_ruling_on_the_series_standing(server, phone):
    hall, won = Hall(server, "ruled-series", best_of=3), levels({1: "A", 2: 2})
    ruled = {"games": [won], "offender": 1}
    hall.api.put(hall.path + "rounds/1/tables/1/result/", {**ruled, "revision": 0, "reason": "冒名顶替"})
    phone.clock.install()
    phone.goto(hall.link)
    phone.get_by_text("已录入的台").tap()
    open_table(phone, 1)
    phone.clock.fast_forward(700)
    phone.locator(".series-games button").first.tap()
    phone.clock.fast_forward(700)
    tap_levels(phone, "K", "2")
    expect(phone.locator(".confirm")).to_contain_text("2 号队（选手002甲 / 选手002乙）胜")
    phone.get_by_label("原因").fill("以记分单为准")
    press(phone, "确认成绩")
    expect(status(phone, "saved")).to_contain_text("1 号台")
    assert hall.sheet(1) == {**ruled, "games": [levels({1: "K", 2: 2})]}


def test_beside_a_final_of_three_games_other_slips_are_typed_as_usual(server, laptop, sign_in):
    hall = Hall(server, "long-final", format="knockout", final_best_of=3)
    for number in 1, 2:
        tables = hall.api.get(f"{hall.path}rounds/{number}/")["tables"]
        results = [{"table": one["number"], "revision": 0, **lower_number_wins(*one["teams"])} for one in tables]
        hall.api.put(f"{hall.path}rounds/{number}/results/", results)
        hall.api.post(hall.path + "rounds/")
        hall.api.post(f"{hall.path}rounds/{number + 1}/publish/")
    sign_in(laptop).goto(f"/o/{hall.slug}/desk/3/")
    expect(laptop.locator("[name=table]")).to_be_focused()
    laptop.keyboard.type("2 k 4\n1 1 a 2\n")
    expect(laptop.locator("#answer").filter(has_text="已保存")).to_contain_text("第 1 局 A:2")
    sheets = [table["result"]["sheet"] for table in hall.api.get(hall.path + "rounds/3/")["tables"]]
    assert sheets == [{"games": [levels({1: "A", 2: 2})]}, levels({3: "K", 4: 4})]
