import re
from html import unescape

import pytest
from django.urls import reverse
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from tests.support.contest import expect, new_organizer, refusal
from tournament.accounts.services.accounts import reset_invitation
from tournament.accounts.services.logins import MOST_TRIES
from tournament.models import User


def client_of(user):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {Token.objects.create(user=user).key}")
    return client


def invite(cup, name):
    return expect(cup.call("POST", "invitations/", {"invitee": name}), 201).json()


def join(client, token):
    return client.post("/api/v1/account/join/", {"token": token})


def test_a_colleague_is_invited_joins_and_once_removed_cannot_come_back_by_a_link_they_saw(contest):
    cup, colleague = contest(), new_organizer()
    theirs = client_of(colleague)
    expect(join(theirs, invite(cup, "小李")["token"]), 204)
    assert {each["id"] for each in cup.get("organizers/")} == {cup.organizer.pk, colleague.pk}

    invite(cup, "小张")
    [seen] = cup.get("invitations/", client=theirs)
    assert seen["url"].endswith(f"/k/account/{seen['token']}/")
    expect(cup.call("DELETE", f"organizers/{colleague.pk}/"), 204)
    expect(join(theirs, seen["token"]), 404)
    expect(cup.call("GET", "log/", client=theirs), 403)
    assert cup.actions()[-2:] == ["remove_organizer", "revoke_invitation"]
    assert seen["token"] not in cup.call("GET", "log/").text


def test_a_revoked_invitation_is_dead(contest):
    cup = contest()
    invitation = invite(cup, "小李")
    expect(cup.call("DELETE", f"invitations/{invitation['id']}/"), 204)
    assert cup.get("invitations/") == []
    expect(join(client_of(new_organizer()), invitation["token"]), 404)


def test_an_event_reaches_only_its_own_invitations_and_organizers(contest):
    cup, other = contest(), contest()
    expect(cup.call("DELETE", f"invitations/{invite(other, '小李')['id']}/"), 404)
    expect(cup.call("DELETE", f"organizers/{new_organizer().pk}/"), 404)
    expect(cup.call("DELETE", f"organizers/{10**30}/"), 404)


def test_the_last_organizer_stays(contest):
    cup = contest()
    assert "without an organizer" in refusal(cup.call("DELETE", f"organizers/{cup.organizer.pk}/"), 409)


def test_joining_needs_an_invitation_to_an_event_that_is_not_yet_yours(contest):
    cup = contest()
    assert "still unused" in refusal(join(cup.api, invite(cup, "小李")["token"]), 409)
    assert "not an invitation" in refusal(join(cup.api, reset_invitation(new_organizer()).token), 400)


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "organizers/"),
        ("DELETE", "organizers/1/"),
        ("GET", "invitations/"),
        ("POST", "invitations/"),
        ("DELETE", "invitations/1/"),
    ],
)
def test_neither_the_public_nor_a_superuser_has_any_say(contest, method, path):
    cup = contest()
    expect(cup.call(method, path, client=cup.stranger), 401)
    expect(cup.call(method, path, client=client_of(User.objects.create_superuser("root"))), 403)


def test_a_new_password_comes_with_a_new_token(db):
    client = client_of(User.objects.create_user("wang", password="the old password"))
    change = {"old_password": "the old password", "password": "a bomb of eight jacks"}
    token = expect(client.put("/api/v1/account/password/", change), 200).json()["token"]
    expect(client.get("/api/v1/events/"), 401)
    expect(APIClient().get("/api/v1/events/", headers={"Authorization": f"Token {token}"}), 200)
    assert User.objects.get().check_password(change["password"])


def test_wrong_current_passwords_are_throttled_like_logins(organizer):
    client, change = client_of(organizer), {"old_password": "wrong", "password": "a bomb of eight jacks"}
    statuses = [client.put("/api/v1/account/password/", change).status_code for _try in range(MOST_TRIES + 1)]
    assert statuses == [400] * MOST_TRIES + [429]


@pytest.mark.parametrize("all_cards", [False, True])
def test_the_cards_that_a_removed_organizer_made_are_replaced_and_offered_for_printing(contest, all_cards):
    cup, colleague = contest(4), new_organizer()
    theirs = client_of(colleague)
    expect(join(theirs, invite(cup, "小李")["token"]), 204)
    cup.pair()
    cards = [
        cup.call("POST", "referees/", {"name": "一区", "tables": [1, 2]}, client=who).json() for who in (None, theirs)
    ]
    address = reverse("organizer:remove-organizer", args=[cup.slug, colleague.pk])
    page = cup.browser.post(address, {"all_cards": "on"} if all_cards else {}, follow=True).text

    def works(token):
        phone = APIClient(headers={"Authorization": f"Referee {token}"})
        return cup.put(1, {"absent": [1]}, client=phone).status_code == 200

    assert [works(card["token"]) for card in cards] == [not all_cards, False]
    new = [card for card in cup.get("referees/") if card["id"] > cards[1]["id"]]
    assert [(card["tables"], works(card["token"])) for card in new] == [([1, 2], True)] * (1 + all_cards)
    printing = unescape(re.search(r'href="([^"]+)">Print the new cards', page)[1])
    assert len(cup.browser.get(printing).context["items"]) == len(new)


def test_as_the_page_comes_no_card_that_a_removed_organizer_could_see_enters_a_result(contest):
    cup, colleague = contest(4), new_organizer()
    cup.event.organizers.add(colleague)
    expect(cup.call("POST", "rehearsal/", client=client_of(colleague)), 201)
    expect(cup.call("PUT", "self-reporting/", {"enabled": True}), 200)
    card = cup.call("POST", "referees/", {"name": "一区"}).json()
    seen = [f"/k/r/{card['token']}/", *(f"/k/t/{team.token}/" for team in cup.event.teams.all())]
    assert {cup.stranger.get(link).status_code for link in seen} == {200}

    address = f"settings/organizers/{colleague.pk}/remove/"
    ticked = {field.name: "on" for field in cup.visit(address).context["form"] if field.value()}
    assert reverse("printing:team-cards", args=[cup.slug]) in cup.submit(address, ticked).text
    assert 200 not in {cup.stranger.get(link).status_code for link in seen}
    assert not colleague.events.exists()


@pytest.mark.parametrize(
    ("rules", "reporting", "query", "still_open"),
    [
        ({}, True, "", [False, False]),
        ({}, False, "", [False, True]),
        ({"boards": 2}, False, "", [False, False]),
        ({}, True, "?all_cards=false&team_cards=false", [True, True]),
    ],
)
def test_the_api_replaces_the_same_cards_as_the_page(contest, rules, reporting, query, still_open):
    cup, colleague = contest(0, **rules), new_organizer()
    cup.event.organizers.add(colleague)
    players = [{"name": name} for name in "甲乙丙丁"[: 2 * rules.get("boards", 1)]]
    expect(cup.call("POST", "teams/", [{"players": players}]), 201)
    expect(cup.call("PUT", "self-reporting/", {"enabled": reporting}), 200)
    links = cup.call("POST", "referees/", {"name": "一区"}).json()["url"], f"/k/t/{cup.event.teams.get().token}/"
    form = cup.visit(f"settings/organizers/{colleague.pk}/remove/").context["form"]
    assert query or [not form[name].value() for name in ("all_cards", "team_cards")] == still_open
    expect(cup.call("DELETE", f"organizers/{colleague.pk}/{query}"), 204)
    assert [cup.stranger.get(link).status_code == 200 for link in links] == still_open


def test_the_way_to_a_new_password_says_so(contest):
    assert '<a href="/accounts/password/">Change password</a>' in contest().visit().text
