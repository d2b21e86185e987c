import openpyxl
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.contest import generated_team


def test_the_book_of_results_downloads_by_itself_when_the_bar_is_full(server, laptop, sign_in, tmp_path):
    server.organizer.post("events/", {"slug": "book", "name": "掼蛋比赛", "preset": "njfu"})
    server.organizer.post("events/book/teams/", [generated_team(number) for number in range(1, 5)])
    sign_in(laptop).goto("/o/book/standings/book/")
    with laptop.expect_download() as started:
        laptop.click("main .btn-primary")
    started.value.save_as(tmp_path / "book.xlsx")
    assert started.value.suggested_filename.startswith("掼蛋比赛")
    assert openpyxl.load_workbook(tmp_path / "book.xlsx").sheetnames[0] == "排名"
    expect(laptop.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "100")


def test_inside_wechat_a_download_says_to_open_the_page_in_the_browser(server, open_page, sign_in):
    server.organizer.post("events/", {"slug": "wechat", "name": "掼蛋比赛", "preset": "njfu"})
    page = sign_in(open_page({**PHONE, "user_agent": "Mozilla/5.0 (Linux; Android 9) Mobile MicroMessenger/7.0.20"}))
    said, asked = [], []
    page.on("dialog", lambda dialog: (said.append(dialog.message), dialog.accept()))
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/o/wechat/")
    page.click('main a[href$="blank.xlsx"]')
    assert ["在浏览器打开" in advice for advice in said] == [True]
    assert not [address for address in asked if ".xlsx" in address]
