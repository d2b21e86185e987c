from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.contest import expect, new_organizer
from tests.teams.rosters.building import CSV, xlsx

PAGE = "teams/import/"


def as_shown(preview, **changes):
    """What the preview's form would send."""
    return {"shown": preview.context["shown"].packed(), **changes}


def confirm(event, preview, **changes):
    return event.submit(PAGE, {"import": "", **as_shown(preview, **changes)})


def test_a_file_is_previewed_and_then_imported_once_however_often_the_button_is_pressed(contest):
    event = contest()
    preview = expect(event.submit(PAGE, {"file": SimpleUploadedFile("名单.xlsx", xlsx(CSV))}), 200)
    assert ("欧阳流云" in preview.text, event.get("teams/")) == (True, [])
    done = confirm(event, preview)
    assert (done.redirect_chain[-1][0], "Teams imported: 3." in done.text) == (f"/o/{event.slug}/", True)
    assert "already entered" in confirm(event, preview).text
    assert len(event.get("teams/")) == 3


def test_a_changed_layout_is_shown_before_it_is_imported(contest):
    event = contest()
    corrected = confirm(event, event.submit(PAGE, {"text": CSV}), **{"0.column.0": "group"})
    assert event.get("teams/") == []
    confirm(event, corrected)
    assert event.get("teams/")[2]["group"] == "财务处"


def test_a_layout_that_is_not_on_offer_is_named_and_nothing_is_imported(contest):
    event = contest()
    refused = confirm(event, event.submit(PAGE, {"text": CSV}), **{"0.column.0": "coach"})
    assert ("“coach” is not one of the answers" in refused.text, event.get("teams/")) == (True, [])


def test_another_sheet_can_be_read_in_place_of_the_first(contest):
    event = contest()
    content = xlsx(CSV, after=[("补报", "补报名单\n选手1,选手2\n何九,林石", "visible")])
    preview = event.submit(PAGE, {"file": SimpleUploadedFile("名单.xlsx", content)})
    confirm(event, event.submit(PAGE, as_shown(preview, **{"0.read": "left_out"})))
    assert [team.label for team in event.snapshot.teams.values()] == ["何九 / 林石"]


def test_errors_are_listed_and_the_pasted_text_is_kept_to_correct(contest):
    event = contest()
    preview = event.submit(PAGE, {"text": CSV + "<b>图书馆,<i>何九,"})
    assert "&lt;b&gt;图书馆,&lt;i&gt;何九,</textarea>" in preview.text
    assert "<i>何九" not in preview.text
    assert 'name="import"' not in preview.text
    confirm(event, preview)
    assert event.get("teams/") == []


def test_what_cannot_be_read_is_explained_on_the_form(contest):
    event = contest()
    assert "Choose a file or paste" in expect(event.submit(PAGE), 400).text
    assert "damaged" in expect(event.submit(PAGE, {"file": SimpleUploadedFile("a.xlsx", xlsx(CSV)[:900])}), 400).text
    assert "expired" in expect(event.submit(PAGE, {"shown": "x"}), 400).text


def test_the_page_and_the_blank_roster_are_for_the_events_organizers(contest):
    event = contest()
    assert event.visit("teams/blank.xlsx").getvalue().startswith(b"PK")
    event.browser.force_login(new_organizer())
    expect(event.visit(PAGE), 403)
    expect(event.visit("teams/blank.xlsx"), 403)


def test_the_rows_of_a_file_with_an_error_are_offered_to_be_mended_in_place(contest):
    event = contest()
    content = xlsx("报名表\n\n单位,选手1,选手2\n图书馆,何九,\n财务处,周七,吴八")
    preview = event.submit(PAGE, {"file": SimpleUploadedFile("名单.xlsx", content)})
    assert "Mend row 4 here" in preview.text
    confirm(event, event.submit(PAGE, as_shown(preview, **{"0.cell.4.2": "林石"})))
    assert [team.label for team in event.snapshot.teams.values()] == ["何九 / 林石", "周七 / 吴八"]


def test_files_join_a_preview_and_a_bad_one_loses_nothing(contest):
    event = contest()
    preview = event.submit(PAGE, {"text": CSV})
    preview = event.submit(PAGE, as_shown(preview, more=SimpleUploadedFile("a.xlsx", b"PK\x03\x04")))
    assert "damaged" in preview.text
    preview = event.submit(PAGE, as_shown(preview, more=SimpleUploadedFile("b.txt", "何九\n林石\n周七\n吴八".encode())))
    assert 'name="import"' not in preview.text
    confirm(event, event.submit(PAGE, as_shown(preview, accept="")))
    assert len(event.get("teams/")) == 5


def test_a_team_events_roster_makes_the_event_one_at_the_press_of_a_button(contest):
    event = contest()
    header = "单位,领队," + ",".join(f"选手{n}" for n in range(1, 7)) + ",替补\n"
    preview = event.submit(PAGE, {"text": header + "财务处,陈实,张山,李思远,王武,刘琪,何九,林石,周七"})
    assert 'name="boards" value="3"><input type="hidden" name="reserves" value="1"' in preview.text
    again = event.submit(PAGE, as_shown(preview, team_event="", boards=3, reserves=1))
    assert ("Make it a team event" in again.text, event.get("teams/")) == (False, [])
    confirm(event, again)
    assert [(len(team["players"]), team["leader"]) for team in event.get("teams/")] == [(7, "陈实")]


def test_the_consoles_first_step_sets_up_a_team_event(contest):
    done = contest().submit("teams/team-event/", {"boards": 4, "reserves": 2})
    assert "8 players at 4 tables, and up to 2 in reserve" in done.text
