"""Each registered game through the pages that know no game."""

import io
import json
import re
from pathlib import Path

import openpyxl
import pytest
from django.utils.html import strip_tags

from scoring.games import GAMES, find_preset
from tests.support.contest import expect, levels
from tournament.models import Referee, Team
from tournament.startup.demo import open_demo
from tournament.state.cache import snapshot_of

SAMPLES = [
    json.loads(file.read_text(encoding="utf-8")) for file in (Path(__file__).parents[2] / "fixtures/demo").iterdir()
]
ORGANIZERS = ["", "teams/", "teams/1/", "rounds/1/", "rounds/1/tables/1/", "settings/rules/", "hall/", "log/"]
PUBLIC = ["", "standings/", "rules/", "teams/1/", "screen/"]


def words_of(response):
    return strip_tags(re.sub(r"(?s)<(script|style).*?</\1>|\{\w+\}", "", expect(response, 200).content.decode()))


def test_one_link_opens_a_sample_of_every_game_and_only_teams_are_called_teams(client, organizer):
    _first, invitation = open_demo()
    assert {event.game for event in invitation.events.all()} == set(GAMES)
    client.force_login(organizer)
    for event in invitation.events.all():
        event.organizers.add(organizer)
        card, team = Referee.objects.create(event=event, name="一区"), Team.objects.filter(event=event).first()
        paths = [f"/o/{event.slug}/{page}" for page in [*ORGANIZERS, "hall/print/slips/"]]
        paths += [*(f"/e/{event.slug}/{page}" for page in PUBLIC), f"/k/r/{card.token}/", f"/k/t/{team.token}/"]
        text = "".join(words_of(client.get(path, {"lang": "zh-hans"})) for path in paths)
        assert bool(re.search(".{0,9}队.{0,9}", text)) == (snapshot_of(event.slug).team_size > 1), event.game


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["preset"])
def test_every_example_beside_the_rules_form_is_a_table_that_can_be(sample):
    game, _preset = find_preset(sample["preset"])
    for preset in game.presets:
        rules = game.read_rules(preset.rules)
        sheets = [example.sheet for example in game.examples(rules) if example.sheet]
        assert len({game.judge(sheet, range(1, game.sides + 1), rules).sides[1].points for sheet in sheets}) > 1


@pytest.mark.parametrize(
    ("preset", "size", "players", "hand", "marks"),
    [
        ("dushi", 4, 1, {"order": [1, 2, 3, 4]}, [[4, 2, 0, -6], [8, 4, 0, -12]]),
        ("gouji-6", 2, 3, {"order": [2, 2, 2]}, [[-12, 12], [-24, 24]]),
    ],
)
def test_a_tables_page_shows_where_it_stood_after_each_hand(contest, preset, size, players, hand, marks):
    event = contest(size, preset, players=players)
    expect(event.call("POST", "rounds/"), 201)
    expect(event.call("POST", "rounds/1/publish/"), 200)
    expect(event.call("PUT", "rounds/1/tables/1/result/", {"revision": 0, "hands": [hand, hand]}), 200)
    [course] = event.browser.get(f"/o/{event.slug}/rounds/1/tables/1/").context["courses"]
    assert course.marks_by_hand == marks


@pytest.mark.parametrize(("preset", "size"), [("kawuxing", 3), ("dushi", 4)])
def test_a_latecomer_cannot_make_a_table_with_one_who_sits_out(contest, preset, size):
    event = contest(size + 1, preset, players=1)
    expect(event.call("POST", "rounds/"), 201)
    expect(event.call("POST", "rounds/1/publish/"), 200)
    expect(event.call("POST", "teams/", [{"players": [{"name": "迟到"}]}]), 201)
    assert "too few are free to fill another table" in words_of(
        event.browser.get(f"/o/{event.slug}/rounds/1/latecomer/")
    )


def test_a_table_won_by_the_extra_hand_against_a_team_past_a_is_read_in_the_halls_words(contest):
    event = contest(2, format="knockout")
    event.pair()
    expect(event.put(1, {**levels({1: "A+", 2: "Q"}), "decider": 2}), 200)
    for path in ("", "teams/2/", "standings/charts/"):
        words = words_of(event.public(path, data={"lang": "zh-hans"}))
        assert ("过A" in words, "加赛胜" in words, "A+" in words) == (True, True, False), path
    book = event.browser.get(f"/api/v1/events/{event.slug}/standings.xlsx", {"lang": "zh-hans"})
    cells = {
        value for sheet in openpyxl.load_workbook(io.BytesIO(book.getvalue())) for row in sheet.values for value in row
    }
    assert {"过A", "加赛胜", "Q : 过A（加赛）"} <= cells
    assert [side["level"] for side in event.get("rounds/1/")["tables"][0]["result"]["sides"]] == ["A+", "Q"]


@pytest.mark.parametrize(("preset", "players"), [("dushi", 1), ("njfu", 2)])
def test_certificates_are_offered_one_for_each_player_once(contest, preset, players):
    event = contest(4, preset, players=players, rounds=1)
    if players == 1:
        event.finish(event.pair(), lambda *teams: {"hands": [{"order": teams}]})
    else:
        event.play()
    expect(event.call("POST", "finish/"), 200)
    page = words_of(event.visit("hall/print/certificates/"))
    assert (page.count("One for each player"), page.count("One for each team")) == (1, players - 1)
