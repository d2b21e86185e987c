"""Events of every kind, made through the API alone, so that any release can make them. All names are generated.

Each takes `send(method, path, body)`, which makes a request as an organizer, expects success and returns the JSON.
"""

import random
from itertools import pairwise
from urllib.parse import urlsplit


class SampleEvent:
    def __init__(self, send, slug, size, preset="jiangsu", *, players=2, groups="", drawn=True, **rules):
        self.send, self.slug, self.players, self.chance = send, slug, players, random.Random(slug)
        send("POST", "/api/v1/events/", {"slug": slug, "name": f"样例 {slug}", "preset": preset, "rules": rules})
        numbers = list(range(1, size + 1))
        if size:
            self.do("POST", "teams/", [self.entry(number) for number in numbers])
        if groups:
            members = {name: [n for n in numbers if groups[n - 1] == name] for name in sorted(set(groups))}
            self.do("POST", "groups/", {"groups": members})
        if size and drawn:
            self.do("POST", "draw/", {"seed": slug})

    def do(self, method, path, body=None):
        return self.send(method, f"/api/v1/events/{self.slug}/{path}", body)

    def entry(self, number, **more):
        people = [
            {"name": f"选手{number:03}{'甲乙丙丁'[place]}", "phone": f"1990{place}{number:06}"}
            for place in range(self.players)
        ]
        return {"unit": f"{'甲乙丙丁'[number % 4]}院", "players": people, **more}

    def pair(self, *, swapped=False):
        """Publish the next round and return its tables' teams. `swapped` trades two teams of the draft first."""
        draft = self.do("POST", "rounds/", {})
        self.round = draft["number"]
        if swapped:
            tables = [table["teams"] for table in draft["tables"]]
            tables[0][1], tables[1][1] = tables[1][1], tables[0][1]
            self.do("PUT", f"rounds/{self.round}/seating/", {"tables": tables, "byes": draft["byes"]})
        return [table["teams"] for table in self.do("POST", f"rounds/{self.round}/publish/", {})["tables"]]

    def put(self, table, sheet, **more):
        self.do("PUT", f"rounds/{self.round}/tables/{table}/result/", {"revision": 0, **sheet, **more})

    def slip(self, *teams):
        return levels(teams, self.chance.choice([("A", 3), (4, "A+"), (9, 2), (5, "Q")]))

    def finish_round(self, sheet=None):
        for table in self.do("GET", f"rounds/{self.round}/")["tables"]:
            if not table["result"]:
                self.put(table["number"], (sheet or self.slip)(*table["teams"]))

    def play(self, rounds=1, sheet=None):
        for _ in range(rounds):
            self.pair()
            self.finish_round(sheet)

    def penalize(self, team, **amounts):
        return self.do("POST", "penalties/", {"team": team, "reason": "超时", **amounts})["id"]

    def order_two_level_teams(self):
        rows = self.do("GET", f"standings/?stage={len(self.do('GET', 'stages/'))}")["rows"]
        level = next([b["team"], a["team"]] for a, b in pairwise(rows) if a["points"] == b["points"])
        self.do("POST", "rulings/", {"kind": "order", "teams": level, "reason": "加赛"})

    def report_late(self, card, table, sheet):
        """Send a sheet from a referee's phone that last saw the table empty, so that it is held for the desk."""
        link = urlsplit(card["url"]).path + "entries/"
        seen = next(one for one in self.send("GET", link, None)["tables"] if one["number"] == table)
        seen |= {"teams": [team["number"] for team in seen["teams"]], "revision": 0}
        self.send("POST", link, {"key": "sampleentry01", "table": seen, "sheet": sheet})


def levels(teams, marks):
    return {"levels": {str(team): str(mark) for team, mark in zip(teams, marks, strict=True)}}


def scores(*teams):
    marks = {2: (5, -1), 3: (8, -3, -5), 4: (9, 1, -4, -6)}[len(teams)]
    return {"scores": {str(team): mark for team, mark in zip(teams, marks, strict=True)}}


def guandan_hands(*winners):
    return [{"winner": winner, "partner": 2 + place % 3} for place, winner in enumerate(winners)]


def swiss(send):
    """In its third round, with every kind of result and ruling, and a referee's entry held for the records desk."""
    event = SampleEvent(send, "swiss", 11, "national", rounds=5)
    event.do("PATCH", "sign-up/", {"open": True})
    (a, b), second, third, *_ = event.pair()
    event.do("POST", "rulings/", {"kind": "head_start", "teams": [a], "values": {"mark": "3"}, "reason": "对手迟到"})
    event.put(1, {"hands": guandan_hands(a, b, a, a), "start": {str(a): "3"}})
    event.put(2, levels(second, (8, 8)))
    event.put(3, levels(third, (9, 6)), offender=third[0], reason="违规")
    event.finish_round()
    event.penalize(2, points=-0.5)
    event.penalize(3, level_score=-2)
    event.do("DELETE", f"penalties/{event.penalize(4, points=-1.5, level_score=-3)}/?reason=appeal")
    first, *_ = event.pair()
    event.finish_round()
    event.put(1, levels(first, (2, "K")), revision=1, reason="录反")
    event.do("PATCH", "teams/5/", {"status": "withdrawn"})
    event.order_two_level_teams()
    (a, b), second, third, *_ = event.pair()
    event.put(1, {"hands": guandan_hands(a, b), "finished": False})
    event.put(2, levels(second, (10, 4)))
    event.put(3, {"absent": [third[1]]})
    event.report_late(event.do("POST", "referees/", {"name": "裁判"}), 2, levels(second, (4, 10)))


def eventful(send):
    """A row in every section of the archive. Five teams and one waiting; four reach a knock-out, still disputed."""
    event = SampleEvent(send, "eventful", 0, "njfu", rounds=2, max_teams=5, share_sides=True)
    event.do("PATCH", "sign-up/", {"open": True, "note": "请带工作证"})
    event.do("PUT", "sign-up/units/", {"units": [{"name": "甲院", "quota": 4}, {"name": "乙院"}]})
    for number in range(1, 7):
        event.do("POST", "sign-ups/", event.entry(number, unit="甲院" if number % 2 else "乙院"))
    event.do("PUT", "teams/1/check-in/", {})
    event.do("PUT", "rules-text/", {"text": "一、准时入场\n二、𠮷"})
    event.do("PATCH", "certificate/", {"title": "奖状"})
    event.do("PATCH", "unit-certificate/", {"title": "团体奖状"})
    event.do("PATCH", "programme/", {"timetable": "8:00 签到", "officials": "裁判长：张三"})
    event.do("POST", "draw/", {"order": [1, 2, 3, 4, 5]})
    event.do("POST", "rulings/", {"kind": "order", "teams": [4, 3], "reason": "加赛"})
    event.play(sheet=lambda *teams: levels(sorted(teams), ("A", 2)))
    event.put(1, levels((1, 2), ("K", 3)), revision=1, reason="记录有误")
    event.penalize(2, points=-0.5)
    event.play(sheet=lambda *teams: levels(sorted(teams), ("A", 2)))
    event.do("POST", "stages/", {"format": "knockout", "teams": 4})
    first, second = event.pair()
    event.put(1, levels(first, ("A", 2)))
    event.do("POST", "rounds/3/clock/", {"action": "start", "minutes": 60})
    event.do("POST", "announcements/", {"text": "决赛在一号台"})
    event.do("PUT", "self-reporting/", {"enabled": True})
    event.put(2, levels(second, (3, 9)))
    event.put(2, {"void": True}, revision=1, reason="录错台号")
    card = event.do("POST", "referees/", {"name": "一区", "tables": [1, 2]})
    event.report_late(card, 2, levels(second, (9, 3)))


def _groups_then_six(send, slug, *, latecomer_plays_round_1):
    """Groups of five, four and three, the last with a latecomer. Six go on; the first round of that is played."""
    event = SampleEvent(send, slug, 12, "huaian", groups="AAAAABBBBCCC", format="round_robin")
    tables = event.pair()
    event.do("POST", "teams/", [event.entry(13, group="C")])
    if latecomer_plays_round_1:
        in_a, in_c = sorted(event.do("GET", "rounds/1/")["byes"])
        event.do("PUT", "rounds/1/seating/", {"tables": [*tables, [in_c, 13]], "byes": [in_a], "reason": "迟到"})
    event.finish_round()
    event.play(4)
    event.do("POST", "stages/", {"format": "knockout", "teams": 6})
    event.pair(swapped=True)
    event.finish_round()
    return event


def cup_finished(send):
    event = _groups_then_six(send, "cup-finished", latecomer_plays_round_1=True)
    event.play()
    final, _third_place = event.pair()
    event.put(1, levels(final, (9, 9)), decider=final[1])
    event.finish_round()
    event.do("POST", "finish/", {})


def cup_draft(send):
    _groups_then_six(send, "cup-draft", latecomer_plays_round_1=False).do("POST", "rounds/", {})


def knockout(send):
    """A bracket for each of two groups from the start. A winner of round 1 withdraws."""
    event = SampleEvent(send, "knockout", 13, groups="AAAAAAAABBBBB", format="knockout")
    first, *_ = event.pair()
    event.put(1, levels(first, ("A", 2)))
    event.finish_round()
    event.do("PATCH", f"teams/{first[0]}/", {"status": "withdrawn"})
    event.play(2)
    event.do("POST", "finish/", {})


def carried(send):
    """A second Swiss that carries points, with rulings in each stage."""
    event = SampleEvent(send, "carried", 10, rounds=2, prize_tiers=[{"name": "一等奖", "places": 2}])
    event.play(2)
    event.penalize(event.do("GET", "standings/")["rows"][0]["team"], points=-0.5)
    event.order_two_level_teams()
    stage = {"format": "swiss", "teams": 6, "rounds": 2, "carry_points": True, "rules": {"minutes": 30}}
    through = event.do("POST", "stages/", stage)["teams"]
    event.play()
    event.penalize(through[1], points=0.5, level_score=1)
    event.do("POST", "rulings/", {"kind": "no_prize", "teams": [through[0]], "reason": "特邀"})
    event.play()


def swiss_draft(send):
    event = SampleEvent(send, "swiss-draft", 7, "njfu", share_sides=True)
    event.play()
    event.penalize(1, points=-0.5)
    event.do("POST", "rounds/", {})


def undrawn(send):
    SampleEvent(send, "undrawn", 6, groups="ABABAB", drawn=False, format="round_robin")


def gouji(send):
    event = SampleEvent(send, "gouji", 5, "gouji", players=4)
    (a, b), _second = event.pair()
    mark = {"kind": "unopened", "team": b, "player": 2, "rival": 4}
    event.put(1, {"hands": [{"order": [a, b, a, a, b, a], "marks": [mark]}, {"order": [b, b, a, b, b]}]})
    event.finish_round(scores)
    event.penalize(a, score_difference=-3)
    event.play(sheet=scores)


def kawuxing(send):
    """Its second hand has a mix of patterns that no tiles can make, which the first release let through."""
    event = SampleEvent(send, "kawuxing", 7, "kawuxing", players=1)
    (a, b, c), _second = event.pair()
    kong = {"team": c, "kind": "direct", "from": b}
    hands = [
        {"winners": [{"team": a, "patterns": ["qingyise"]}], "discarder": b, "revealed": [a], "kongs": [kong]},
        {"winners": [{"team": b, "patterns": ["pengpenghu", "kawuxing"]}]},
        {"revealed": [c]},
    ]
    event.put(1, {"hands": hands})
    event.finish_round(scores)
    event.penalize(a, points=-1.5)
    event.play(sheet=scores)


def dushi(send):
    event = SampleEvent(send, "dushi", 9, "dushi", players=1)
    (a, b, c, d), _second = event.pair()
    event.put(1, {"hands": [{"order": [b, a, d, c]}, {"solo": c, "outcome": "small", "second": a}]})
    event.finish_round(scores)
    event.play(sheet=scores)
    event.do("POST", "finish/", {})


SAMPLES = [swiss, eventful, cup_finished, cup_draft, knockout, carried, swiss_draft, undrawn, gouji, kawuxing, dushi]
