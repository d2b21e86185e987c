import logging
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.conf import settings
from django.utils.module_loading import import_string

from tournament.core.logs import MOST_WAITING, BackgroundHandler


@pytest.mark.parametrize("address", ["/k/join/{}/", "/accounts/login/?next=%2Fk%2Fjoin%2F{}%2F"])
def test_an_error_is_written_to_the_data_folder_without_the_private_link_it_happened_at(address):
    path = address.format("s3cr3t-t0ken")
    try:
        raise ValueError(f"went wrong at {path}")
    except ValueError:
        logging.getLogger("django.request").exception("Internal Server Error: %s", path)
    written = (settings.DATA_DIR / "errors.log").read_text(encoding="utf-8")
    assert "ValueError: went wrong at" in written
    assert "s3cr3t" not in written


def handler(path):
    """As each process has one. The file is full after two lines."""
    options = settings.LOGGING["handlers"]["file"]
    return import_string(options["class"])(path, maxBytes=12, backupCount=2, delay=options["delay"])


def test_once_one_process_has_rotated_the_log_the_others_write_to_the_new_file(tmp_path):
    log = tmp_path / "errors.log"
    with closing(handler(log)) as one, closing(handler(log)) as other:
        for process, line in [(one, "1st"), (other, "2nd"), (other, "3rd"), (one, "4th")]:
            process.handle(logging.makeLogRecord({"msg": line}))
    assert [path.read_text().split() for path in sorted(tmp_path.iterdir())] == [["3rd", "4th"], ["1st", "2nd"]]


def test_a_log_that_cannot_be_renamed_as_on_windows_loses_no_error(tmp_path, monkeypatch):
    log, lines = tmp_path / "errors.log", ["1st", "2nd", "3rd", "4th"]
    monkeypatch.setattr("os.rename", Mock(side_effect=PermissionError))
    with closing(handler(log)) as process:
        for line in lines:
            process.handle(logging.makeLogRecord({"msg": line}))
    assert log.read_text().split() == lines


def test_a_log_that_cannot_be_written_says_so_without_the_private_link(tmp_path, capsys):
    with closing(handler(tmp_path / "unplugged" / "errors.log")) as process:
        process.handle(logging.makeLogRecord({"msg": "Error at %s", "args": ("/k/join/s3cr3t/",)}))
    said = capsys.readouterr().err
    assert "errors.log could not be written" in said
    assert "s3cr3t" not in said


def test_a_held_console_holds_up_nobody_and_keeps_a_bounded_backlog(capsys):
    released, written = threading.Event(), []

    class Console(logging.Handler):
        def emit(self, record):
            assert released.wait(60)
            written.append(record.getMessage())

    handler = BackgroundHandler(Console())
    for number in range(2 * MOST_WAITING):
        handler.handle(logging.makeLogRecord({"msg": "Error %s", "args": (number,)}))
    assert (written, capsys.readouterr().err) == ([], "")
    released.set()
    handler.queue.put(None)
    handler.finish()
    assert written[:2] == ["Error 0", "Error 1"]
    assert len(written) <= MOST_WAITING + 1
