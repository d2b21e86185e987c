import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from tests.support.contest import expect, new_organizer, refusal
from tests.teams.rosters.building import CSV, xlsx


def upload(event, content, query="", client=None, **fields):
    data = {"file": SimpleUploadedFile("名单.bin", content), **fields}
    return event.call("POST", "roster/" + query, data, format="multipart", client=client)


def test_a_workbook_is_imported_and_logged(contest):
    event = contest()
    answer = expect(upload(event, xlsx(CSV), reason="报名截止"), 201).json()
    assert [(team["row"], team["number"]) for team in answer["teams"]] == [(2, 1), (3, 2), (4, 3)]
    assert [team["unit"] for team in event.get("teams/")] == ["数学学院", "数学学院", "财务处"]
    assert [entry["reason"] for entry in event.get("log/")].count("报名截止") == 3


def test_a_preview_saves_nothing_and_shows_errors_phones_and_the_layout(contest):
    event = contest()
    text = "选手1,手机,选手2\n张山,199 0000 0001,李思\n王武,,"
    answer = expect(event.call("POST", "roster/?preview=true", {"text": text}), 200).json()
    assert answer["teams"][0]["players"] == [{"name": "张山", "phone": "19900000001"}, {"name": "李思", "phone": ""}]
    assert [(problem["row"], problem["level"]) for problem in answer["problems"]] == [(3, "error")]
    assert answer["layout"]["roles"] == ["player", "phone", "player"]
    assert event.get("teams/") == []


def test_errors_in_rows_refuse_the_import_with_the_same_report(contest):
    answer = expect(upload(contest(), (CSV + "图书馆,何九,").encode()), 400).json()
    assert "Row 5" in answer["detail"]
    assert (len(answer["teams"]), answer["problems"][0]["row"]) == (3, 5)


def test_a_corrected_layout_is_used(contest):
    event = contest()
    expect(upload(event, CSV.encode(), roles=["team_name", "player", "player"]), 201)
    assert [(team["name"], team["unit"]) for team in event.get("teams/")][2] == ("财务处", "")


def test_a_question_stops_the_import_until_it_is_answered_or_accepted(contest):
    event, content = contest(), CSV.replace("数学学院,王武", ",王武").encode()
    (question,) = expect(upload(event, content), 400).json()["problems"]
    assert (question["level"], [option["answer"] for option in question["options"]]) == ("question", ["above", "none"])
    for fields in {"answers": json.dumps({question["key"]: "none"})}, {"fill_units": False}:
        answer = upload(event, content, "?preview=true", **fields).json()
        assert (answer["teams"][1]["unit"], answer["problems"]) == ("", [])
    assert expect(upload(event, content, "?accept=true"), 201).json()["teams"][1]["unit"] == "数学学院"


def test_several_files_are_imported_together_and_a_problem_names_its_file(contest):
    def send(last):
        files = [
            SimpleUploadedFile("a.csv", CSV.encode()),
            SimpleUploadedFile("b.csv", f"选手1,选手2\n何九,{last}".encode()),
        ]
        return event.call("POST", "roster/", {"file": files}, format="multipart")

    event = contest()
    assert refusal(send(""), 400).startswith("b.csv: ")
    assert [team["sheet"] for team in expect(send("林石"), 201).json()["teams"]] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Choose a file"),
        ({"text": CSV, "sheet": 3}, "no such sheet"),
        ({"text": CSV, "roles": ["x"]}, "roles"),
        ({"text": CSV, "answers": {"0.rows.2": "entry"}}, "0.rows.2"),
        ({"text": CSV, "answers": [1]}, "answers"),
    ],
)
def test_a_bad_request_names_its_cause(contest, body, cause):
    assert cause in refusal(contest().call("POST", "roster/", body), 400)


def test_an_empty_file_is_refused(contest):
    assert "empty" in refusal(upload(contest(), b""), 400)


def test_only_the_events_organizers_may_import_or_preview(contest):
    event = contest()
    expect(upload(event, CSV.encode(), "?preview=true", event.stranger), 401)
    event.stranger.force_authenticate(new_organizer())
    expect(upload(event, CSV.encode(), client=event.stranger), 403)


def test_a_finished_event_takes_no_roster(contest):
    event = contest(2, rounds=1)
    event.play()
    expect(event.call("POST", "finish/"), 200)
    expect(upload(event, CSV.encode()), 409)


def test_the_blank_roster_is_a_workbook_headed_with_the_events_name(contest):
    response = contest().call("GET", "roster/blank.xlsx")
    assert load_workbook(io.BytesIO(response.getvalue())).active["A1"].value == "教职工掼蛋比赛"
