from playwright.sync_api import expect


def test_an_organizer_takes_a_preset_and_bends_it_to_their_regulation(server, laptop, sign_in):
    page = sign_in(laptop)
    page.goto("/new/")
    page.fill("[name=name]", "春季赛")
    page.check("[value=huaian]")
    expect(page.locator("[name=rounds]")).to_have_value("7")
    page.press("[name=name]", "Enter")
    page.wait_for_url("**/o/*/")
    slug = page.url.split("/")[-2]

    page.goto(f"/o/{slug}/settings/rules/")
    page.fill("[name=points-win]", "3.5")
    expect(page.locator("#examples li").first).to_contain_text("3.5")
    page.uncheck("[name=tiebreaks][value=head_to_head_level_score]")
    page.check("[name=tiebreaks][value=wins]")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.click("[data-add]")
    page.keyboard.type("一等奖")
    page.keyboard.press("Tab")
    page.keyboard.type("2\n")
    expect(page.locator(".notice-success")).to_be_visible()

    rules = server.organizer.get(f"events/{slug}/")["rules"]
    assert rules["tiebreaks"] == ["level_score", "wins", "opponents_level_score", "lot"]
    assert (rules["points"]["win"], rules["prize_tiers"]) == (3.5, [{"name": "一等奖", "places": 2}])


def test_a_base_and_a_step_fill_in_points_by_lead_and_keep_a_draw_between_them(server, laptop, sign_in):
    server.organizer.post("events/", {"slug": "by-lead", "name": "按级差计分", "preset": "jiangsu"})
    sign_in(laptop).goto("/o/by-lead/settings/rules/")
    laptop.click("[data-fills] summary")
    for name, value in {"winner": "5", "loser": "4", "gain": "0.1", "loss": "0.1", "widest": "3"}.items():
        laptop.fill(f"[name=fill-{name}]", value)
    laptop.click("[data-fills] button")
    expect(laptop.locator("[name=margin_points]")).to_have_value("5:4 5.1:3.9 5.2:3.8 5.3:3.7")
    expect(laptop.locator("#examples")).to_contain_text("和，得 4.5 分")
