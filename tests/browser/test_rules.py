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
