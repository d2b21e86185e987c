import pytest
from rest_framework.test import APIClient

from scoring.games import GAMES
from tests.support.contest import expect, refusal

WITH_A_DESK = [game for game in GAMES.values() if game.desk]
TOPICS = [(game.key, topic) for game in WITH_A_DESK for topic in ["summary", *(one.key for one in game.desk)]]


def ask(route, body):
    return APIClient().post(f"/api/v1/desk/{route}/", body)


def test_an_answer_comes_with_its_reason_in_words_and_touches_no_database():
    plays = {"level": "2", "play": {"cards": ["3S", "3H", "3D", "2H"]}, "over": {"cards": ["BJ"]}}
    answer = expect(ask("guandan/compare", plays), 200).json()
    assert answer["beats"]
    assert answer["reason"] == "a bomb of 4 × 3 beats a single big joker. A bomb beats any play that is not one."
    assert answer["basis"].startswith("Judged at level 2, by the rules of “")


def test_opened_from_an_event_it_uses_that_events_rules(contest):
    event, wild = contest(lone_wild=False), {"level": "5", "cards": ["5H"]}
    assert ask("guandan/play", wild).json()["readings"]
    assert ask("guandan/play", {**wild, "event": event.slug}).json()["readings"] == []
    assert f'name="event" value="{event.slug}"' in event.public("desk/", follow=True).text


def test_rules_of_another_game_and_unknown_questions_are_refused():
    assert "not of Guandan" in refusal(ask("guandan/play", {"preset": "dushi"}), 400)
    expect(ask("bridge/play", {}), 404)
    expect(ask("dushi/tribute", {}), 404)


@pytest.mark.parametrize(("game", "topic"), TOPICS)
def test_every_page_opens_and_every_question_refuses_nonsense(client, game, topic):
    expect(client.get(f"/desk/{game}/{topic}/"), 200)
    keys = ["level", "cards", "play", "over", "order", "hands", "hand", "melds", "winning_tile"]
    for nonsense in [] if topic == "summary" else [None, 3, "x", [], [[]], [{}], {"cards": {}}, {"²": 1}]:
        for level in (nonsense, "2"):
            assert refusal(ask(f"{game}/{topic}", {**dict.fromkeys(keys, nonsense), "level": level}), 400)


def test_a_kawuxing_hand_asked_from_an_event_is_capped_by_that_events_rules(contest):
    event = contest(preset="kawuxing", cap=4)
    hand = {"hand": [f"{rank}p" for rank in "1122446688997"], "winning_tile": "7p"}
    answer = expect(ask("kawuxing/hand", {**hand, "event": event.slug}), 200).json()
    assert answer["multiplier"] == 16
    assert "the cap of 4" in answer["reason"]
    assert answer["basis"] == "Judged by the rules of “教职工掼蛋比赛”."
