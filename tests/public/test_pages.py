import pytest
from django.test import Client
from django.utils.html import strip_tags

from tests.support.contest import expect, generated_team, levels

PAGES = ["", "rounds/1/", "standings/", "draw/", "teams/1/"]


def html(event, path="", status=200):
    return expect(event.public(path), status).content.decode()


def words(event, path=""):
    return " ".join(strip_tags(html(event, path)).split())


def test_before_any_round_the_front_page_is_the_entry_list(contest):
    event = contest(4, drawn=False)
    assert "Teams entered: 4" in words(event)
    assert "选手004甲 / 选手004乙" in words(event)
    assert "your table will appear here" in words(event, "teams/4/")
    assert "once it is made" in words(event, "draw/")


def test_an_event_without_teams_says_so(contest):
    event = contest()
    assert all("No teams have been entered yet" in words(event, path) for path in ["", "standings/"])


def test_the_front_page_moves_on_and_earlier_rounds_stay_readable(contest):
    event = contest(4)
    event.play({1: "K", 2: 3}, {3: 5, 4: 5})
    event.pair()
    assert "Round 2 Tables still out: 2 of 2" in words(event)
    assert "This is an earlier round" in words(event, "rounds/1/")
    assert "选手001乙 单位1 K Win" in words(event, "rounds/1/")


@pytest.mark.parametrize("path", ["", "standings/", "draw/"])
def test_lists_are_searched_by_name(contest, path):
    event = contest(6)
    event.pair(tables=[[1, 2], [3, 4], [5, 6]])
    found = html(event, f"{path}?q=选手005")
    assert f"/e/{event.slug}/teams/5/" in found
    assert "选手001" not in found


def test_the_draw_shows_its_seed(contest):
    event = contest(4, drawn=False)
    expect(event.call("POST", "draw/", {"seed": "20261225"}), 200)
    assert "The seed was 20261225" in words(event, "draw/")


def test_a_team_sees_its_table_its_opponents_and_its_rank_after_the_last_complete_round(contest):
    event = contest(4)
    event.play({1: "A", 2: 2}, {3: 9, 4: 2})
    event.pair(tables=[[1, 3], [2, 4]])
    expect(event.put(2, levels({2: 2, 4: "A"})), 200)
    page = words(event, "teams/4/")
    assert "Round 2 Table 2 Against Team number 2 选手002甲 / 选手002乙" in page
    assert "Your result is in: A Win" in page
    assert "After round 1 Provisional" in page
    assert f"Rank{event.order('?after=1').index(4) + 1} / 4 Points0" in page


def test_a_team_with_the_bye_is_told_why(contest):
    event = contest(5)
    [resting] = event.pair()["byes"]
    [reason] = event.snapshot.current.reasons[resting]
    page = html(event, f"teams/{resting}/")
    assert "You have no table to play at this round" in page
    assert reason.message().text[:10] in page.split('class="reasons"')[1]


def test_a_late_entry_has_a_page_without_a_table(contest):
    event = contest(4)
    event.play()
    expect(event.call("POST", "teams/", [generated_team(5)]), 201)
    assert "This team is not in this round" in words(event, "teams/5/")


def test_a_finished_event_shows_final_ranks_in_place_of_the_table(contest):
    event = contest(4, rounds=1)
    event.play()
    expect(event.call("POST", "finish/"), 200)
    assert "The event is over" in words(event)
    assert "After round 1 Final" in words(event, "teams/1/")
    assert 'id="seat"' not in html(event, "teams/1/")


@pytest.mark.parametrize("path", PAGES)
def test_a_draft_changes_no_word_of_any_page(contest, path):
    event = contest(6)
    event.play()
    before = words(event, path)
    event.draft()
    assert words(event, path) == before
    assert "There is no round 2" in html(event, "rounds/2/", 404)


@pytest.mark.parametrize("path", PAGES)
def test_a_page_first_built_for_the_organizer_holds_nothing_private(contest, path):
    event = contest(4)
    event.play()
    phone = generated_team(1)["players"][0]["phone"]
    assert phone in event.visit("teams/1/").content.decode()
    own = expect(event.browser.get(f"/e/{event.slug}/{path}"), 200)
    page = own.content.decode()
    assert "选手001甲" in page
    assert not [secret for secret in (phone, event.organizer.username, "csrf") if secret in page]
    assert not own.cookies
    assert own["ETag"] == event.public(path)["ETag"]


@pytest.mark.parametrize("path", PAGES)
def test_names_and_searches_stay_text(contest, path):
    event = contest(drawn=False)
    marked = {"name": "<i>队</i>", "players": [{"name": "<i>甲</i>"}, {"name": "乙"}]}
    expect(event.call("POST", "teams/", [marked, generated_team(2)]), 201)
    expect(event.call("POST", "draw/", {"order": [1, 2]}), 200)
    event.play()
    page = html(event, f"{path}?q=<i>")
    assert "&lt;i&gt;甲" in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("teams/99/", 404, "There is no team 99"),
        (f"teams/{10**30}/", 404, "There is no team"),
        ("rounds/0/", 404, "There is no round 0"),
        ("standings/?after=7", 400, "Round 7 has not been played"),
        ("nowhere/", 404, "There is nothing at this address"),
    ],
)
def test_a_wrong_address_names_the_cause(contest, path, status, cause):
    assert cause in html(contest(4), path, status)


def test_an_unknown_event_is_not_found_and_nothing_can_be_posted(contest):
    assert "There is no event" in expect(Client().get("/e/unknown/teams/1/"), 404).content.decode()
    expect(Client().post(f"/e/{contest(4).slug}/"), 405)


def test_a_teams_rounds_are_listed_newest_first_with_both_results(contest):
    event = contest(4)
    event.play({1: "K", 2: 3}, {3: 5, 4: 5})
    event.play({1: 4, 3: "Q"}, {2: 5, 4: 5})
    rounds = words(event, "teams/1/").replace(" ", "")
    assert "Round2Table14LossAgainst选手003甲/选手003乙QWin" in rounds
    assert rounds.index("Round2Table14") < rounds.index("Round1Table1KWinAgainst选手002甲/选手002乙3Loss")
