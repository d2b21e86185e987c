"""Access that was taken away and phone numbers that were erased stay so, whatever is restored."""

import json
import shutil
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from rest_framework.authtoken.models import Token

from tests.support.backups import (
    ON_SQLITE,
    back_up,
    choose,
    clock_off_by,
    elsewhere,
    lose_the_database,
    move_to_a_new_laptop,
    restore,
)
from tests.support.contest import Contest, expect, generated_team, new_organizer
from tournament.accounts.services import accounts
from tournament.backups.queries import backups
from tournament.backups.services.schedule import BackupSchedule
from tournament.models import Individual, Invitation, Player, Referee, SignUp, Team, User

pytestmark = ON_SQLITE
NEW_PASSWORD = "a new and better password"


class Access:
    """One of each way in, to be taken away."""

    def __init__(self, event):
        self.event, self.colleague, self.browser = event, new_organizer(), Client()
        event.event.organizers.add(self.colleague)
        self.browser.force_login(self.colleague)
        Token.objects.create(user=self.colleague)
        self.card = event.call("POST", "referees/", {"name": "Zone 1"}).json()
        event.call("POST", "invitations/", {"invitee": "Somebody"})

    def take_away(self):
        event = self.event
        expect(event.call("DELETE", f"referees/{self.card['id']}/"), 204)
        expect(event.call("DELETE", f"organizers/{self.colleague.pk}/"), 204)
        assert event.call("POST", "teams/1/new-card/", {}).status_code < 300
        accounts.reset_password(accounts.reset_invitation(self.colleague), self.colleague, NEW_PASSWORD)
        self.new_card = event.call("POST", "referees/", {"name": "Zone 2"}).json()
        self.new_invitation = event.call("POST", "invitations/", {"invitee": "Somebody"}).json()
        self.team_tokens = list(Team.objects.order_by("pk").values_list("token"))

    def check_taken_away(self):
        assert [card.token for card in Referee.objects.filter(revoked_at=None)] == [self.new_card["token"]]
        assert list(self.event.event.organizers.all()) == [self.event.organizer]
        assert list(Team.objects.order_by("pk").values_list("token")) == self.team_tokens
        assert User.objects.get(pk=self.colleague.pk).check_password(NEW_PASSWORD)
        assert not Token.objects.filter(user=self.colleague).exists()
        assert [link.token for link in Invitation.objects.all()] == [self.new_invitation["token"]]
        assert self.browser.get("/backups/").url.startswith("/accounts/login/")
        assert self.event.actions().count("revoke_referee") == 1


def test_a_restore_and_its_undoing_bring_back_no_access_and_sign_nobody_out(event):
    access, name = Access(event), back_up(event)
    with clock_off_by(-timedelta(days=1)):
        access.take_away()
    for _time in range(2):
        name = expect(restore(event, name), 200).json()["replaced"]
        access.check_taken_away()
        expect(event.visit(), 200)


@pytest.mark.parametrize("lost", ["database", "laptop"])
def test_access_stays_away_when_only_backups_are_left(event, stick, settings, lost):
    access = Access(event)
    expect(choose(event, stick), 200)
    [early], schedule = backups.backups_under(stick), BackupSchedule(at=0)
    elsewhere(access.take_away)
    schedule.look(1)
    lose_the_database() if lost == "database" else move_to_a_new_laptop(settings)
    call_command("restore", str(early.path))
    access.check_taken_away()


def test_a_spare_laptop_that_is_behind_brings_back_no_access(event, stick, tmp_path):
    access = Access(event)
    rehearsed = shutil.copy(backups.main_folder() / back_up(event), tmp_path)
    access.take_away()
    expect(choose(event, stick), 200)
    shutil.rmtree(backups.main_folder())
    backups.second_folder_setting().unlink()
    lose_the_database()
    call_command("restore", rehearsed)
    assert Referee.objects.get().revoked_at is None
    call_command("restore", str(stick))
    access.check_taken_away()


def test_access_stays_away_from_an_event_that_was_gone_meanwhile(contest):
    before = back_up(first := contest())
    access = Access(event := contest(4))
    early = back_up(event)
    access.take_away()
    expect(restore(first, before), 200)
    expect(restore(first, early), 200)
    access.check_taken_away()


def test_others_neither_read_paths_nor_push_out_the_manual_backups(event, stick, tmp_path):
    expect(choose(event, stick), 200)
    kept, other = [back_up(event), back_up(event)], Contest(new_organizer())
    for _time in range(21):
        back_up(other)
    assert {backup.name for backup in backups.all_backups()} >= set(kept)
    shutil.rmtree(stick)
    back_up(other)
    for reply in other.api.get("/api/v1/backups/"), other.browser.get("/backups/"), other.visit():
        assert "Plug the USB stick in" in reply.text
        assert not [secret for secret in (str(tmp_path), f'"{event.slug}"') if secret in reply.text]

    other.event.delete()
    replies = [other.api.get("/api/v1/backups/"), other.api.post("/api/v1/backups/")]
    replies += [other.browser.get("/backups/"), other.browser.post("/backups/now/")]
    assert {reply.status_code for reply in replies} == {403}


def holding_phones(*folders):
    phones = [f"1990{player}00000{team}".encode() for team in "123" for player in "01"]
    found = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return [path.name for path in found if any(phone in path.read_bytes() for phone in phones)]


def test_erased_numbers_leave_every_backup_and_the_stick_when_it_is_back(finished, stick, tmp_path):
    expect(choose(finished, stick), 200)
    name, schedule = back_up(finished), BackupSchedule(at=0, purged_at=0)
    lose_the_database()
    call_command("restore", "latest")
    [damaged] = backups.main_folder().glob(f"damaged-*/{backups.database_file().name}")
    damaged.write_bytes(b"rubbish 19901000003 rubbish")
    shutil.copytree(backups.installation_subfolder(stick), stick / "touyou-backups-before")
    stick.rename(pocket := tmp_path / "pocket")

    assert finished.call("POST", "erase-phones/", {}).json() == {"erased": 6}
    assert holding_phones(pocket)
    assert holding_phones(backups.main_folder()) == []
    pocket.rename(stick)
    schedule.look(1)
    assert (holding_phones(stick), backups.troubles()) == ([], [])
    expect(restore(finished, name), 200)
    assert "1990" not in json.dumps([finished.get("archive/")["players"], SignUp.objects.last().waiting_entry])
    assert finished.actions().count("erase_phones") == 1


def test_a_backup_or_archive_kept_elsewhere_brings_no_erased_number_back(finished, tmp_path):
    kept = shutil.copy(backups.main_folder() / back_up(finished), tmp_path / "kept.sqlite3")
    archive = finished.get("archive/")
    expect(finished.call("POST", "erase-phones/", {}), 200)
    call_command("restore", kept)
    expect(finished.api.post("/api/v1/archives/?slug=copy", archive), 201)
    assert {player.phone for player in Player.objects.all()} == {""}
    back_up(finished)
    assert holding_phones(backups.main_folder()) == []


def test_a_leaders_number_is_erased_like_the_others(contest):
    event = contest(2, "jiangsu", players=4, boards=2, rounds=1, max_teams=2)
    leader = {"leader": "陈实", "leader_phone": "19900000009"}
    expect(event.call("PATCH", "teams/1/", leader), 200)
    expect(event.call("PATCH", "sign-up/", {"open": True}), 200)
    expect(event.call("POST", "sign-ups/", {"players": [{"name": name} for name in "甲乙丙丁"], **leader}), 201)
    event.play()
    expect(event.call("POST", "finish/", {}), 200)
    back_up(event)
    archive = event.get("archive/")
    assert event.call("POST", "erase-phones/", {}).json() == {"erased": 10}
    assert holding_phones(backups.main_folder()) == []
    expect(event.api.post("/api/v1/archives/?slug=copy", archive), 201)
    assert "19900" not in json.dumps([event.get("archive/"), event.api.get("/api/v1/events/copy/archive/").json()])


def test_the_numbers_of_those_who_entered_alone_leave_the_backups_too(contest):
    event = contest(2, rounds=1)
    people = [{"name": f"选手{number}", "phone": f"1990000000{number}"} for number in (1, 2, 3)]
    expect(event.call("POST", "partners/", {"players": people[:2]}), 201)
    expect(event.call("POST", "partners/add/", {"players": people[2:]}), 201)
    event.play()
    expect(event.call("POST", "finish/", {}), 200)
    back_up(event)
    archive = event.get("archive/")
    assert holding_phones(backups.main_folder())
    assert event.call("POST", "erase-phones/", {}).json() == {"erased": 7}
    assert holding_phones(backups.main_folder()) == []
    expect(event.api.post("/api/v1/archives/?slug=copy", archive), 201)
    assert {one.phone for one in Individual.objects.all()} == {""}


def test_erasing_spares_other_events_and_numbers_entered_afterwards(finished, contest):
    other = contest(2)
    name = back_up(finished)
    expect(finished.call("POST", "erase-phones/", {}), 200)
    expect(restore(finished, name), 200)
    assert all(player["phone"] for player in other.get("archive/")["players"])
    Player.objects.filter(team__event=finished.event).update(phone="19912345678")
    expect(restore(finished, back_up(finished)), 200)
    assert {player["phone"] for player in finished.get("archive/")["players"]} == {"19912345678"}


@pytest.mark.parametrize("when", ["on deleting", "on the page", "through the API"])
def test_a_deleted_events_numbers_can_be_erased_from_the_backups(finished, stick, tmp_path, when):
    expect(choose(finished, stick), 200)
    name, later = back_up(finished), f"/backups/deleted/{finished.slug}/erase-phones/"
    (damaged := backups.main_folder() / "damaged-once").mkdir()
    (damaged / "touyou.sqlite3").write_bytes(b"rubbish 19901000003 rubbish")
    stick.rename(pocket := tmp_path / "pocket")
    expect(finished.api.post(f"/api/v1{later}"), 404)

    at_once = {"erase_phones": "on"} if when == "on deleting" else {}
    expect(finished.submit("settings/delete/", {"name": finished.event.name, **at_once}), 200)
    if not at_once:
        assert holding_phones(backups.main_folder())
        assert later in finished.browser.get("/backups/").text
        expect(finished.browser.get(later), 200)
        reply = finished.browser.post(later) if when == "on the page" else finished.api.post(f"/api/v1{later}")
        assert reply.status_code in (204, 302)
    assert later not in finished.browser.get("/backups/").text
    assert holding_phones(backups.main_folder()) == []
    assert b"19900000001" not in backups.database_file().read_bytes()
    pocket.rename(stick)
    BackupSchedule(at=0, purged_at=0).look(1)
    assert holding_phones(stick) == []
    expect(restore(finished, name), 200)
    assert [player["phone"] for player in finished.get("archive/")["players"]] == [""] * 4


def test_an_erased_event_that_is_imported_again_keeps_the_numbers_entered_afterwards(finished):
    archive = finished.get("archive/")
    expect(finished.call("DELETE", f"?name={finished.event.name}&erase_phones=true"), 204)
    expect(finished.api.post(f"/api/v1/archives/?slug={finished.slug}", archive), 201)
    assert {player.phone for player in Player.objects.all()} == {""}
    Player.objects.update(phone="19912345678")
    expect(restore(finished, back_up(finished)), 200)
    assert {player.phone for player in Player.objects.all()} == {"19912345678"}


@pytest.mark.parametrize("kind", ["database", "archive"])
def test_a_divisions_numbers_leave_the_backups_made_before_its_teams_were_moved_there(
    contest, stick, tmp_path, monkeypatch, kind
):
    monkeypatch.setattr(backups, "on_sqlite", lambda: kind == "database")
    event = contest(rounds=1)
    entries = [generated_team(number, group="男子组" if number < 3 else "女子组") for number in (1, 2, 3, 4)]
    expect(event.call("POST", "teams/", entries), 201)
    expect(choose(event, stick), 200)
    [on_the_stick], archive = backups.backups_under(stick), event.get("archive/")
    stick.rename(pocket := tmp_path / "pocket")
    event.slug = expect(event.call("POST", "divisions/from-groups/"), 200).json()["events"][1]
    expect(event.call("POST", "draw/", {}), 200)
    event.play()
    expect(event.call("POST", "finish/", {}), 200)
    expect(event.call("DELETE", "meet/"), 204)
    expect(event.call("POST", "erase-phones/", {}), 200)

    def kept_in(content):
        return [entry["players"][0]["phone"].encode() in content for entry in entries]

    assert kept_in((backups.main_folder() / on_the_stick.name).read_bytes()) == [True, True, False, False]
    pocket.rename(stick)
    BackupSchedule(at=0, purged_at=0).look(1)
    assert kept_in(on_the_stick.path.read_bytes()) == [True, True, False, False]
    purged = on_the_stick.path.stat()
    back_up(event)
    assert (on_the_stick.path.stat().st_mtime_ns, backups.troubles()) == (purged.st_mtime_ns, [])
    expect(event.api.post("/api/v1/archives/?slug=copy", archive), 201)
    assert kept_in(event.api.get("/api/v1/events/copy/archive/").content) == [True, True, False, False]
