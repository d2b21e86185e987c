from playwright.sync_api import expect

from tests.teams.rosters.building import CSV, xlsx


def test_a_chosen_file_is_previewed_corrected_and_imported(server, laptop, sign_in):
    server.organizer.post("events/", {"slug": "roster", "name": "教职工掼蛋比赛", "preset": "njfu"})
    page = sign_in(laptop)
    page.goto("/o/roster/teams/import/")
    page.set_input_files("[name=file]", {"name": "名单.xlsx", "mimeType": "text/plain", "buffer": xlsx(CSV)})
    expect(page.locator(".roster-teams tbody tr")).to_have_count(3)

    page.select_option("[name=role0]", "group")
    expect(page.locator(".roster-teams .tag")).to_have_text(["数学学院", "数学学院", "财务处"])
    page.click("[name=import]")

    page.wait_for_url("**/o/roster/")
    assert [team["group"] for team in server.organizer.get("events/roster/teams/")] == [
        "数学学院",
        "数学学院",
        "财务处",
    ]
