from django.test import Client

from tests.support.contest import expect


def test_half_a_range_is_refused_and_what_was_typed_is_kept(contest):
    page = expect(contest().submit("hall/referees/", {"name": "Zone 1", "first": 3}), 400).text
    assert "Give both the first table and the last" in page
    assert 'value="Zone 1"' in page


def test_a_card_opens_without_a_cookie_until_it_is_revoked(contest):
    event = contest(2)
    event.submit("hall/referees/", {"name": "<b>Zone 1</b>", "first": 1, "last": 8})
    [card] = event.get("referees/")
    page = expect(Client().get(f"/k/r/{card['token']}/"), 200)
    assert "&lt;b&gt;Zone 1&lt;/b&gt; · Tables 1 to 8" in page.text
    assert (page["Referrer-Policy"], bool(page.cookies)) == ("same-origin", False)
    assert card["token"] not in event.visit("log/").text + event.public().text

    event.submit(f"hall/referees/{card['id']}/revoke/")
    assert "has been revoked. Ask the organizer" in expect(Client().get(f"/k/r/{card['token']}/"), 403).text


def test_a_range_beyond_the_events_tables_is_made_with_a_warning(contest):
    event = contest(4)
    for last, warned in ((2, False), (3, True)):
        page = event.submit("hall/referees/", {"name": "Zone 1", "first": 1, "last": last})
        assert ("tables so far end at 2" in page.text) is warned
    assert len(event.get("referees/")) == 2


def test_a_wrong_link_says_whom_to_ask(db):
    for link in ("/k/r/wrong/", "/k/t/wrong/"):
        assert "ask the organizer" in expect(Client().get(link), 404).text
