"""An event with a row in every section of the archive. All its names and phone numbers are generated.

`pytest tests/support/sample_archive.py` writes it to tests/fixtures/ as the sample of the current version.
Once a version is released its sample stays as it is, so that the tests show that old archives still open.
"""

import json
from pathlib import Path

from rest_framework.test import APIClient

from tests.support.contest import expect, levels
from tests.support.signing_up import list_units, opened, signed_up
from tournament.backups.queries.archive import VERSION

FOLDER = Path(__file__).parents[1] / "fixtures"


def eventful(contest):
    """Five teams and one waiting. After two Swiss rounds four play a knock-out, with one semi-final still disputed."""
    event = opened(contest(rounds=2, max_teams=5, share_sides=True), note="请带工作证")

    def do(method, path, data=None):
        reply = event.call(method, path, data or {})
        assert reply.status_code < 300, reply.content.decode()
        return reply.json()

    expect(list_units(event, 甲院=4, 乙院=None), 200)
    for number in range(1, 7):
        signed_up(event, number, unit="甲院" if number % 2 else "乙院")
    do("PUT", "teams/1/check-in/")
    do("PUT", "rules-text/", {"text": "一、准时入场\n二、𠮷"})
    do("PATCH", "certificate/", {"title": "奖状"})
    do("POST", "draw/", {"order": [1, 2, 3, 4, 5]})
    do("POST", "rulings/", {"kind": "order", "teams": [4, 3], "reason": "加赛"})
    event.play()
    expect(event.put(1, {**levels({1: "K", 2: 3}), "revision": 1, "reason": "记录有误"}), 200)
    do("POST", "penalties/", {"team": 2, "points": -0.5, "reason": "迟到"})
    event.play()
    do("POST", "stages/", {"format": "knockout", "teams": 4})
    first, second = event.pair()["tables"]
    expect(event.put(first["number"], levels(dict(zip(first["teams"], ("A", 2), strict=True)))), 200)
    do("POST", "rounds/3/clock/", {"action": "start", "minutes": 60})
    do("POST", "announcements/", {"text": "决赛在一号台"})
    do("POST", "referees/", {"name": "一区", "tables": [1, 2]})
    do("PUT", "self-reporting/", {"enabled": True})
    link = f"/k/t/{event.event.teams.get(number=second['teams'][0]).token}/entries/"
    seen = {**APIClient().get(link).json()["tables"][0], "teams": second["teams"]}
    sheet = levels(dict(zip(second["teams"], (9, 3), strict=True)))
    expect(APIClient().post(link, {"key": "sampleentry01", "table": seen, "sheet": sheet}), 200)
    return event


def test_write_the_sample(contest):
    text = json.dumps(eventful(contest).get("archive/"), ensure_ascii=False, indent=1)
    assert (FOLDER / f"archive-{VERSION}.json").write_text(text + "\n", encoding="utf-8")
