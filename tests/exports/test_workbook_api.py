from io import BytesIO
from urllib.parse import unquote

import openpyxl
from django.urls import reverse

from tests.support.contest import expect, refusal
from tournament.exports.api import workbooks
from tournament.exports.api.workbooks import XLSX
from tournament.exports.workbooks import cache


def download(event, query="", **options):
    return event.stranger.get(reverse("api:standings-workbook", args=[event.slug]) + query, **options)


def test_anyone_can_download_the_workbook_under_a_chinese_name(contest):
    event = contest(4)
    event.play()
    event.play()
    response = expect(download(event, "?after=1&lang=zh-hans", HTTP_ACCEPT=XLSX), 200)
    assert response["Content-Type"] == XLSX
    assert unquote(response["Content-Disposition"]) == (
        "attachment; filename*=utf-8''教职工掼蛋比赛 第 1 轮后排名（暂定）.xlsx"
    )
    assert openpyxl.load_workbook(BytesIO(response.content)).sheetnames == ["排名", "第 1 轮"]


def test_a_round_that_was_not_played_is_refused_in_words(contest):
    event = contest(4)
    assert "Round 3" in refusal(download(event, "?after=3", HTTP_ACCEPT=XLSX), 400)
    assert "after" in refusal(download(event, "?after=last"), 400)


def test_the_download_is_described_in_openapi(contest):
    schema = contest().stranger.get("/api/v1/schema/?format=json").json()
    assert XLSX in schema["paths"]["/api/v1/events/{slug}/standings.xlsx"]["get"]["responses"]["200"]["content"]


def test_during_a_long_build_a_visitor_gets_the_last_workbook_or_is_told_to_come_back(contest, monkeypatch):
    monkeypatch.setattr(cache, "MAX_WAIT_SECONDS", 0)
    event = contest(4)
    event.play()
    last = download(event).content
    event.play()
    with workbooks.cache.turn(patient=True):
        assert expect(download(event), 200).content == last
        assert expect(download(event, "?after=2"), 503)["Retry-After"] == "5"
    assert openpyxl.load_workbook(BytesIO(download(event).content)).sheetnames[-1] == "Round 2"
