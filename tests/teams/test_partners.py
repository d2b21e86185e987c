import pytest

from scoring.pairing import draw_order
from tests.backups.test_archives import carried
from tests.support.contest import expect, generated_team, refusal
from tests.support.signing_up import apply, opened, own, signed_up


def people(count, **more):
    return [{"name": f"选手{number}", **more} for number in range(1, count + 1)]


def names(teams):
    return [player["name"] for team in teams for player in team["players"]]


def drawn(event, **body):
    return expect(event.call("POST", "partners/", body), 201).json()


def waiting(event):
    return [line["name"] for line in event.get("partners/") if line["team"] is None]


@pytest.mark.parametrize(("preset", "teams"), [("njfu", 6), ("gouji-6", 4)])
def test_neighbours_in_the_order_drawn_become_teams(contest, preset, teams):
    event, order = contest(0, preset), draw_order("9", range(1, 13))
    made = drawn(event, seed="9", players=people(12, unit="甲院"))
    assert (len(made), names(made)) == (teams, [f"选手{number}" for number in order])
    assert {team["unit"] for team in made} == {"甲院"}
    listed = event.get("partners/", client=event.stranger)
    assert [(line["number"], line["seed"]) for line in listed] == [(number, "9") for number in order]


def test_a_draw_that_cannot_be_made_stores_nothing(contest):
    event = contest()
    assert "Add 1, or take 1 off" in refusal(event.call("POST", "partners/", {"players": people(7)}), 400)
    assert "Entry 2" in refusal(event.call("POST", "partners/", {"players": [*people(1), {"name": "长" * 101}]}), 400)
    assert "Nobody is waiting" in refusal(event.call("POST", "partners/", {}), 409)
    assert (event.get("partners/"), event.get("teams/")) == ([], [])
    assert "plays alone" in refusal(contest(0, "dushi").call("POST", "partners/", {"players": people(4)}), 400)


def test_a_roster_fills_the_list_once_and_removing_the_teams_undoes_the_draw(contest):
    event, roster = contest(partners_by_lot=True), "姓名,单位\n赵一,甲院\n钱二,乙院\n孙三,丙院\n李四,丁院"
    expect(event.call("POST", "roster/", {"text": roster}), 201)
    assert waiting(event) == ["赵一", "钱二", "孙三", "李四"]
    assert [team["unit"] for team in drawn(event)] == ["", ""]
    again = expect(event.call("POST", "roster/", {"text": roster + "\n赵一,戊院"}), 201).json()
    assert (again["skipped"], waiting(event)) == (4, ["赵一"])
    for number in 1, 2:
        expect(event.call("DELETE", f"teams/{number}/"), 204)
    assert waiting(event) == ["赵一", "钱二", "孙三", "李四", "赵一"]


def test_the_pages_take_people_one_by_one_and_draw_only_the_list_that_was_shown(contest):
    event = contest()
    page = event.submit("teams/partners/take/")
    for name in "赵一", "钱二":
        form = {"name": name, "seen": page.context["seen_waiting"]}
        page = expect(event.submit("teams/partners/", form), 200)
    expect(event.submit("teams/partners/", form), 400)
    assert waiting(event) == ["赵一", "钱二"]
    assert "赵一" in event.public("screen/").content.decode()
    assert "teams/partners/draw/" in event.visit().content.decode()

    event.submit("teams/partners/draw/", {"seed": "9", "seen": form["seen"]})
    assert event.get("teams/") == []
    for _tap in range(2):
        event.submit("teams/partners/draw/", {"seed": "９", "seen": page.context["seen_waiting"]})
    assert [(line["team"], line["seed"]) for line in event.get("partners/")] == [(1, "9"), (1, "9")]
    assert 'data-reveal="partners 9"' in event.public("screen/").content.decode()


def test_people_sign_up_alone_for_as_many_places_as_the_teams_hold(contest):
    event = opened(contest(partners_by_lot=True, max_teams=2))
    expect(apply(event, 9), 400)
    first, second, _third, _fourth, fifth = (signed_up(event, number, players=1) for number in range(1, 6))
    assert (first["state"], fifth["state"]) == ("awaiting_partner", "waiting")
    assert "already signed up" in refusal(apply(event, 1, players=1), 409)

    expect(own(event, first, "PUT", generated_team(6, 1)), 200)
    expect(own(event, second, "DELETE"), 204)
    assert own(event, second).json()["state"] == "cancelled"
    expect(event.call("POST", "sign-ups/admit/", {"ids": [fifth["id"]]}), 200)
    assert waiting(event) == ["选手006甲", "选手003甲", "选手004甲", "选手005甲"]

    team = next(team for team in drawn(event) if "选手006甲" in names([team]))
    now = own(event, first).json()
    assert (now["state"], now["team"], now["players"]) == ("entered", team["number"], generated_team(6, 1)["players"])
    page = event.stranger.get(now["link"]).content.decode()
    assert " / ".join(names([team])) in page
    assert page.count("19900") == 1
    expect(own(event, first, "DELETE"), 409)
    assert event.get("sign-up/")["places_left"] == 0
    assert [one["team"] for one in carried(event).get("sign-ups/")] == [one["team"] for one in event.get("sign-ups/")]


def test_phone_numbers_stay_private_and_are_erased(contest):
    event = contest(rounds=1)
    drawn(event, players=people(4, phone="19912345678"))
    expect(event.call("POST", "partners/add/", {"players": [{"name": "赵一", "phone": "19912345678"}]}), 201)
    replies = [
        *map(event.public, ["partners/", "screen/?view=partners"]),
        event.call("GET", "partners/", client=event.stranger),
    ]
    assert all("赵一" in reply.content.decode() and "19912345678" not in reply.content.decode() for reply in replies)
    expect(event.call("POST", "draw/", {}), 200)
    event.play()
    expect(event.call("POST", "finish/", {}), 200)
    assert expect(event.call("POST", "erase-phones/", {}), 200).json() == {"erased": 5}
    assert "19912345678" not in str(event.get("archive/"))
