from playwright.sync_api import expect

from tests.support.contest import generated_team


def test_from_a_phones_sign_up_through_the_waiting_list_to_check_in_by_keyboard(server, laptop, phone, sign_in):
    api = server.organizer
    api.post("events/", {"slug": "door", "name": "签到赛", "preset": "njfu", "rules": {"max_teams": 4}})
    api.post("events/door/teams/", [generated_team(number) for number in range(1, 5)])
    api.put("events/door/sign-up/units/", {"units": [{"name": "图书馆", "quota": 2}]})
    sign_in(laptop).goto("/o/door/teams/sign-up/")
    laptop.check("[name=is_open]")
    laptop.get_by_role("button", name="保存").click()
    expect(laptop.get_by_text("正在接受报名")).to_be_visible()

    phone.goto("/e/door/")
    phone.get_by_role("link", name="我要报名").click()
    for field, text in {"player1": "张三", "phone1": "19900000009", "player2": "李四"}.items():
        phone.fill(f"[name={field}]", text)
    phone.select_option("[name=unit]", "图书馆")
    phone.get_by_role("button", name="报名候补").click()
    expect(phone.locator("h1")).to_contain_text("排第 1 位")
    laptop.reload()
    laptop.check("[name=ids]")
    laptop.get_by_role("button", name="递补所选队伍").click()
    expect(laptop.get_by_text("超额递补")).to_be_visible()
    phone.goto("/e/door/sign-up/")
    phone.get_by_label("张三 / 李四 已在这里报名").fill("19900000009")
    phone.get_by_role("button", name="查看报名").click()
    expect(phone.locator("h1")).to_contain_text("5 号队")

    laptop.goto("/o/door/teams/check-in/")
    keys, lines = laptop.keyboard, laptop.locator("#found li")
    keys.type("zs")
    expect(lines).to_have_count(1)
    keys.press("Escape")
    expect(lines).to_have_count(5)
    keys.type(f"{phone.url}\n2\n")  # As a hand scanner does: the next one before the last is answered.
    expect(laptop.locator(".check-in-count")).to_have_text("2 / 5")
    keys.type("xs\n")
    expect(laptop.locator("#answer")).to_contain_text("有 4 支队伍符合")
    expect(lines).to_have_count(4)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    expect(laptop.locator("#answer")).to_contain_text("3 号队")
    expect(laptop.locator("[name=q]")).to_be_focused()

    phone.get_by_role("link", name="查看本队台号和成绩").click()
    expect(phone.get_by_text("这部手机已记住你")).to_be_visible()

    laptop.route("**/check-in/", lambda route: route.abort())
    keys.type("4\n")
    expect(laptop.locator("#answer")).to_contain_text("服务器没有确认")
    laptop.unroute("**/check-in/")

    laptop.get_by_role("link", name="剔除未到队伍").click()
    laptop.get_by_role("button", name="剔除未到队伍").click()
    laptop.get_by_role("link", name="已剔除 2 队").click()
    assert api.get("events/door/check-in/")["left_out"] == [1, 4]
    laptop.get_by_role("button", name="撤销剔除").click()
    expect(laptop.locator(".check-in-count")).to_have_text("3 / 5")
