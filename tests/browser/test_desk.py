import secrets

import pytest
from playwright.sync_api import expect

from tests.support.contest import generated_team, levels


@pytest.fixture
def event(server):
    slug = f"desk-{secrets.token_hex(4)}"
    server.organizer.post("events/", {"slug": slug, "name": "比赛", "preset": "njfu"})
    server.organizer.post(f"events/{slug}/teams/", [generated_team(number) for number in range(1, 7)])
    server.organizer.post(f"events/{slug}/draw/", {"order": [1, 2, 3, 4, 5, 6]})
    server.organizer.post(f"events/{slug}/rounds/")
    server.organizer.post(f"events/{slug}/rounds/1/publish/")
    return slug


@pytest.fixture
def desk(event, laptop, sign_in):
    sign_in(laptop).goto(f"/o/{event}/desk/")
    expect(laptop.locator("[name=table]")).to_be_focused()
    return laptop


def sheets(server, event):
    tables = server.organizer.get(f"events/{event}/rounds/1/")["tables"]
    return [table["result"] and table["result"]["sheet"] for table in tables]


def test_a_wrong_level_stays_in_its_box_to_be_mended(server, event, desk):
    desk.keyboard.type("2 9 z")
    expect(desk.locator(".desk-fields")).to_contain_text("选手004甲")
    expect(desk.get_by_role("alert")).to_contain_text("不是级数")
    desk.keyboard.press("Backspace")
    desk.keyboard.type("5")
    expect(desk.locator("#answer .outcome")).to_have_text(["胜", "负"])
    desk.keyboard.type("\n3 x\n\n")
    expect(desk.locator(".table-chips button")).to_have_text(["1"])
    assert sheets(server, event) == [None, levels({3: 9, 4: 5}), {"absent": [5]}]


def test_a_conflict_is_settled_without_leaving_the_keyboard(server, event, desk):
    server.organizer.put(f"events/{event}/rounds/1/tables/1/result/", {"revision": 0, **levels({1: 9, 2: 2})})
    for answer in ("Escape", "Enter"):
        desk.keyboard.type("1 2 9\n")
        expect(desk.locator(".version")).to_have_count(2)
        assert sheets(server, event)[0] == levels({1: 9, 2: 2})
        desk.keyboard.type("slip reversed")
        desk.keyboard.press(answer)
        expect(desk.locator("[name=table]")).to_be_focused()
    assert sheets(server, event)[0] == levels({1: 2, 2: 9})


def test_a_slip_typed_while_the_server_is_down_is_kept_and_sent_again(server, event, desk):
    server.kill()
    desk.keyboard.type("1 K 3\n")
    expect(desk.get_by_role("alert")).to_contain_text("未保存")
    server.start()
    desk.keyboard.press("Enter")
    expect(desk.locator("#answer")).to_contain_text("已保存")
    assert sheets(server, event)[0] == levels({1: "K", 2: 3})


def test_keys_typed_during_a_slow_save_are_played_back_with_their_corrections(server, event, desk):
    held = []
    desk.route("**/entry/", lambda route: held.append(route), times=1)
    desk.keyboard.type("3 9 2\n1")
    desk.keyboard.press("Backspace")
    desk.keyboard.type("2 K 3\n")
    held[0].continue_()
    expect(desk.locator(".table-chips button")).to_have_text(["1"])
    assert sheets(server, event) == [None, levels({3: "K", 4: 3}), levels({5: 9, 6: 2})]


def test_marks_typed_before_a_reseating_are_not_given_to_the_new_teams(server, event, desk):
    desk.keyboard.type("1 A ")
    expect(desk.locator(".desk-fields")).to_contain_text("选手002甲")
    server.organizer.put(f"events/{event}/rounds/1/seating/", {"tables": [[1, 3], [2, 4], [5, 6]], "reason": "坐错"})
    desk.keyboard.type("3")
    expect(desk.locator(".desk-fields")).to_contain_text("选手003甲")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("alert")).to_be_visible()
    assert sheets(server, event) == [None, None, None]


@pytest.mark.parametrize("at_once", [True, False])
def test_the_next_slip_never_completes_one_that_was_refused(server, event, desk, at_once):
    desk.keyboard.type("1\nK\n\n")
    if not at_once:
        expect(desk.locator("#stopped")).to_be_visible()
    desk.keyboard.type("2\n3\n9\n3\n")
    expect(desk.locator("#answer")).to_contain_text("没有录入")
    assert [box.input_value() for box in desk.locator(".desk-fields input").all()] == ["1", "K", ""]
    desk.keyboard.press("ArrowLeft")
    desk.keyboard.type("5\n")
    expect(desk.locator("#answer")).to_contain_text("已保存")
    assert sheets(server, event) == [levels({1: "K", 2: 5}), None, None]


def test_a_signed_out_desk_says_so_and_keeps_its_panels(desk):
    desk.context.clear_cookies()
    desk.evaluate("document.body.dispatchEvent(new Event('saved'))")
    expect(desk.get_by_role("link", name="重新登录")).to_be_visible()
    expect(desk.locator(".table-chips button")).to_have_count(3)
    expect(desk.locator("[type=password]")).to_have_count(0)
