import pytest
from django.test import Client

from tests.support.contest import expect, new_organizer, refusal
from tournament.backups.queries.backups import BackupOccasion, all_backups
from tournament.backups.services import deleting
from tournament.models import Event
from tournament.models.tokens import new_stamp
from tournament.startup.demo import open_demo

NAME = "教职工掼蛋比赛"


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.mark.django_db(transaction=True)
def test_an_event_with_results_is_deleted_by_its_name_and_a_backup_still_holds_it(contest):
    event = contest(4)
    event.play()
    expect(event.call("POST", "penalties/", {"team": 1, "points": -1, "reason": "迟到"}), 201)
    assert "give its name too" in refusal(event.call("DELETE", ""), 409)
    assert "not this event" in expect(event.submit("settings/delete/", {"name": "别的比赛"}), 400).text
    assert all_backups() == []
    assert "is deleted" in event.submit("settings/delete/", {"name": NAME}).text
    expect(event.public(), 404)
    [backup] = all_backups()
    assert (backup.occasion, NAME.encode() in backup.path.read_bytes()) == (BackupOccasion.DELETED, True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("by_page", [False, True])
def test_an_event_that_cannot_be_read_can_be_deleted(contest, by_page):
    event = contest(4)
    event.play()
    Event.objects.update(game="bridge", play_stamp=new_stamp())
    expect(event.visit(), 409)
    if by_page:
        expect(event.visit("settings/delete/"), 200)
        assert "is deleted" in event.submit("settings/delete/", {"name": NAME}).text
    else:
        expect(event.call("DELETE", f"?name={NAME}"), 204)
    assert not Event.objects.exists()


def test_an_event_that_never_had_a_result_needs_no_name_in_the_api(contest):
    event = contest(3)
    event.pair()
    expect(event.call("DELETE", ""), 204)
    expect(event.call("GET", ""), 404)


def test_an_event_is_kept_if_it_changes_after_its_backup(contest, monkeypatch):
    event = contest(2)
    monkeypatch.setattr(deleting, "back_up_everywhere", lambda _occasion: event.play())
    assert "just changed" in refusal(event.call("DELETE", f"?name={NAME}"), 409)
    assert event.snapshot.complete_rounds == 1


def test_only_the_first_organizer_may_delete_a_sample_that_nobody_took_up(organizer):
    sample, first, other = open_demo()[0], Client(), Client()
    first.force_login(organizer)
    other.force_login(new_organizer())
    address = f"/o/{sample.slug}/settings/delete/"
    assert [address in client.get("/").text for client in (first, other)] == [True, False]
    expect(other.post(address, {"name": sample.name}), 403)
    expect(first.post(address, {"name": sample.name}), 302)
    assert not Event.objects.filter(slug=sample.slug).exists()
