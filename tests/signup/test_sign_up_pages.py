import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from tests.support.contest import expect
from tests.support.signing_up import list_units, opened, signed_up
from tournament.signup.queries.check_in import checked_in
from tournament.signup.services import entrant

TYPED = {"player1": "<b>甲</b>", "phone1": "19900000001", "player2": "乙", "unit": "图书馆"}


def no_cookies():
    return Client(enforce_csrf_checks=True)


def key_in(response):
    return re.search(r'name="key" value="([^"]+)"', response.text)[1]


def test_the_entry_list_links_to_the_form_only_while_it_is_open(contest):
    event = contest()
    assert "sign-up/" not in event.public().text
    assert "<form" not in event.public("sign-up/").text
    assert f"/e/{event.slug}/sign-up/" in opened(event).public().text
    assert 'name="player2"' in event.public("sign-up/").text
    assert "sign-up/" not in opened(event, open=False).public().text


def test_a_form_sent_twice_without_cookies_leads_to_the_same_private_page(contest):
    event = opened(contest())
    address = f"/e/{event.slug}/sign-up/"
    typed = {**TYPED, "key": key_in(no_cookies().get(address))}
    first, second = (expect(no_cookies().post(address, typed), 302).url for _tap in range(2))
    assert first == second
    assert "&lt;b&gt;甲" in expect(no_cookies().get(first), 200).text
    assert len(event.get("teams/")) == 1
    stranger = no_cookies().post(address, {**TYPED, "key": key_in(no_cookies().get(address))})
    assert first not in expect(stranger, 409).text


def test_a_phone_that_lost_the_reply_finds_its_link_by_filling_in_a_fresh_form(contest):
    address, phone = f"/e/{opened(contest()).slug}/sign-up/", Client()
    links = {expect(phone.post(address, {**TYPED, "key": key_in(phone.get(address))}), 302).url for _try in range(2)}
    assert len(links) == 1


def test_the_form_leads_a_browser_back_to_its_sign_up_for_its_phone_number_but_not_at_an_organizers_desk(contest):
    event = opened(contest())
    address, phone, desk = f"/e/{event.slug}/sign-up/", Client(), Client()
    link = expect(phone.post(address, TYPED), 302).url
    page = phone.get(address).text
    assert link not in page
    asked = {"reopen": re.search(r'name="reopen" value="(\d+)"', page)[1], "phone": "199 0000 0001"}
    assert expect(phone.post(address, asked), 302).url == link
    for browser, typed in (phone, "19900000002"), (phone, ""), (Client(), "19900000001"):
        assert "does not have this phone number" in browser.post(address, {**asked, "phone": typed}).text
    phone.post(link + "cancel/")
    assert 'name="reopen"' not in phone.get(address).text

    desk.force_login(event.event.organizers.get())
    link = expect(desk.post(address, TYPED), 302).url
    assert link not in desk.get(address).text + str(desk.cookies)


def test_a_phone_number_of_two_teams_is_flagged_even_if_one_is_waiting(contest):
    event = opened(contest(teams_per_unit=1))
    address = f"/e/{event.slug}/sign-up/"
    expect(Client().post(address, {**TYPED, "phone2": TYPED["phone1"]}), 302)
    assert "same phone number" not in event.visit("teams/sign-up/").text
    expect(Client().post(address, {**TYPED, "player1": "丙", "player2": "丁"}), 302)
    assert "19900000001 · &lt;b&gt;甲&lt;/b&gt; / 乙, 丙 / 丁" in event.visit("teams/sign-up/").text


def test_a_team_left_out_is_told_why_and_the_organizer_is_offered_an_undo(contest):
    event = opened(contest(2, drawn=False))
    link = signed_up(event, 3)["link"]
    event.submit("teams/check-in/", {"q": "1"})
    done = event.submit("teams/check-in/leave-out/", {"seen": [3]})
    assert re.search(r"Absent teams left out: 1.\s*<button[^>]*>Undo", done.text)
    for page in (link, f"/k/t/{event.event.teams.get(number=3).token}/"):
        assert "did not check in, so it is not being paired" in Client().get(page).text


def test_a_refusal_keeps_what_was_typed_and_a_flood_is_a_429(contest, monkeypatch):
    address = f"/e/{opened(contest(1, max_teams=None)).slug}/sign-up/"
    assert 'value="199000"' in expect(Client().post(address, {**TYPED, "phone1": "199000"}), 400).text
    assert 'name="namesakes"' in expect(Client().post(address, {**TYPED, "player2": "选手001甲"}), 409).text
    expect(Client().post(address, {**TYPED, "player2": "选手001甲", "namesakes": "on"}), 302)
    monkeypatch.setattr(entrant, "MOST_IN_WINDOW", 1)
    assert 'value="丙"' in expect(Client().post(address, {**TYPED, "player1": "丙"}), 429).text


def test_a_private_link_changes_nothing_until_a_form_is_sent(contest):
    event = opened(contest())
    link, logged = signed_up(event, 1)["link"], event.actions()
    for page in ("", "amend/", "cancel/"):
        assert "no-store" in expect(no_cookies().get(link + page), 200)["Cache-Control"]
    assert event.actions() == logged
    assert "changes are saved" in no_cookies().post(link + "amend/", TYPED, follow=True).text
    assert event.get("teams/1/")["unit"] == "图书馆"
    assert "is cancelled" in no_cookies().post(link + "cancel/", follow=True).text
    expect(no_cookies().get(link + "amend/"), 409)


def test_the_token_on_a_teams_card_opens_no_sign_up(contest):
    event = opened(contest())
    mine, card = signed_up(event, 1), event.event.teams.get().token
    for wrong in (card, "cut-short"):
        assert "ask the organizer" in expect(Client().post(f"/k/s/{wrong}/cancel/"), 404).text
    expect(Client().post("/k/s/%00/cancel/"), 404)
    for page in (Client().get(f"/k/t/{card}/", follow=True), event.public(), event.public("sign-up/")):
        assert mine["token"] not in page.text
        assert mine["players"][0]["phone"] not in page.text
    assert mine["link"] in event.visit("teams/sign-up/links/").text


def test_a_team_checks_itself_in_only_while_that_is_allowed(contest):
    event = contest(2)
    card = f"/k/t/{event.event.teams.get(number=1).token}/"
    assert "check-in desk" in expect(no_cookies().post(card + "check-in/"), 409).text
    event.submit("teams/check-in/phones/", {"allow": ""})
    assert f"{card}check-in/" in no_cookies().get(card + "check-in/", follow=True).text
    assert checked_in(event.event) == set()
    assert "has checked in" in no_cookies().post(card + "check-in/", follow=True).text
    assert checked_in(event.event) == {1}


def test_only_a_laptop_is_told_that_sign_up_in_advance_needs_a_server(contest, settings):
    event = contest()
    assert "问卷星" in event.visit("teams/sign-up/").text
    settings.PUBLIC_URL = "https://cards.example"
    page = event.visit("teams/sign-up/").text
    assert "问卷星" not in page
    assert f"https://cards.example/e/{event.slug}/sign-up/" in page


def test_units_are_pasted_from_a_sheet_and_read_back_as_they_were_meant(contest):
    event = contest(teams_per_unit=None)
    event.submit("teams/sign-up/units/", {"units": "图书馆\t2\n\n理学院，３\n车间 3,\n后勤"})
    listed = [(unit["name"], unit["quota"]) for unit in event.get("sign-up/")["units"]]
    assert listed == [("图书馆", 2), ("理学院", 3), ("车间 3", None), ("后勤", None)]
    assert "图书馆 2\n理学院 3\n车间 3,\n后勤" in event.visit("teams/sign-up/units/").text


def test_a_team_whose_unit_was_taken_off_the_list_can_still_amend(contest):
    event = opened(contest())
    link = signed_up(event, 1, unit="图书馆")["link"]
    expect(list_units(event, 理学院=1), 200)
    assert '<option value="图书馆" selected>' in Client().get(link + "amend/").text
    expect(Client().post(link + "amend/", TYPED), 302)


def test_a_team_entered_after_the_list_of_absentees_was_shown_is_not_left_out(contest):
    event = contest(3, drawn=False)
    assert "3 teams match" in event.submit("teams/check-in/", {"q": "xuanshou"}).text
    event.submit("teams/check-in/", {"q": "1"})
    assert "Teams not checked in: 2." in event.visit().text
    event.submit("teams/check-in/leave-out/", {"seen": [1, 2]})
    assert event.snapshot.active == (1, 3)


def test_no_page_invites_to_sign_up_after_the_deadline_or_once_round_one_is_paired(contest, monkeypatch):
    deadline = timezone.now() + timedelta(hours=1)
    event = opened(contest(2), deadline=deadline.isoformat())
    own, form = signed_up(event, 3)["link"], f'href="/e/{event.slug}/sign-up/"'
    assert [form in page.text for page in (event.public(), event.stranger.get(own))] == [True, True]
    with monkeypatch.context() as later:
        later.setattr(timezone, "now", lambda: deadline)
        assert [form in page.text for page in (event.public(), event.stranger.get(own))] == [False, False]
    assert form in event.public().text
    event.draft()
    assert form not in event.public().text
