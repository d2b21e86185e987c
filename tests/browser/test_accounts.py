from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.server import PASSWORD, Server


def create_account(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.fill("[name=password_again]", PASSWORD)
    page.press("[name=password_again]", "Enter")


def test_the_demo_link_leads_a_newcomer_into_the_console(laptop, tmp_path):
    with Server(tmp_path, "--demo") as demo:
        laptop.goto(demo.url(demo.private_link))
        create_account(laptop, "王老师")
        expect(laptop).to_have_url(demo.url("/o/touyou-demo/"))
        expect(laptop.locator("main")).to_contain_text("第 3 轮")


def test_a_colleague_with_an_account_follows_an_invitation_on_a_phone(server, sign_in, laptop, phone):
    server.organizer.post("events/", {"slug": "cup", "name": "工会杯", "preset": "njfu"})
    colleague = server.add_organizer("小李")
    sign_in(laptop).goto("/o/cup/settings/organizers/")
    laptop.fill("[name=invitee]", "李老师")
    laptop.press("[name=invitee]", "Enter")
    link = laptop.locator(".address").inner_text()

    phone.goto(link)
    phone.get_by_role("link", name="我已有账号").tap()
    phone.fill("[name=username]", colleague.username)
    phone.fill("[name=password]", colleague.password)
    phone.get_by_role("button", name="登录").tap()
    phone.get_by_role("button", name="小李").tap()
    expect(phone).to_have_url(server.url("/o/cup/"))

    laptop.reload()
    expect(laptop.locator("main")).to_contain_text("小李")
    assert server.request("GET", urlsplit(link).path).status == 404
