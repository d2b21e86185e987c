"""The interfaces are made up, and no request leaves the test's process."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.contest import expect, new_organizer, refusal
from tournament.core import hall_switch, network
from tournament.hall.queries.activity import a_round_is_being_played, an_event_is_under_way
from tournament.hall.services.printed_codes import note_printed

WIFI, CABLE, PHONE = "192.0.2.10", "198.51.100.7", "192.0.2.55"
LAPTOP = {"HTTP_HOST": "127.0.0.1:8000"}


@pytest.fixture
def interfaces(monkeypatch, settings, tmp_path):
    found = [("lo", "127.0.0.1"), ("Wi-Fi", WIFI), ("Ethernet", CABLE)]
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv(network.PORT_VARIABLE, "8000")
    hall_switch.turn(on=True)
    monkeypatch.setattr(network, "interfaces", lambda: found)
    return found


@pytest.fixture
def event(contest, interfaces):
    made = contest(4)
    made.browser.defaults.update(LAPTOP)
    made.api.defaults.update(LAPTOP)
    return made


def scan(event, address, device=PHONE):
    return Client().get(f"/e/{event.slug}/hello/", HTTP_HOST=f"{address}:8000", REMOTE_ADDR=device)


def test_the_chosen_address_goes_into_every_link_and_gives_way_while_it_is_gone(event, interfaces, rf):
    assert f"http://{WIFI}:8000/e/{event.slug}/hello/" in event.visit("hall/connect/").text
    event.submit("hall/connect/", {"address": CABLE})
    assert f"http://{CABLE}:8000/e/{event.slug}/" in event.visit().text
    assert network.link_for_others(rf.get("/", HTTP_HOST=f"{WIFI}:8000"), "/") == f"http://{CABLE}:8000/"

    unplugged = interfaces.pop()
    assert event.get("connection/")["origin"] == f"http://{WIFI}:8000"
    assert "no longer has" in event.visit("hall/connect/").text
    interfaces.append(unplugged)
    assert event.get("connection/")["origin"] == f"http://{CABLE}:8000"
    assert event.call("PUT", "connection/", {"address": ""}).json()["origin"] == f"http://{WIFI}:8000"


@pytest.mark.parametrize("address", ["203.0.113.1", "127.0.0.1", "无线网"])
def test_only_a_listed_address_can_be_chosen(event, address):
    assert address in refusal(event.call("PUT", "connection/", {"address": address}), 400)
    assert network.chosen_address() == ""


def test_the_page_says_why_no_phone_can_reach_the_laptop(event, interfaces):
    interfaces.clear()
    assert "is on no network" in event.visit("hall/connect/").text
    hall_switch.turn(on=False)
    page = event.visit("hall/connect/").text
    assert "Phones cannot reach this computer yet" in page
    assert "<svg" not in page + event.public("screen/code/", **LAPTOP).text
    assert "Open to the hall" in refusal(event.call("PUT", "connection/", {"address": WIFI}), 409)


def test_the_switch_is_beside_every_link_for_phones_until_it_is_on(event, monkeypatch):
    monkeypatch.setattr(hall_switch, "is_listening", hall_switch.is_on)  # As a web process would see to.
    expect(event.call("POST", "referees/", {"name": "Referee"}), 201)
    expect(event.call("POST", "invitations/", {"invitee": "Colleague"}), 201)
    pages = ["", "hall/referees/", "teams/sign-up/", "hall/print/team-cards/", "settings/organizers/"]
    hall_switch.turn(on=False)
    for page in [*pages, "hall/connect/"]:
        assert re.search(r'(?s)role="switch" aria-checked="false".*the firewall may ask', event.visit(page).text), page

    back = f"/o/{event.slug}/hall/referees/"
    assert event.browser.post("/hall/", {"open": "yes", "next": back}).url == back
    assert event.api.get("/api/v1/hall/").json() == {"open": True, "address": f"http://{WIFI}:8000", "may_switch": True}
    assert [page for page in pages if 'role="switch"' in event.visit(page).text] == []
    assert 'aria-checked="true"' in event.visit("hall/connect/").text
    assert event.browser.post("/hall/", {"open": "no", "next": "//elsewhere.test/"}).url == "/"
    assert not hall_switch.is_on()


def test_another_organizer_is_told_who_can_switch(event):
    hall_switch.turn(on=False)
    event.event.organizers.add(other := new_organizer())
    event.browser.force_login(other)
    assert f"Only the first organizer, {event.organizer.username}, can" in event.visit().text
    assert event.browser.post("/hall/", {"open": "yes"}).status_code == 403
    assert not hall_switch.is_on()


def test_an_event_is_under_way_from_its_first_round_and_played_while_tables_are_out(event):
    def activity():
        return an_event_is_under_way(), a_round_is_being_played()

    assert activity() == (False, False)
    event.play()
    assert activity() == (True, False)
    event.pair()
    assert activity() == (True, True)
    event.event.log.update(at=timezone.now() - timedelta(days=1))
    assert activity() == (True, False)


def test_a_public_server_has_nothing_to_choose_and_counts_visits_through_its_proxy(event, settings):
    settings.PUBLIC_URL = "https://touyou.example.org"
    assert "fixed address" in refusal(event.call("PUT", "connection/", {"address": WIFI}), 409)
    assert "fixed address" in refusal(event.api.put("/api/v1/hall/", {"open": False}), 409)
    assert 'role="switch"' not in event.visit("hall/connect/").text
    scan(event, "127.0.0.1", device="127.0.0.1")
    assert event.get("connection/")["reached_at"]


def test_a_phone_counts_for_the_address_it_used_and_for_an_hour(event):
    assert "This phone is connected" in scan(event, CABLE).text
    assert "No phone has got through" in event.visit("hall/connect/").text
    scan(event, WIFI)
    assert "A phone got through" in event.visit("hall/connect/").text
    event.event.phone_visits.update(at=timezone.now() - timedelta(minutes=61))
    assert event.get("connection/")["reached_at"] is None


def test_neither_the_laptop_itself_nor_a_strange_host_name_counts_as_a_phone(event):
    assert "proves nothing" in scan(event, WIFI, device=WIFI).text
    scan(event, "elsewhere.test")
    assert not event.event.phone_visits.exists()


def test_printed_codes_go_out_of_date_with_the_address_until_they_are_replaced(event, interfaces):
    for token in ("one", "two"):
        note_printed(event.event, "team-cards", f"http://{WIFI}:8000/k/{token}/")
    assert "out of date" not in event.visit().text
    del interfaces[1]
    for page in ("", "hall/connect/"):
        assert f"They lead to http://{WIFI}:8000, and phones now use http://{CABLE}:8000." in event.visit(page).text
    note_printed(event.event, "hall-poster", f"http://{CABLE}:8000/e/cup/")
    assert event.get("connection/")["outdated"] == [f"http://{WIFI}:8000"]
    assert "out of date" not in event.submit("hall/connect/codes-replaced/", {"address": f"http://{WIFI}:8000"}).text

    interfaces.clear()
    assert "cannot reach this computer at present" in event.visit().text
    replaced = event.call("POST", "connection/codes-replaced/", {"addresses": [f"http://{CABLE}:8000"]})
    assert replaced.json()["outdated"] == []


def test_codes_printed_with_no_network_are_flagged_only_once_there_is_one(event, interfaces):
    note_printed(event.event, "hall-poster", "http://127.0.0.1:8000/e/cup/")
    assert event.get("connection/")["outdated"] == ["http://127.0.0.1:8000"]
    interfaces.clear()
    assert event.get("connection/")["outdated"] == []


def test_the_screens_code_follows_the_address(event, interfaces):
    assert f"http://{WIFI}:8000/e/{event.slug}/" in event.public("screen/code/", **LAPTOP).text
    del interfaces[1]
    assert f"http://{CABLE}:8000/e/{event.slug}/" in event.public("screen/code/", **LAPTOP).text


def test_the_laptops_addresses_are_for_organizers_only(event):
    expect(event.call("GET", "connection/", client=event.stranger), 401)
    expect(event.call("PUT", "connection/", {"address": CABLE}, client=event.stranger), 401)


def test_each_print_out_leaves_the_notice_as_it_is_printed_again_and_the_notice_with_the_last(event, interfaces):
    event.call("POST", "referees/", {"name": "李裁判"})
    keys = ["hall-poster", "sign-up-poster", "referee-cards", "team-cards"]
    for key in keys:
        expect(event.visit(f"hall/print/{key}/"), 200)
    hall = interfaces[:]
    interfaces.clear()
    event.visit("hall/print/hall-poster/")  # Codes that no phone can open replace nothing.
    interfaces.extend(one for one in hall if one[1] != WIFI)
    expect(event.visit("hall/print/team-cards/?team=1"), 200)  # Nor does one card replace all.
    assert "重印裁判卡" in event.visit("?lang=zh-hans").text
    for done, key in enumerate(keys):
        assert re.findall(r'id="reprint-([\w-]+)"', event.visit().text) == keys[done:]
        event.visit(f"hall/print/{key}/")
    assert "codes-replaced" not in event.visit().text


def test_a_sign_up_form_that_no_phone_can_reach_leads_to_connecting_phones(event):
    hall_switch.turn(on=False)
    assert f'href="/o/{event.slug}/hall/connect/"' in event.visit("teams/sign-up/").text


def test_the_console_of_a_finished_event_asks_for_no_reprints(event, interfaces):
    note_printed(event.event, "hall-poster", f"http://{WIFI}:8000/e/cup/")
    event.play()
    expect(event.call("POST", "finish/", {"reason": "闭馆"}), 200)
    del interfaces[1]
    assert "out of date" not in event.visit().text
    assert "out of date" in event.visit("hall/connect/").text
