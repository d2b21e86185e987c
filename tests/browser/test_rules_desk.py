from playwright.sync_api import expect


def tap(page, pieces):
    for piece in pieces.split():
        if page.locator(".suits").count() and piece[-1] in "SHCD":
            page.locator(f".suits .suit-{piece[-1]}").tap()
        page.locator(f'[data-piece~="{piece}"]').tap()


def compare(page, game, over, play):
    page.goto(f"/desk/{game}/compare/")
    tap(page, over)
    page.get_by_role("button", name="跟出的牌").tap()
    tap(page, play)
    return expect(page.locator("#ruling"))


def test_a_referee_asks_a_question_of_each_game_with_one_thumb(phone):
    phone.goto("/desk/")
    phone.select_option("[name=level]", "9")
    tap(phone, "KS KD 5S 5C 9H")
    expect(phone.locator("#ruling")).to_contain_text("三带二（三张 K）、三带二（三张 5）")
    phone.locator('[data-code="5C"]').tap()
    expect(phone.locator("#ruling")).to_contain_text("不成牌型")

    phone.goto("/desk/guandan/tribute/")
    tap(phone, "BJ")
    phone.get_by_role("button", name="4 号位").tap()
    tap(phone, "AS")
    expect(phone.locator("#ruling")).to_contain_text("2 号位向 1 号位贡大王")

    compare(phone, "gouji", "KS KS KS BJ", "5S 5S 5S 5S").to_contain_text("压得住混炸")
    compare(phone, "dushi", "AS AH", "KS KH").to_contain_text("压不住")

    phone.goto("/desk/kawuxing/")
    for tile in ["1p", "2p", "3p", "7p", "8p", "9p", "4s", "6s", "7s", "8s", "9s", "RD", "RD", "5s"]:
        phone.locator(f'.tile-keys [data-tile="{tile}"]').tap()
    expect(phone.locator("#ruling")).to_contain_text("卡五星")


def test_a_ruling_comes_into_view_on_a_short_screen(phone):
    phone.set_viewport_size({"width": 360, "height": 640})
    compare(phone, "guandan", "3S 4S 5S 6S 7S", "8S 8S 8H 2H").to_contain_text("压不住")
    expect(phone.locator("#ruling p").first).to_be_in_viewport(ratio=1)

    phone.goto("/desk/guandan/tribute/")
    phone.select_option("[name=order]", "[1,2,3,4]")
    tap(phone, "AS")
    expect(phone.locator("#ruling")).to_contain_text("4 号位向 1 号位")
    expect(phone.locator("#ruling p").first).to_be_in_viewport(ratio=1)


def test_the_level_goes_along_to_the_next_question_where_a_wild_play_can_be_declared(phone):
    phone.goto("/desk/")
    phone.select_option("[name=level]", "8")
    phone.locator('.chips a[href*="/compare/"]').tap()
    expect(phone.locator("[name=level]")).to_have_value("8")
    tap(phone, "8H 9S 9D KS KD")
    phone.get_by_role("button", name="跟出的牌").tap()
    tap(phone, "10S 10D 10C 3S 3D")
    expect(phone.locator(".ruling-headline")).to_have_text("压不住")
    expect(phone.locator("[data-declares=play]")).to_be_hidden()
    phone.select_option("[data-declares=over] select", label="三带二（三张 9）")
    expect(phone.locator(".ruling-headline")).to_have_text("压得住")
    expect(phone.locator(".ruling-basis")).to_contain_text("打 8")
