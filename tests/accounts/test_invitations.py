import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from scoring.messages import Refusal
from tests.support.contest import expect, new_organizer
from tournament.accounts.queries import invitation_path
from tournament.accounts.services import accounts, logins, organizers
from tournament.models import Invitation, User

PASSWORD = "four kings and a flush"


def account(username="王老师", password=PASSWORD):
    return {"username": username, "password": password, "password_again": password}


def invite(cup, name="小李"):
    return invitation_path(organizers.invite(cup.event, cup.actor, name))


@pytest.fixture
def first_link(db):
    return invitation_path(accounts.first_organizer_invitation())


def test_the_first_link_makes_one_organizer_and_leads_to_a_new_event(client, first_link):
    for _preview in range(2):
        assert "Welcome" in expect(client.get(first_link), 200).text
    assert not User.objects.exists()

    assert client.post(first_link, account()).url == reverse("organizer:new-event")
    expect(client.get(reverse("organizer:new-event")), 200)
    assert "has been used" in expect(Client().post(first_link, account("another")), 404).text
    assert [user.username for user in User.objects.all()] == ["王老师"]
    assert accounts.first_organizer_invitation() is None


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (account("王 老师"), "no spaces"),
        (account("<b>"), "no spaces"),
        (account("名" * 101), "at most 100"),
        (account("\u200b"), "cannot be empty"),
        (account(password="short"), "at least 8 characters"),
        ({**account(), "password_again": "other"}, "passwords differ"),
    ],
)
def test_a_slip_on_the_form_is_named_and_leaves_the_link_good(client, first_link, slip, complaint):
    assert complaint in expect(client.post(first_link, slip), 400).text
    assert not User.objects.exists()
    expect(client.post(first_link, account()), 302)


def test_a_newcomer_follows_an_invitation_into_that_event_and_no_other(client, contest):
    cup, other = contest(), contest()
    link = invite(cup)
    assert cup.event.name in client.get(link).text
    assert client.post(link, account()).url == f"/o/{cup.slug}/"
    expect(client.get(f"/o/{cup.slug}/"), 200)
    expect(client.get(f"/o/{other.slug}/"), 403)
    assert cup.actions()[-2:] == ["invite_organizer", "add_organizer"]
    expect(Client().get(link), 404)


def test_a_name_that_is_taken_in_any_case_is_refused(client, contest):
    cup = contest()
    page = expect(client.post(invite(cup), account(cup.organizer.username.upper())), 400).text
    assert "already an account" in page


def test_someone_with_an_account_joins_by_a_button_and_not_by_looking(client, contest):
    cup, colleague = contest(), new_organizer()
    link = invite(cup)
    client.force_login(colleague)
    assert f"Join as {colleague.username}" in client.get(link).text
    assert not colleague.events.exists()
    expect(client.post(link), 302)
    assert colleague.events.get() == cup.event


def test_an_organizer_who_tries_their_own_link_does_not_use_it_up(client, contest):
    cup = contest()
    link = invite(cup)
    assert "still unused" in cup.browser.post(link, follow=True).text
    expect(client.get(link), 200)


def test_an_expired_link_is_dead(client, contest):
    link = invite(contest())
    Invitation.objects.update(expires_at=timezone.now())
    expect(client.post(link, account()), 404)


def test_an_invitation_to_a_deleted_event_does_not_become_a_first_link(client, contest):
    cup = contest()
    link = invite(cup)
    expect(cup.call("DELETE", ""), 204)
    expect(client.post(link, account()), 404)


def test_of_two_people_who_opened_one_link_together_only_one_gets_an_account(contest):
    cup = contest()
    token = organizers.invite(cup.event, cup.actor, "小李").token
    first, second = accounts.open_invitation(token), accounts.open_invitation(token)
    accounts.create_account(first, "quick", PASSWORD)
    with pytest.raises(Refusal, match="has been used"):
        accounts.create_account(second, "slow", PASSWORD)
    assert not User.objects.filter(username="slow").exists()


@pytest.fixture
def reset_password(capsys, transactional_db):
    def run(*arguments):
        call_command("reset_password", *arguments)
        return capsys.readouterr().out

    return run


def test_a_forgotten_password_is_replaced_through_a_printed_link_which_also_ends_a_pause(client, reset_password):
    User.objects.create_user("王老师", password="long forgotten")
    for _attempt in range(logins.MOST_TRIES):
        client.post("/accounts/login/", account())
    expect(client.post("/accounts/login/", account()), 429)

    assert "王老师" in reset_password()
    older, link = (re.search(r":8001(/k/\S+)", reset_password("王老师", "--port=8001"))[1] for _time in range(2))
    expect(client.get(older), 404)
    assert "王老师" in client.get(link).text
    assert User.objects.get().check_password("long forgotten")

    expect(client.post(link, account()), 302)
    expect(Client().post("/accounts/login/", account()), 302)
    expect(client.get(link), 404)


def test_a_misremembered_name_gets_the_list_of_accounts(reset_password, capsys):
    assert "no account yet" in reset_password()
    User.objects.create_user("王老师")
    with pytest.raises(SystemExit):
        reset_password("李老师")
    assert "王老师" in capsys.readouterr().out
    assert not Invitation.objects.exists()
