"""The backup that is needed is there, and is the one chosen: whatever the clock says, and on another laptop."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from tests.support.backups import (
    ON_SQLITE,
    back_up,
    choose,
    clock_off_by,
    elsewhere,
    has_result,
    lose_the_database,
    move_to_a_new_laptop,
    occasions,
)
from tests.support.contest import Contest, expect, levels, new_organizer
from tests.support.releases import answers_of, database_of
from tournament.accounts.queries import invitation_path
from tournament.accounts.services.accounts import first_organizer_invitation
from tournament.backups.queries import backups
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.services import files, making
from tournament.backups.services.restoring import restore_from_folder
from tournament.backups.services.schedule import BackupSchedule
from tournament.models import Event, Result, User
from tournament.startup import database
from tournament.startup.console import CannotStart

pytestmark = ON_SQLITE
YEAR = timedelta(days=365)


def test_finishing_and_stopping_each_put_the_last_result_on_the_stick(event, stick):
    expect(choose(event, stick), 200)
    schedule = BackupSchedule(at=0)
    event.finish(event.get("rounds/1/"))
    elsewhere(lambda: event.call("POST", "finish/", {}))
    schedule.look(1)
    newest = backups.backups_under(stick)[0]
    assert (newest.occasion, newest.events[0].finished) == (BackupOccasion.FINISHED, True)
    assert making.back_up_on_stopping().name == backups.backups_under(stick)[0].name
    assert occasions()[0] is BackupOccasion.STOPPED


@pytest.mark.parametrize(("earlier", "later"), [(YEAR, 0 * YEAR), (0 * YEAR, -YEAR)], ids=["was ahead", "set back"])
@pytest.mark.parametrize("source", ["latest", "stick"])
def test_a_wrong_clock_keeps_no_backup_from_the_stick_or_from_being_the_latest(event, stick, earlier, later, source):
    with clock_off_by(earlier):
        expect(choose(event, stick), 200)
    schedule = BackupSchedule(at=0)
    with clock_off_by(later):
        expect(event.put(1, levels({1: 9, 2: 2})), 200)
        schedule.look(1000)
    lose_the_database()
    call_command("restore", source if source == "latest" else str(stick))
    assert has_result(event)


def test_a_clock_that_leaps_ahead_thins_no_history_away():
    start = datetime(2030, 3, 1, tzinfo=UTC)
    days = [start - timedelta(days=day) for day in range(20)]
    leapt = [start + YEAR - timedelta(minutes=minute) for minute in range(1, 16)]
    made = [Backup(Path(), at, BackupOccasion.TIMED, 1) for at in (*leapt, *days)]
    assert [backup.at for backup in making.backups_to_delete(made)] == leapt[making.NEWEST_KEPT :]


def test_a_database_that_is_empty_or_gone_is_not_taken_for_a_new_installation(event):
    back_up(event)
    lose_the_database()
    with pytest.raises(CannotStart, match=r"empty file.*restore latest"):
        database.migrate()
    backups.database_file().unlink()
    with pytest.raises(CannotStart, match=r"is gone.*restore latest"):
        database.migrate()
    connection.close()
    call_command("restore", "latest")
    database.migrate()
    assert len(event.get("teams/")) == 4


def test_a_second_server_on_the_data_folder_is_refused():
    with database.data_folder_claimed(), pytest.raises(CannotStart, match="already running"):
        database.data_folder_claimed().__enter__()
    with database.data_folder_claimed(), pytest.raises(TimeoutError):
        files.server_lock().acquire(timeout=0)


def test_what_a_new_laptop_puts_on_the_old_stick_does_not_hide_the_old_backups(event, stick, settings):
    expect(choose(event, stick), 200)
    move_to_a_new_laptop(settings)
    newcomer = new_organizer()
    making.choose_second_folder(newcomer, str(stick))
    assert len(backups.backups_under(stick)) == 1
    back_up(Contest(newcomer))
    call_command("restore", str(stick))
    assert [one.slug for one in Event.objects.all()] == [event.slug]

    expect(event.put(1, levels({1: 9, 2: 2})), 200)
    with clock_off_by(-YEAR):
        making.back_up_on_stopping()
    move_to_a_new_laptop(settings)
    restore_from_folder(stick)
    assert has_result(event)


def test_a_stick_with_two_laptops_different_events_asks_which(event, stick, settings, capsys):
    expect(choose(event, stick), 200)
    move_to_a_new_laptop(settings)
    expect(choose(Contest(new_organizer()), stick), 200)
    move_to_a_new_laptop(settings)
    with pytest.raises(CannotStart, match="Several computers"):
        call_command("restore", str(stick))
    assert re.findall("(at|before) round 1\\n", capsys.readouterr().out) == ["before", "at"]


def test_the_first_start_restores_from_a_stick_with_no_terminal(event, stick, settings):
    expect(choose(event, stick), 200)
    move_to_a_new_laptop(settings)
    browser, link = Client(), invitation_path(first_organizer_invitation())
    assert f"{link}restore/" in browser.get(link).text
    expect(browser.get("/k/account/guessed/restore/", {"folder": stick}), 404)
    assert "no backup of an event" in expect(browser.get(f"{link}restore/", {"folder": stick / "not"}), 400).text
    page = browser.get(f"{link}restore/", {"folder": stick}).text
    assert "at round 1" in page
    sent = {"folder": stick, "backup": re.findall('name="backup" value="(.*?)"', page)[0]}
    assert "Sign in with the account" in browser.post(f"{link}restore/", sent, follow=True).text
    assert (len(event.get("teams/")), backups.second_folder()) == (4, stick)
    expect(browser.post(f"{link}restore/", sent), 404)


@pytest.mark.parametrize("same_name", [True, False])
def test_the_stick_is_still_offered_after_the_first_account_is_made(event, stick, settings, same_name):
    expect(choose(event, stick), 200)
    assert event.browser.get("/backups/stick/").url == "/backups/"
    old = event.event.organizers.get().username
    move_to_a_new_laptop(settings)
    browser = Client()
    browser.force_login(User.objects.create_user(old if same_name else "hasty"))
    assert all("/backups/stick/" in browser.get(path).text for path in ("/", "/new/"))
    page = browser.get("/backups/stick/", {"folder": stick}).text
    sent = {"folder": stick, "backup": re.findall('name="backup" value="(.*?)"', page)[0]}
    assert "Sign in with the account" in browser.post("/backups/stick/", sent, follow=True).text
    assert (len(event.get("teams/")), event.event.organizers.get().username) == (4, old)


def test_every_list_says_which_events_a_backup_holds_and_at_which_round(event, capsys):
    back_up(event)
    [listed] = event.api.get("/api/v1/backups/").json()["backups"]
    assert listed["events"] == [{"slug": event.slug, "name": event.event.name, "round": 1, "finished": False}]
    call_command("restore")
    pages = [event.browser.get(path).text for path in ("/backups/", f"/backups/{listed['name']}/restore/")]
    assert all(f"{event.event.name}: at round 1" in text for text in (*pages, capsys.readouterr().out))


def test_a_rehearsal_is_in_no_list_and_pushes_out_no_backup_of_a_real_round(event):
    schedule = BackupSchedule(at=0)
    expect(event.call("POST", "rehearsal/"), 201)
    schedule.look(1)
    assert backups.all_backups() == []
    back_up(event)
    [listed] = event.api.get("/api/v1/backups/").json()["backups"]
    assert [held["slug"] for held in listed["events"]] == [event.slug]


def test_the_stick_of_the_first_release_is_listed_and_restores_past_an_empty_backup(event, stick):
    for computer, day, emptied in ("aaaaaa", "01", ""), ("bbbbbb", "02", "DELETE FROM tournament_event;"):
        (folder := stick / f"touyou-backups-{computer}").mkdir()
        with files.connect(folder / f"touyou-209901{day}-080000-000000Z-manual.sqlite3") as old:
            old.executescript(database_of("0.1.0") + emptied)
    expect(choose(event, stick), 200)
    listed = event.api.get("/api/v1/backups/").json()["backups"]
    assert [len(backup["events"]) for backup in listed] == [1, 0, len(answers_of("0.1.0"))]
    call_command("restore", str(stick))
    assert {one.slug for one in Event.objects.all()} == set(answers_of("0.1.0"))
    assert Result.objects.exists()
