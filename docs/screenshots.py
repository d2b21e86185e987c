"""Retakes the README's pictures from the demo. From the project's root: .venv/bin/python -m docs.screenshots"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.support.server import HALL_HOST, PASSWORD, Server

FOLDER = Path(__file__).parent / "images"
CONSOLE, PUBLIC = "/o/touyou-demo/", "/e/touyou-demo/"
LAPTOP, PHONE, PROJECTOR = (1180, 680), (360, 680), (1600, 900)


def visit(page: Page, path: str, size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(path)
    page.wait_for_load_state("networkidle")


def keep(page: Page, name: str) -> None:
    page.screenshot(path=FOLDER / f"{name}.png")


def take_over_the_demo(page: Page, server: Server) -> None:
    page.goto(server.private_link)
    page.fill("[name=username]", "工会")
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{CONSOLE}")


def photograph(page: Page) -> None:
    visit(page, CONSOLE + "desk/", LAPTOP)
    table = page.locator(".table-chips button").first.inner_text()
    page.keyboard.type(f"{table} A 9")
    page.locator("#answer .outcome").first.wait_for()
    keep(page, "desk")

    visit(page, PUBLIC + "teams/22/", PHONE)
    keep(page, "participant")

    visit(page, "/desk/", PHONE)
    for card in ["3S", "4S", "5S", "6S", "2H"]:
        page.click(f".suits .suit-{card[-1]}")
        page.click(f'[data-piece="{card}"]')
    page.get_by_text("同花顺").first.wait_for()
    keep(page, "rules-desk")

    visit(page, PUBLIC + "screen/?view=standings", PROJECTOR)
    page.wait_for_timeout(8000)  # The list of keys shows for the first few seconds.
    keep(page, "screen")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    with tempfile.TemporaryDirectory() as data, Server(Path(data), "--demo") as server, sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1", "--no-proxy-server"]
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(base_url=server.url(), locale="zh-CN")
        take_over_the_demo(page, server)
        photograph(page)
        browser.close()


if __name__ == "__main__":
    main()
