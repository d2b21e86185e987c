import pytest
from django.db.models import F
from django.test import Client
from rest_framework.authtoken.models import Token

from tests.support.contest import expect
from tournament.accounts.services.logins import MOST_TRIES, WINDOW
from tournament.models import LoginAttempt, User

PASSWORD = "four kings and a flush"
NEW = {"password": "a bomb of eight jacks", "password_again": "a bomb of eight jacks"}


@pytest.fixture
def wang(db):
    return User.objects.create_user("Wang1", password=PASSWORD)


def sign_in(client, username="Wang1", password=PASSWORD, query=""):
    return client.post(f"/accounts/login/{query}", {"username": username, "password": password})


def is_signed_in(client):
    return client.get("/accounts/password/").status_code == 200


@pytest.mark.parametrize("typed", ["Wang1", " wang1 ", "Ｗａｎｇ１"])
def test_a_name_is_recognised_in_any_case_or_width(client, wang, typed):
    assert sign_in(client, typed).url == "/"
    assert is_signed_in(client)


@pytest.mark.parametrize(("wanted", "reached"), [("/o/cup/", "/o/cup/"), ("https://example.org/", "/"), ("", "/")])
def test_signing_in_leads_on_to_our_own_pages_only(client, wang, wanted, reached):
    assert sign_in(client, query=f"?next={wanted}").url == reached


@pytest.mark.parametrize("name", ["Wang1", "nobody", "x" * 5000])
def test_a_wrong_password_or_name_gets_one_answer_and_keeps_the_name(client, wang, name):
    page = expect(sign_in(client, name, "wrong guess"), 400).text
    assert "The user name or the password is wrong" in page
    assert f'value="{name}"' in page
    assert "wrong guess" not in page


def test_a_disabled_account_cannot_sign_in(client, wang):
    User.objects.update(is_active=False)
    expect(sign_in(client), 400)


def test_wrong_passwords_pause_that_account_for_a_while_and_no_other_at_the_same_address(client, wang):
    User.objects.create_user("Li", password=PASSWORD)
    for attempt in range(MOST_TRIES):
        expect(sign_in(client, ["Wang1", "WANG1"][attempt % 2], "wrong"), 400)
    assert "Try again in 10 min" in expect(sign_in(client), 429).text
    expect(sign_in(Client(), "Li"), 302)

    LoginAttempt.objects.update(at=F("at") - WINDOW)
    expect(sign_in(client), 302)


def test_a_clock_set_back_does_not_stretch_the_pause(client, wang):
    for _attempt in range(MOST_TRIES):
        sign_in(client, password="wrong")
    LoginAttempt.objects.update(at=F("at") + 48 * WINDOW)
    expect(sign_in(client), 302)


def test_signing_in_starts_the_count_afresh(client, wang):
    for _round in range(2):
        for _attempt in range(MOST_TRIES - 1):
            sign_in(client, password="wrong")
        expect(sign_in(client), 302)


def test_with_no_account_yet_the_page_says_where_to_get_one(client, db):
    assert "There is no account yet" in client.get("/accounts/login/").text


def test_only_a_post_signs_out(client, wang):
    sign_in(client)
    client.get("/accounts/logout/")
    assert is_signed_in(client)
    client.post("/accounts/logout/")
    assert not is_signed_in(client)


def test_a_new_password_keeps_this_browser_signed_in_and_closes_every_other_way_in(client, wang):
    other = Client()
    sign_in(client), sign_in(other), Token.objects.create(user=wang)
    expect(client.post("/accounts/password/", {"old_password": PASSWORD, **NEW}), 302)
    assert is_signed_in(client)
    assert not is_signed_in(other)
    assert not Token.objects.exists()
    expect(sign_in(other), 400)
    expect(sign_in(other, password=NEW["password"]), 302)


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        ({"old_password": "wrong"}, "not your current password"),
        ({"password_again": "something else"}, "The two passwords differ"),
        ({"password": "k1ng", "password_again": "k1ng"}, "at least 8 characters"),
        ({"password": "12345678", "password_again": "12345678"}, "too easy to guess"),
    ],
)
def test_a_slip_in_changing_the_password_is_named_and_changes_nothing(client, wang, slip, complaint):
    sign_in(client)
    assert complaint in expect(client.post("/accounts/password/", {"old_password": PASSWORD, **NEW, **slip}), 400).text
    assert User.objects.get().check_password(PASSWORD)
