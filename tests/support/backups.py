"""Backing up and restoring in the tests' own process."""

import shutil
import threading
from contextlib import contextmanager
from unittest import mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from tests.support.contest import expect
from tournament.backups.queries import backups

ON_SQLITE = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's database is copied whole."),
]


def back_up(event):
    return expect(event.api.post("/api/v1/backups/"), 201).json()["name"]


def restore(event, name):
    return event.api.post(f"/api/v1/backups/{name}/restore/")


def choose(event, folder):
    return event.api.put("/api/v1/backups/second-folder/", {"folder": str(folder)})


def has_result(event):
    return event.get("rounds/1/")["tables"][0]["result"] is not None


def occasions():
    return [backup.occasion for backup in backups.all_backups()]


def elsewhere(step):
    """Take a step on another connection, as a web process would."""
    thread = threading.Thread(target=lambda: (step(), connection.close()))
    thread.start()
    thread.join()


@contextmanager
def clock_off_by(error):
    true_time = timezone.now
    with mock.patch.object(timezone, "now", side_effect=lambda: true_time() + error):
        yield


def lose_the_database():
    connection.close()
    for ending in "-wal", "-shm":
        backups.database_file().with_name(backups.database_file().name + ending).unlink(missing_ok=True)
    backups.database_file().write_bytes(b"")


def move_to_a_new_laptop(settings):
    call_command("flush", interactive=False)
    shutil.rmtree(backups.main_folder())
    backups.second_folder_setting().unlink(missing_ok=True)
    settings.SECRET_KEY += "another laptop"
