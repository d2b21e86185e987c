import io
from random import Random

import openpyxl
import pytest

from scoring.seasons import points_by_team
from tests.support.contest import Contest, expect, levels, new_organizer, refusal
from tournament.exports import services as jobs
from tournament.models import Event, Meet
from tournament.pairing.queries.progress import Step, next_step


@pytest.fixture
def station(contest):
    """Makes a finished event of one round. Each table is {team: level}."""

    def finished(*tables, before_the_end=lambda event: None, **options):
        event = contest(2 * len(tables), "jiangsu", rounds=1, tiebreaks=["level_score"], **options)
        event.play(*tables)
        before_the_end(event)
        expect(event.call("POST", "finish/"), 200)
        return event

    return finished


def gather(*events, slug="league", **options):
    body = {"slug": slug, "name": "联赛", "events": [event.slug for event in events], **options}
    return events[0].api.post("/api/v1/meets/", body)


def call(event, method, path, body=None):
    return getattr(event.api, method)(f"/api/v1/meets/league/{path}", body)


def rows(event, path="standings/"):
    return expect(event.stranger.get(f"/api/v1/meets/league/{path}"), 200).json()["rows"]


def points_of(event, name):
    return [(row["unit"], row["points"]) for row in rows(event) if row["name"] == name]


def test_a_shared_rank_shares_its_places_even_past_the_last_that_earns():
    assert points_by_team({7: 1, 8: 2, 9: 2, 5: 4}, [9000, 7000]) == {7: 9000, 8: 3500, 9: 3500, 5: 0}


def test_the_best_events_count_and_the_table_follows_a_reopening(station, contest):
    spring, autumn = station({1: 14, 2: 2}, {3: 9, 4: 2}), station({1: 2, 2: 9}, {3: 9, 4: 2})
    expect(gather(spring, autumn, contest(4), place_points=[10, 6, 3]), 201)
    assert rows(spring)[0] == {
        "rank": 1,
        "name": "选手003甲",
        "unit": "单位3",
        "points": 14,
        "events": {spring.slug: 6, autumn.slug: 8},
    }
    assert [row["rank"] for row in rows(spring)] == [1, 1, 3, 3, 5, 5, 7, 7]
    expect(call(spring, "patch", "", {"best": 1}), 200)
    assert points_of(spring, "选手003甲") == [("单位3", 8)]
    expect(autumn.call("POST", "reopen/", {"reason": "申诉"}), 200)
    assert points_of(spring, "选手003甲") == [("单位3", 6)]


def test_a_unit_counts_its_best_and_a_disqualified_team_earns_nothing(station):
    def disqualify(event):
        expect(event.call("PATCH", "teams/6/", {"status": "disqualified", "reason": "违规"}), 200)

    tables = {1: 14, 2: 5}, {3: 12, 4: 4}, {5: 3, 6: 10}
    event = station(*tables, units="甲甲甲乙乙丙", unit_teams=2, before_the_end=disqualify)
    expect(gather(event), 201)
    assert [(row["unit"], row["points"]) for row in rows(event, "unit-standings/")] == [("甲", 16), ("乙", 11)]
    assert points_of(event, "选手006甲") == [("丙", 0)]


def test_people_are_joined_and_parted(station):
    spring, autumn = station({1: 14, 2: 2}), station({1: 14, 2: 2}, units=["新单位", "单位2"])
    expect(gather(spring, autumn), 201)
    mover = [f"{event.slug}/1/选手001甲" for event in (spring, autumn)]
    assert "新单位" in spring.visit("meet/namesakes/").text
    for _tap in range(2):
        spring.submit("meet/namesakes/", {"join": mover})
        assert points_of(spring, "选手001甲") == [("新单位", 18)]
    winter = station({1: 14, 2: 2}, units=["新单位", "单位2"])
    expect(call(spring, "patch", "", {"events": [spring.slug, autumn.slug, winter.slug]}), 200)
    assert points_of(spring, "选手001甲") == [("新单位", 27)]
    expect(call(spring, "post", "people/part/", {"placing": mover[0]}), 200)
    assert points_of(spring, "选手001甲") == [("新单位", 18), ("单位1", 9)]

    namesakes = [f"{event.slug}/2/选手002甲" for event in (spring, autumn)]
    expect(call(spring, "post", "people/part/", {"placing": namesakes[0]}), 200)
    assert points_of(spring, "选手002甲") == [("单位2", 14), ("单位2", 7)]
    expect(call(spring, "post", "people/join/", {"placings": namesakes}), 200)
    assert points_of(spring, "选手002甲") == [("单位2", 21)]
    rivals = {"placings": [mover[0], namesakes[0]]}
    assert "two people" in refusal(call(spring, "post", "people/join/?lang=en", rivals), 400)


@pytest.fixture
def season(station):
    """Three stations, a player who changed unit, and two namesakes. The first's archive is from before all that."""
    events = [station({1: 14, 2: 2}, units=units) for units in (["甲", ""], ["乙", ""], ["乙", ""])]
    expect(gather(*events), 201)
    archives = {events[0].slug: events[0].get("archive/")}
    expect(call(events[0], "patch", "", {"name": "年度联赛", "place_points": [10, 6.5], "best": 2}), 200)
    expect(call(events[0], "post", "people/join/", {"placings": [f"{one.slug}/1/选手001甲" for one in events]}), 200)
    expect(call(events[0], "post", "people/part/", {"placing": f"{events[1].slug}/2/选手002甲"}), 200)
    return events, archives | {event.slug: event.get("archive/") for event in events[1:]}


@pytest.mark.parametrize("order", [1, -1])
def test_a_season_moves_whole_with_its_events_archives_in_any_order(season, order):
    [event, *_others], archives = season
    before = call(event, "get", "").json(), rows(event), rows(event, "unit-standings/")
    assert (points_of(event, "选手001甲"), points_of(event, "选手002甲")) == ([("乙", 20)], [("", 13), ("", 6.5)])
    Event.objects.all().delete()
    Meet.objects.all().delete()
    for slug, archive in list(archives.items())[::order]:
        expect(event.api.post(f"/api/v1/archives/?slug={slug}", archive), 201)
        assert rows(event)
    assert (call(event, "get", "").json(), rows(event), rows(event, "unit-standings/")) == before


def test_a_copy_counts_only_in_its_originals_place_and_nobody_imports_into_anothers_meet(season):
    events, archives = season
    first, second, third = (event.slug for event in events)
    before = rows(events[0])
    expect(events[0].api.post("/api/v1/archives/?slug=copy", archives[second]), 201)
    assert rows(events[0]) == before
    expect(call(events[0], "patch", "", {"events": [first, "copy", third]}), 200)
    assert points_of(events[0], "选手002甲") == [("", 13), ("", 6.5)]

    expect(call(events[0], "patch", "", {"events": [first]}), 200)
    archives[third]["meets"][0].update(name="别人的", revision=99)
    expect(Contest(new_organizer()).api.post("/api/v1/archives/?slug=theirs", archives[third]), 201)
    assert [(meet.name, meet.events.get().slug) for meet in Meet.objects.order_by("pk")] == [
        ("年度联赛", first),
        ("别人的", "theirs"),
    ]


def test_an_archive_with_a_spoilt_meet_is_refused(season):
    [_first, event, _third], archives = season
    archive = archives[event.slug]
    for bad in {"slug": "a/b"}, {"place_points": [1, 2]}, {"place_points": {"9": 1}}, {"best": 0}:
        spoilt = {**archive, "meets": [archive["meets"][0] | bad]}
        assert f"meets[1].{next(iter(bad))}" in refusal(event.api.post("/api/v1/archives/?slug=copy", spoilt), 400)


def test_the_pages_and_workbooks_hold_the_totals_and_no_phone(station):
    event = station({1: 14, 2: 2}, units=["=1+1", "乙"])
    expect(gather(event), 201)
    for page in "?q=xs", "standings/", "screen/":
        text = expect(event.stranger.get(f"/m/league/{page}"), 200).text
        assert "选手001甲" in text
        assert "19900" not in text
    book = openpyxl.load_workbook(io.BytesIO(event.stranger.get("/api/v1/meets/league/standings.xlsx").content))
    assert (1, "选手001甲", "=1+1", 9, 9) in book["Individual totals"].values
    job = expect(event.call("POST", "meet/exports/"), 202).json()
    assert "meet/book/" in event.submit("meet/book/").text
    jobs.start_waiting_jobs()
    whole = openpyxl.load_workbook(io.BytesIO(event.api.get(event.get(f"jobs/{job['id']}/")["url"]).content))
    assert whole.sheetnames[:2] == book.sheetnames
    assert any(name == "教职工掼蛋比赛 Round 1" for name in whole.sheetnames)


def test_a_meet_takes_only_the_organizers_own_real_and_free_events(contest):
    own, other = contest(4), Contest(new_organizer(), 4)
    rehearsal = expect(own.call("POST", "rehearsal/"), 201).json()["slug"]
    body = {"slug": "league", "name": "联赛"}
    assert "rehearsal" in refusal(own.api.post("/api/v1/meets/?lang=en", {**body, "events": [rehearsal]}), 400)
    assert "no event" in refusal(other.api.post("/api/v1/meets/?lang=en", {**body, "events": [rehearsal]}), 400)
    assert other.slug in refusal(gather(own, other), 403)
    for bad in {"place_points": [1, 2]}, {"place_points": [0.125]}, {"place_points": []}, {"best": 0}:
        assert expect(gather(own, **bad), 400).json()["field"] in bad
    expect(gather(own), 201)
    assert "联赛" in refusal(gather(own, slug="another"), 409)
    assert list(Meet.objects.values_list("slug", flat=True)) == ["league"]
    expect(call(own, "delete", ""), 204)
    assert own.event.meet_id is None


def test_an_organizer_of_one_event_can_only_take_it_out(contest, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    kept, shared = contest(4), Contest(new_organizer(), 4)
    shared.event.organizers.add(kept.organizer)
    expect(gather(kept, shared), 201)
    kept.draft()
    assert "Publish round 1" in kept.visit("meet/?lang=en").text
    assert "Publish round 1" not in shared.visit("meet/?lang=en").text
    expect(call(shared, "patch", "", {"name": "我的"}), 403)
    expect(shared.call("DELETE", "meet/"), 204)
    expect(kept.call("DELETE", ""), 204)
    assert not Meet.objects.exists()


def test_qualifiers_skip_those_who_left_or_were_passed_over_and_are_entered_once(station, contest):
    def thin_out(event):
        expect(event.call("PATCH", "teams/1/", {"status": "withdrawn"}), 200)
        expect(event.call("POST", "rulings/", {"kind": "no_place", "teams": [3], "reason": "已晋级"}), 201)

    source, final = station({1: 14, 2: 4}, {3: 12, 4: 4}, {5: 10, 6: 2}, before_the_end=thin_out), contest()
    for _tap in range(2):
        teams = expect(final.call("POST", "qualifiers/", {"event": source.slug, "top": 2}), 201).json()
        assert [(team["number"], team["unit"]) for team in teams] == [(1, "单位5"), (2, "单位4")]
        assert "选手006甲" in teams[1]["warnings"][-1]
    assert final.get("teams/?phones=true")[0]["players"][0]["phone"] == "19900000005"
    expect(Contest(new_organizer()).call("POST", "qualifiers/", {"event": source.slug, "top": 2}), 403)


def test_a_season_and_its_final_are_set_up_from_the_pages(station, contest):
    spring, final = station({1: 14, 2: 2}), contest()
    final.submit("meet/settings/", {"name": "联赛", "events": [spring.slug, final.slug], "place_points": "10，6.5 3"})
    assert final.get("meet/")["place_points"] == [10, 6.5, 3]
    final.submit("teams/qualifiers/", {"event": spring.slug, "top": 1})
    assert [team["unit"] for team in final.get("teams/")] == ["单位1"]
    final.submit("meet/add-division/", {"name": "女子组"})
    final.submit("meet/leave/")
    assert [event.name for event in Meet.objects.get().events.order_by("pk")] == [spring.event.name, "联赛 女子组"]


@pytest.mark.parametrize("seed", range(4))
def test_a_random_season_with_mishaps_adds_up_to_its_stations_ranks(contest, seed):
    chance, place_points, events = Random(seed), [9, 7, 6, 5], []
    for format in chance.sample(["swiss", "round_robin", "knockout", "double_elimination"], 3):
        event = contest(chance.randint(4, 6), "jiangsu", format=format, rounds=2, tiebreaks=["wins"])
        event.finish(event.pair(), lambda *two: levels(dict(zip(two, chance.sample(range(2, 14), 2), strict=True))))
        mishap = {"status": chance.choice(["withdrawn", "disqualified"]), "reason": "离场"}
        expect(event.call("PATCH", f"teams/{chance.choice(list(event.snapshot.current.table_of))}/", mishap), 200)
        while next_step(event.snapshot) is Step.PAIR:
            event.play()
        expect(event.call("POST", "finish/"), 200)
        events.append(event)
    expect(gather(*events, place_points=place_points, best=2), 201)
    table = rows(events[0])
    assert len(table) == len({row["name"] for row in table}) == 2 * max(len(event.snapshot.teams) for event in events)
    for row in table:
        assert row["points"] == pytest.approx(sum(sorted(row["events"].values())[-2:]))
        assert row["rank"] == 1 + sum(other["points"] > row["points"] for other in table)
    for event in events:
        earned = [
            next(row for row in table if row["name"] == f"选手{team:03}甲")["events"][event.slug]
            for team in event.order()
        ]
        assert (earned, sum(earned) <= sum(place_points) + 0.05) == (sorted(earned, reverse=True), True)


def test_a_season_goes_on_to_its_next_station_and_to_a_final_of_each_stations_best(station):
    spring, autumn = station({1: 14, 2: 2}), station({1: 2, 2: 14})
    expect(gather(spring, autumn), 201)
    assert "Add the next station" in autumn.visit("").text
    final = {"name": "总决赛", "stations": [spring.slug, autumn.slug]}
    assert "From 1 to 2 can go on" in autumn.submit("meet/add-final/", {**final, "top": 3}).text
    for _tap in range(2):
        autumn.submit("meet/add-station/", {"name": "第三站", "teams": "on"})
        autumn.submit("meet/add-final/", {**final, "top": 1})
    third, last = Event.objects.get(name="第三站"), Event.objects.get(name="总决赛")
    assert (third.meet_id, third.rules, third.teams.count()) == ("league", autumn.event.rules, 2)
    assert (last.meet_id, [team.unit.name for team in last.teams.order_by("number")]) == (None, ["单位2", "单位1"])


def test_the_console_asks_about_a_change_of_unit_until_it_is_settled(station):
    spring, autumn = station({1: 14, 2: 2}), station({1: 14, 2: 2}, units=["新单位", "单位2"])
    expect(gather(spring, autumn), 201)
    assert "unit or entry: 2." in autumn.visit("").text
    for name in "选手001甲", "选手001乙":
        autumn.submit("meet/namesakes/", {"join": [f"{event.slug}/1/{name}" for event in (spring, autumn)]})
    assert "Check who is who" not in autumn.visit("").text


def test_the_later_place_of_a_team_that_qualifies_twice_passes_to_the_next(station):
    spring, autumn = station({1: 14, 2: 2}, {3: 10, 4: 2}), station({1: 14, 2: 2}, {3: 2, 4: 10})
    expect(gather(spring, autumn), 201)
    for top, units in (1, "14"), (3, "1234"):
        autumn.submit("meet/add-final/", {"name": f"总决赛{top}", "stations": [spring.slug, autumn.slug], "top": top})
        teams = Event.objects.get(name=f"总决赛{top}").teams.all()
        assert sorted(team.unit.name for team in teams) == [f"单位{unit}" for unit in units]
