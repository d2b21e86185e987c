import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from tests.support.backups import ON_SQLITE, back_up, choose, elsewhere, has_result, occasions, restore
from tests.support.contest import Contest, expect, levels, new_organizer, refusal
from tournament.backups.queries import backups
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.services import making, restoring
from tournament.backups.services.schedule import SECONDS_BETWEEN_BACKUPS, BackupSchedule
from tournament.models import SignUp, Stamp
from tournament.startup.console import CannotStart

pytestmark = ON_SQLITE


def tamper(name, script):
    with closing(sqlite3.connect(backups.main_folder() / name)) as database:
        database.executescript(script)


def test_a_restore_renews_every_stamp_is_logged_and_can_be_undone(event):
    name, then = back_up(event), event.event
    expect(event.put(1, levels({1: 9, 2: 2})), 200)
    replaced = expect(restore(event, name), 200).json()["replaced"]
    assert not has_result(event)
    assert all(getattr(event.event, stamp) != getattr(then, stamp) for stamp in Stamp)
    assert f"Restored the backup {name}" in event.visit("log/").text

    assert "is restored" in event.browser.post(f"/backups/{replaced}/restore/", follow=True).text
    assert has_result(event)


def test_no_write_can_slip_in_between_keeping_and_replacing(event, monkeypatch):
    def keep(occasion):
        with closing(sqlite3.connect(backups.database_file(), timeout=0)) as other:  # noqa: SIM117
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
        return making.make_backup(occasion)

    monkeypatch.setattr(restoring, "make_backup", keep)
    expect(restore(event, back_up(event)), 200)
    assert occasions() == [BackupOccasion.TIMED, BackupOccasion.REPLACED, BackupOccasion.MANUAL]


def test_an_older_backup_is_migrated_and_a_newer_or_damaged_one_refused(event):
    older, newer, damaged = back_up(event), back_up(event), back_up(event)
    tamper(older, "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")
    tamper(newer, "INSERT INTO django_migrations (app, name, applied) VALUES ('tournament', '9999_x', '2099-01-01')")
    (backups.main_folder() / damaged).write_bytes((backups.main_folder() / damaged).read_bytes()[:20_000])
    assert "newer Touyou" in refusal(restore(event, newer), 400)
    assert "is damaged" in refusal(restore(event, damaged), 400)
    expect(restore(event, "touyou.sqlite3"), 404)
    assert "restore_backup" not in event.actions()
    expect(restore(event, older), 200)
    assert "django_session" in connection.introspection.table_names()


def test_a_database_rescued_from_a_dead_laptop_keeps_the_results_in_its_write_ahead_log(event, tmp_path):
    name, rescued = back_up(event), tmp_path / "rescued" / backups.database_file().name
    rescued.parent.mkdir()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    expect(event.put(1, levels({1: 9, 2: 2})), 200)
    for ending in "", "-wal":
        shutil.copyfile(f"{backups.database_file()}{ending}", f"{rescued}{ending}")
    expect(restore(event, name), 200)
    call_command("restore", str(rescued.parent))
    assert has_result(event)


def test_a_rescued_folder_with_no_database_gives_its_backup_and_a_stick_with_both_asks_which(event, tmp_path):
    name, rescued = back_up(event), tmp_path / "rescued"
    shutil.copytree(backups.main_folder(), rescued / "backups")
    expect(event.put(1, levels({1: 9, 2: 2})), 200)
    call_command("restore", str(rescued))
    assert not has_result(event)
    shutil.copy(backups.database_file(), rescued / "backups")
    with pytest.raises(CannotStart, match=f"both a database and a backup.*{backups.database_file().name} or .*{name}"):
        call_command("restore", str(rescued / "backups"))


def test_the_command_tells_a_missing_stick_from_a_missing_backup(tmp_path):
    for given, advice in (tmp_path / "stick", "plugged in"), ("latest", "has no backup"), ("gone", "thinned out"):
        with pytest.raises(CannotStart, match=advice):
            call_command("restore", str(given))


def test_restoring_and_erasing_ask_for_the_tick(event):
    for path in f"/backups/{back_up(event)}/restore/", f"/o/{event.slug}/settings/erase-phones/":
        assert 'name="understood" required' in event.browser.get(path).text


def test_only_the_first_organizer_restores_or_chooses_the_second_folder(event, tmp_path):
    other = Contest(new_organizer())
    name = back_up(other)
    expect(restore(other, name), 403)
    expect(choose(other, tmp_path), 403)
    expect(other.browser.post(f"/backups/{name}/restore/"), 403)
    assert event.organizer.username in other.browser.get("/backups/").text
    expect(event.stranger.get("/api/v1/backups/"), 401)


def test_a_published_round_is_backed_up_at_once_and_other_changes_after_a_while(event):
    schedule = BackupSchedule(at=0)
    schedule.milestones[BackupOccasion.ROUND].clear()
    schedule.look(1)
    schedule.look(1 + SECONDS_BETWEEN_BACKUPS)
    assert occasions() == [BackupOccasion.ROUND]
    elsewhere(lambda: event.put(1, levels({1: 9, 2: 2})))
    schedule.look(2)
    assert occasions() == [BackupOccasion.ROUND]
    schedule.look(1 + SECONDS_BETWEEN_BACKUPS)
    assert occasions() == [BackupOccasion.TIMED, BackupOccasion.ROUND]


def test_a_missing_stick_warns_on_the_console_and_catches_up_when_it_is_back(event, tmp_path):
    stick, pocket = tmp_path / "stick", tmp_path / "pocket"
    assert "Cannot write" in refusal(choose(event, stick), 400)
    assert "whole path" in refusal(choose(event, "stick"), 400)
    stick.mkdir()
    expect(choose(event, stick), 200)
    stick.rename(pocket)
    name = back_up(event)
    assert "Plug the USB stick in" in event.visit().text
    pocket.rename(stick)
    BackupSchedule(at=0).look(1)
    assert backups.backups_under(stick)[0].name == name
    assert "Plug the USB stick in" not in event.visit().text


def test_thinning_keeps_the_newest_then_one_an_hour_then_one_a_day_and_the_rounds():
    end = datetime(2030, 3, 1, 12, tzinfo=UTC)
    made = [Backup(Path(), end - timedelta(minutes=3 * n + 1), BackupOccasion.TIMED, 1) for n in range(20 * 24 * 40)]
    made.append(Backup(Path(), end - timedelta(days=400), BackupOccasion.ROUND, 1))
    kept = set(made).difference(making.backups_to_delete(made))
    assert kept >= {*made[:10], made[-1]}
    assert len(kept) == 10 + 23 + 28 + 1


def test_erasing_leaves_no_phone_number_in_the_database_or_in_later_backups(contest, finished):
    assert "once the event is finished" in refusal(contest().call("POST", "erase-phones/", {}), 409)
    event = finished
    assert b"19901000003" in making.make_backup(BackupOccasion.MANUAL).path.read_bytes()

    assert "erased: 6" in event.submit("settings/erase-phones/").text
    after = making.make_backup(BackupOccasion.MANUAL).path.read_bytes()
    assert not [phone for n in "123" for p in "01" if (phone := f"1990{p}00000{n}".encode()) in after]
    assert SignUp.objects.get(team=None).waiting_entry["players"][0]["name"] == "选手003甲"
    assert event.call("POST", "erase-phones/", {}).json() == {"erased": 0}
    assert event.actions().count("erase_phones") == 1


def test_a_full_disk_says_so_and_the_same_entry_succeeds_once_there_is_room(event):
    token = event.call("POST", "referees/", {"name": "Zone 1"}).json()["token"]
    link = f"/k/r/{token}/entries/"
    table = {**event.stranger.get(link).json()["tables"][0], "teams": [1, 2]}
    entry = {"key": "entry0001", "table": table, "sheet": levels({1: 9, 2: 2})}
    with connection.cursor() as cursor:
        # Each log entry now needs new pages, and SQLite is allowed none.
        cursor.execute("CREATE TABLE ballast (bytes)")
        cursor.execute(
            "CREATE TRIGGER fill AFTER INSERT ON tournament_logentry "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(50000000)); END"
        )
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        assert "disk is full" in refusal(event.put(1, levels({1: 9, 2: 2})), 507)
        assert "disk is full" in refusal(event.stranger.post(link, entry), 507)
        assert "disk is full" in expect(event.submit("hall/announcements/", {"text": "Lunch"}), 507).text
        assert not has_result(event)
    finally:
        connection.close()
        with connection.cursor() as cursor:
            cursor.execute("DROP TRIGGER fill")
            cursor.execute("DROP TABLE ballast")
    assert event.stranger.post(link, entry).json()["fate"] == "saved"
