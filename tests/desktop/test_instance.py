from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import wait_until
from tournament.desktop.instance import Instance, Request


@pytest.fixture
def first(tmp_path):
    instance = Instance(tmp_path)
    assert instance.claim_or_show_first()
    yield instance
    instance.release()


@pytest.fixture
def elsewhere():
    with ThreadPoolExecutor() as threads:
        yield threads.submit


def test_a_second_start_brings_up_the_first(tmp_path, elsewhere, first):
    second = elsewhere(Instance(tmp_path).claim_or_show_first)
    wait_until(lambda: first.take(Request.SHOW), "the first is asked")
    assert second.result() is False


def test_a_start_while_the_first_is_closing_takes_its_place(tmp_path, elsewhere, first):
    second = elsewhere(Instance(tmp_path).claim_or_show_first)
    wait_until((tmp_path / Request.SHOW).exists, "the first is asked")
    first.release()
    assert second.result() is True


def test_the_installer_waits_until_the_window_has_gone(tmp_path, elsewhere, first):
    closing = elsewhere(Instance(tmp_path).close_first)
    wait_until(lambda: first.take(Request.CLOSE), "the first is asked")
    assert not closing.done()
    first.release()
    closing.result()


def test_a_request_to_close_that_was_left_behind_closes_no_later_window(tmp_path):
    (tmp_path / Request.CLOSE).touch()
    later = Instance(tmp_path)
    assert later.claim_or_show_first()
    assert not later.take(Request.CLOSE)
