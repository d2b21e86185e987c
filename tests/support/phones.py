"""Entries as phones send them."""

import itertools

from rest_framework.test import APIClient

from tests.support.contest import expect, levels

FIRST_WINS, SECOND_WINS = levels({1: 9, 2: 2}), levels({1: 2, 2: 9})
_keys = (f"entry{number:04}" for number in itertools.count())


class Phone:
    def __init__(self, link):
        self.link, self.client = link, APIClient()
        self.tables = self.news()["tables"]

    def news(self, **query):
        return expect(self.client.get(self.link + "entries/", query), 200).json()

    def post(self, sheet, table=None, **more):
        table = table or self.tables[0]
        seen = {key: table[key] for key in ("id", "round", "number", "revision")}
        seen["teams"] = [team["number"] for team in table["teams"]]
        return self.client.post(self.link + "entries/", {"key": next(_keys), "table": seen, "sheet": sheet, **more})

    def send(self, sheet, **more):
        return expect(self.post(sheet, **more), 200).json()

    def fate_of(self, receipt):
        return self.news(unsettled=receipt["key"])["receipts"][0]["fate"]


def hands(count, **more):
    return {"hands": [{"winner": 1, "partner": 2}] * count, "finished": False, **more}


def stored(event):
    result = event.get("rounds/1/")["tables"][0]["result"]
    return result and result["sheet"]


def at_the_desk(event):
    return [report["fate"] for report in event.get("reports/")]


def settle(event, step, **body):
    return event.call("POST", f"reports/{event.get('reports/')[0]['id']}/{step}/", body)
