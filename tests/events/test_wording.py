import pytest

from tests.support.contest import expect, refusal


def test_the_rules_text_keeps_its_lines_and_is_logged_once(contest):
    event = contest()
    for _twice in range(2):
        saved = expect(event.call("PUT", "rules-text/", {"text": "日程\r\n\r\n　　签到  \n"}), 200).json()
    assert saved == event.get("rules-text/", client=event.stranger) == {"text": "日程\n\n　　签到"}
    assert event.actions().count("edit_rules_text") == 1
    assert "Edited the text on the rules page" in event.visit("log/").content.decode()


def test_too_long_a_rules_text_is_refused_and_the_form_keeps_it(contest):
    event, text = contest(), "规" * 10_001
    assert "at most 10000 characters" in refusal(event.call("PUT", "rules-text/", {"text": text}), 400)
    assert text in expect(event.submit("settings/rules-text/", {"text": text}), 400).content.decode()
    assert event.get("rules-text/") == {"text": ""}


def test_a_certificates_wording_is_changed_in_part_remembered_and_reset(contest):
    event = contest()
    standard = event.get("certificate/")
    expect(event.call("PATCH", "certificate/", {"title": "奖状", "reason": "按工会要求"}), 200)
    assert event.get("certificate/") == {**standard, "title": "奖状"}
    assert event.get("log/")[-1]["reason"] == "按工会要求"
    expect(event.call("DELETE", "certificate/"), 204)
    assert event.get("certificate/") == standard
    assert event.actions().count("edit_certificate") == 2


@pytest.mark.parametrize(
    ("wording", "cause"),
    [
        ({"text": "{winner}"}, "no blank called “winner”"),
        ({"footer": "{}"}, "no blank called"),
        ({"title": "{names"}, "both its braces"),
        ({"text": ""}, "cannot be empty"),
        ({"text": "行\n" * 7}, "at most 6 lines"),
        ({"text": "字" * 301}, "at most 300 characters"),
    ],
)
def test_wording_that_would_spoil_a_certificate_is_refused(contest, wording, cause):
    event = contest()
    before = event.get("certificate/")
    assert cause in refusal(event.call("PATCH", "certificate/", wording), 400)
    assert event.get("certificate/") == before


@pytest.mark.parametrize(
    ("method", "path"), [("PUT", "rules-text/"), ("PATCH", "certificate/"), ("DELETE", "certificate/")]
)
def test_only_organizers_change_the_wording(contest, method, path):
    event = contest()
    expect(event.call(method, path, {"text": "x"}, client=event.stranger), 401)
