"""A data folder that is synchronised or on the network."""

import os
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.server import DATABASE, Server
from tournament.backups.queries import backups
from tournament.startup import synced
from tournament.startup.console import CannotStart


@pytest.fixture
def named(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: tmp_path / "local" / name)
    folder = tmp_path / "OneDrive - 南京林业大学" / "头游"
    folder.mkdir(parents=True)
    return folder


def with_a_result_in_its_log(path):
    database = sqlite3.connect(path)
    database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE results (level); INSERT INTO results VALUES ('A')")
    return closing(database)


def levels_in(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return database.execute("SELECT level FROM results").fetchall()


def mount(monkeypatch, systems):
    mounts = [SimpleNamespace(mountpoint=str(place), fstype=kind) for place, kind in systems.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)


@pytest.mark.parametrize(
    ("path", "unsafe"),
    [
        ("OneDrive/桌面/touyou", True),
        ("Library/CloudStorage/GoogleDrive-chair/touyou", True),
        ("我的坚果云/touyou", True),
        ("Renamed/touyou", True),
        ("Documents/OneDrive notes", False),
        ("Renamed again/touyou", False),
    ],
)
def test_a_synced_folder_is_known_by_its_name_or_from_onedrive(tmp_path, monkeypatch, path, unsafe):
    monkeypatch.setenv("OneDriveCommercial", os.fspath(tmp_path / "Renamed"))
    assert synced.is_unsafe(tmp_path / path) is unsafe


def test_a_share_is_left_for_the_own_disk_but_not_for_a_containers(named, tmp_path, monkeypatch):
    share = tmp_path / "share"
    mount(monkeypatch, {tmp_path: "overlay", share: "nfs4"})
    assert synced.live_folder(share) == share
    mount(monkeypatch, {tmp_path: "ext4", share: "cifs"})
    stand_in = synced.live_folder(share)
    assert stand_in.parent == tmp_path / "local"
    mount(monkeypatch, {tmp_path: "ext4"})  # In the hall the share is gone.
    shutil.rmtree(share)
    assert synced.live_folder(share) == stand_in
    assert synced.live_folder(tmp_path / "plain") == tmp_path / "plain"


def test_results_that_a_crash_left_in_the_log_are_moved_too(named, tmp_path):
    with with_a_result_in_its_log(tmp_path / DATABASE):
        for file in tmp_path.glob(f"{DATABASE}*"):
            shutil.copy(file, named)
    assert levels_in(synced.live_folder(named)) == [("A",)]
    assert not (named / DATABASE).exists()


def test_a_database_in_use_is_not_moved_and_a_failed_move_starts_again(named, monkeypatch):
    def fail(*_paths):
        raise OSError("The cloud file provider is not running")

    with with_a_result_in_its_log(named / DATABASE), pytest.raises(CannotStart, match="Another Touyou"):
        synced.live_folder(named)
    with monkeypatch.context() as offline:
        offline.setattr("shutil.copyfile", fail)
        with pytest.raises(CannotStart, match="Nothing is lost"):
            synced.live_folder(named)
    assert levels_in(synced.live_folder(named)) == [("A",)]


def moved_with_a_result(named):
    with with_a_result_in_its_log(named / DATABASE):
        pass
    return synced.live_folder(named)


@pytest.mark.parametrize("place", ["OneDrive/新版本", "U 盘"])
def test_a_copy_of_the_folder_gets_the_data_and_goes_its_own_way(named, tmp_path, place):
    stand_in = moved_with_a_result(named)
    copy = shutil.copytree(named, tmp_path / place)
    live = synced.live_folder(copy)
    assert (live == copy) is (place == "U 盘")
    with closing(sqlite3.connect(live / DATABASE)) as database, database:
        database.execute("INSERT INTO results VALUES ('K')")
    assert levels_in(synced.live_folder(copy)) == [("A",), ("K",)]
    assert synced.live_folder(named) == stand_in
    assert levels_in(stand_in) == [("A",)]


def test_a_copy_on_another_computer_says_where_the_data_is(named, tmp_path):
    stand_in = moved_with_a_result(named)
    shutil.rmtree(stand_in)
    with pytest.raises(CannotStart, match=stand_in.name):
        synced.live_folder(shutil.copytree(named, tmp_path / "U 盘"))


def test_data_put_in_the_folder_later_is_not_passed_over(named, tmp_path):
    stand_in = synced.live_folder(named)
    with pytest.raises(CannotStart, match="two sets of data"):
        moved_with_a_result(named)
    stand_in.rename(tmp_path / "not wanted")
    assert levels_in(synced.live_folder(named)) == [("A",)]


def test_a_move_that_could_not_rename_the_old_database_is_finished_later(named):
    stand_in = moved_with_a_result(named)
    (named / f"{synced.MOVED_PREFIX}{DATABASE}").rename(named / DATABASE)
    assert synced.live_folder(named) == stand_in
    assert not (named / DATABASE).exists()


def test_an_installation_in_onedrive_carries_on_and_leaves_its_backups_there(tmp_path):
    home = os.fspath(tmp_path / "home")
    server = Server(tmp_path, HOME=home, XDG_DATA_HOME=home, WIN_PD_OVERRIDE_LOCAL_APPDATA=home)
    with server:
        organizer = server.organizer
        organizer.post("events/", {"slug": "cup", "name": "工会杯", "preset": "njfu"})
        old = organizer.post("backups/")["name"]
        organizer.patch("events/cup/", {"name": "改过名的工会杯"})
    key = (server.data / "secret-key").read_text()
    server.data = server.data.rename(tmp_path / "OneDrive")
    server.environment["TOUYOU_DATA"] = os.fspath(server.data)
    with server:
        assert organizer.get("events/cup/")["name"] == "改过名的工会杯"
        listed = organizer.get("backups/")
    [stand_in] = [path.parent for path in (tmp_path / "home").rglob(DATABASE)]
    assert (stand_in / "secret-key").read_text() == key
    assert str(stand_in) in (server.data / synced.NOTE).read_text(encoding="utf-8")
    assert listed["second_folder"] == str(server.data)
    left = {path.name for path in server.data.rglob("*.sqlite3")}
    assert {old} < left == {backup["name"] for backup in listed["backups"]}


def test_the_folder_is_offered_for_backups_until_there_is_a_second_one(contest, settings, named, tmp_path):
    settings.DATA_DIR, settings.SYNCED_DIR = tmp_path, named
    event = contest(0)
    assert f'name="folder" value="{named}"' in event.visit().text
    assert event.api.get("/api/v1/backups/").json()["offered_folder"] == str(named)
    backups.second_folder_setting().write_text(str(named), encoding="utf-8")
    assert 'name="folder"' not in event.visit().text
