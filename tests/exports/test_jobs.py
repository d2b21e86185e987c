from datetime import timedelta
from io import BytesIO

import openpyxl
import pytest
from django.utils import timezone

from tests.support.contest import Contest, expect, new_organizer, refusal
from tournament.exports import services as jobs
from tournament.exports import workbooks
from tournament.models import Job


def export(event, query=""):
    return f"jobs/{expect(event.call('POST', 'exports/' + query), 202).json()['id']}/"


def let_the_hold_lapse(**values):
    Job.objects.update(held_until=timezone.now() - timedelta(seconds=1), **values)


def test_an_export_waits_its_turn_and_then_gives_a_file_in_the_language_it_was_asked_in(contest):
    event = contest(4)
    job = export(event, "?lang=zh-hans")
    assert export(event) == job
    assert (event.get(job)["state"], event.get(job)["url"]) == ("queued", None)
    assert refusal(event.call("GET", job + "file/"), 409)
    event.play()
    jobs.start_waiting_jobs()
    ended = event.get(job)
    assert (ended["state"], ended["progress"]) == ("done", 1)
    sheets = openpyxl.load_workbook(BytesIO(event.api.get(ended["url"]).content)).sheetnames
    assert sheets[0] == "排名"
    assert "第 1 轮" in sheets


def test_a_job_and_its_file_are_for_the_events_own_organizers(contest):
    event, other = contest(4), Contest(new_organizer())
    job = export(event)
    jobs.start_waiting_jobs()
    for method, path in [("POST", "exports/"), ("GET", job), ("GET", job + "file/")]:
        expect(event.call(method, path, client=event.stranger), 401)
        expect(event.call(method, path, client=other.api), 403)
    expect(other.call("GET", job + "file/"), 404)
    expect(event.call("GET", f"jobs/{10**30}/"), 404)


def test_a_job_is_left_to_the_workers_until_they_have_ignored_it(contest):
    event, offered = contest(), []
    job = export(event)

    def offer(job_id):
        offered.append(job_id)
        return True

    jobs.start_waiting_jobs(offer)
    jobs.start_waiting_jobs(offer)
    assert event.get(job)["state"] == "queued"
    let_the_hold_lapse()
    jobs.start_waiting_jobs(offer)
    assert (event.get(job)["state"], len(offered)) == ("done", 1)
    jobs.run(offered[0])
    assert Job.objects.get().attempts == 1


@pytest.mark.parametrize(("attempts", "state"), [(1, "done"), (jobs.MOST_ATTEMPTS, "failed")])
def test_a_job_that_was_cut_short_is_resumed_but_not_for_ever(contest, attempts, state):
    event = contest()
    job = export(event)
    let_the_hold_lapse(state="running", attempts=attempts)
    jobs.start_waiting_jobs()
    assert event.get(job)["state"] == state


@pytest.mark.parametrize("successor", [{"attempts": 2}, {"created_at": timezone.now()}], ids=["rerun", "restored"])
def test_a_runner_whose_job_has_passed_to_another_writes_nothing(contest, monkeypatch, successor):
    event, work = contest(), workbooks.event_workbook

    def overtaken(snapshot, progress):
        Job.objects.update(**successor)
        return work(snapshot, progress)

    monkeypatch.setattr(workbooks, "event_workbook", overtaken)
    job = export(event)
    jobs.start_waiting_jobs()
    assert event.get(job)["state"] == "running"


def test_work_that_raises_fails_its_job_and_logs_the_cause(contest, monkeypatch, caplog):
    monkeypatch.setattr(workbooks, "event_workbook", lambda snapshot, progress: 1 / 0)
    event = contest()
    job = export(event)
    jobs.start_waiting_jobs()
    assert event.get(job)["state"] == "failed"
    assert "ZeroDivisionError" in caplog.text


def test_exports_are_removed_once_there_are_newer_ones_or_a_day_has_passed(contest):
    event, made = contest(), []
    for _ in range(jobs.KEPT_PER_EVENT + 2):
        made.append(export(event))
        jobs.start_waiting_jobs()
    jobs.remove_old()
    assert [event.call("GET", job).status_code for job in made] == [404, 200, 200, 200, 200]
    Job.objects.update(created_at=timezone.now() - timedelta(hours=25))
    jobs.remove_old()
    assert "export again" in refusal(event.call("GET", made[-1]), 404)
