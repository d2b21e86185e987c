from playwright.sync_api import expect

from tests.teams.rosters.building import CSV, word, xlsx


def test_a_chosen_file_is_previewed_corrected_and_imported(server, laptop, sign_in):
    server.organizer.post("events/", {"slug": "roster", "name": "教职工掼蛋比赛", "preset": "njfu"})
    page = sign_in(laptop)
    page.goto("/o/roster/teams/import/")
    page.set_input_files("[name=file]", {"name": "名单.xlsx", "mimeType": "text/plain", "buffer": xlsx(CSV)})
    expect(page.locator(".roster-teams tbody tr")).to_have_count(3)

    page.select_option("[name='0.column.0']", "group")
    expect(page.locator(".roster-teams .tag")).to_have_text(["数学学院", "数学学院", "财务处"])
    page.click("[name=import]")

    page.wait_for_url("**/o/roster/")
    assert [team["group"] for team in server.organizer.get("events/roster/teams/")] == [
        "数学学院",
        "数学学院",
        "财务处",
    ]


def test_several_units_forms_go_in_together_after_one_question(server, laptop, sign_in):
    server.organizer.post("events/", {"slug": "forms", "name": "教职工掼蛋比赛", "preset": "njfu"})
    forms = {
        "甲.xlsx": xlsx("报名表\n单位名称,数学学院\n序号,选手1,选手2\n例,张三,李四\n1,张山,李思远\n2,王武,"),
        "乙.docx": word("单位：财务处", "序号,队员\n1,刘琪¶何九"),
        "丙.csv": "姓名,备注\n陈实,领队\n林石,\n周七,\n吴八,\n赵柳,\n报送单位：图书馆".encode("gbk"),
    }
    page = sign_in(laptop)
    page.goto("/o/forms/teams/import/")
    files = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in forms.items()]
    page.set_input_files("[name=file]", files)
    expect(page.locator(".roster-sheet h2")).to_have_text(["甲.xlsx · 名单", "乙.docx", "丙.csv"])
    expect(page.locator(".roster-open")).to_have_count(1)

    page.select_option("[name='0.row.6']", "left_out")
    expect(page.locator(".roster-error")).to_have_count(0)
    expect(page.locator("[name=import]")).to_have_count(0)
    page.get_by_role("button", name="是，按顺序").click()
    page.click("[name=import]")

    page.wait_for_url("**/o/forms/")
    teams = server.organizer.get("events/forms/teams/")
    assert [(team["unit"], *(player["name"] for player in team["players"])) for team in teams] == [
        ("数学学院", "张山", "李思远"),
        ("财务处", "刘琪", "何九"),
        ("图书馆", "林石", "周七"),
        ("图书馆", "吴八", "赵柳"),
    ]


def test_dropped_files_are_opened_and_then_join_the_preview(server, laptop, sign_in):
    server.organizer.post("events/", {"slug": "dropped", "name": "教职工掼蛋比赛", "preset": "njfu"})
    page = sign_in(laptop)
    page.goto("/o/dropped/teams/import/")
    drop = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    with page.expect_navigation():
        page.evaluate(drop, ["甲.csv", CSV])
    page.evaluate(drop, ["乙.csv", "单位,选手1,选手2\n图书馆,何九,林石"])
    expect(page.locator(".roster-sheet h2")).to_have_text(["甲.csv", "乙.csv"])
    expect(page.locator(".roster-teams tbody tr")).to_have_count(4)
