from tests.support.contest import Contest, new_organizer, seated


def test_tables_of_three_are_explained_whether_seated_by_rank_or_by_hand(db):
    contest = Contest(new_organizer(), 10, "kawuxing", players=1)
    contest.finish(contest.pair(), lambda *teams: {"scores": dict.fromkeys(map(str, teams), 0)})
    second = contest.pair()
    assert second["byes"] == [9]
    assert all(len({(team - 1) // 3 for team in table}) == 3 for table in seated(second))
    assert all("met in round 1" in table["reasons"][0] for table in second["tables"])

    contest.finish(second, lambda *teams: {"scores": dict.fromkeys(map(str, teams), 0)})
    third = contest.pair(tables=[[1, 2, 3], [4, 5, 6], [7, 8, 10]], byes=[9])
    by_hand, *repeats = third["tables"][0]["reasons"]
    assert ("by hand" in by_hand, ["met in round 1" in reason for reason in repeats]) == (True, [True] * 3)
