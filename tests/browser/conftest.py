"""Real Chromium against a real server. Set tests up through `server.organizer`, the API, and not through the ORM."""

import os
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.server import HALL_HOST, Server

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
HTMX_LOST = ("htmx:afterRequest", "htmx:sendError", "htmx:sendAbort")
# The headless shell comes first, as it takes about half the processor time of a whole browser.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")

# A server that has just started, on a busy machine, takes longer over its first answer than Playwright would wait.
expect.set_options(timeout=20_000)


# Not for the session: while Playwright runs it holds an event loop, in which Django refuses database calls.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("TOUYOU_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not path:
        pytest.skip("browser tests need Chromium: install it, or name it in TOUYOU_CHROMIUM")
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1", "--no-proxy-server", "--disable-quic"]
        flags += ["--disable-gpu", "--disable-software-rasterizer"]  # An imitated graphics card only slows it.
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def shared_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Shared by all the browser tests, so give each event its own slug. A test may kill it."""
    if not shared_server.is_listening():
        shared_server.start()
    return shared_server


@pytest.fixture
def unused_server(browser, tmp_path):
    """A server of the test's own, which still offers the first-run link."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def open_page(browser, server):
    """Opens a page on a device of its own; `page.goto` takes a path. Any JavaScript error fails the test."""
    contexts, errors = [], []

    def note_if_error(message):
        # Chromium and htmx also report every refusal and lost connection, which are not the script's doing.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", *HTMX_LOST)):
            errors.append(message.text)

    def open_on(device=LAPTOP):
        # With no transitions, colours and positions are never caught halfway.
        context = browser.new_context(base_url=server.url(), locale="zh-CN", reduced_motion="reduce", **device)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error.message))
        context.on("console", note_if_error)
        contexts.append(context)
        return context.new_page()

    yield open_on
    for context in contexts:
        context.close()
    assert not errors, "JavaScript errors:\n" + "\n".join(errors)


@pytest.fixture
def laptop(open_page):
    return open_page(LAPTOP)


@pytest.fixture
def phone(open_page):
    return open_page(PHONE)


@pytest.fixture
def sign_in(server):
    """`sign_in(page)` gives the page a session of `server.organizer`, or of the organizer given. It opens nothing."""

    def with_a_cookie(page, organizer=None):
        organizer = organizer or server.organizer
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": organizer.session, "url": organizer.server.url()}
        page.context.add_cookies([cookie])
        return page

    return with_a_cookie
