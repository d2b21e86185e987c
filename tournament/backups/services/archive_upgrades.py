"""Brings an archive of an earlier version up to date, one version at a time.

Each step is pure: it takes a document of one version and returns that of the next. A released step never changes.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from tournament.core import version_1

Document: TypeAlias = dict[str, Any]


def upgraded(document: Document) -> Document:
    for version in range(document["version"], len(STEPS) + 1):
        document = {**STEPS[version - 1](document), "version": version + 1}
    return document


def _from_version_1(old: Document) -> Document:
    rulings = list(version_1.linked_rulings(old))
    slots = version_1.bracket_slots(old["event"]["rules"], old)
    in_points = version_1.logged_in_points
    return {
        **old,
        "event": {
            **old["event"],
            "plan": {},
            "keeps_old_ranking": bool(old["event"]["finished_at"]),
            "seeded_lots": 0,
            "place_in_meet": 0,
        },
        "meets": [],
        "identities": [],
        "teams": [{**row, "leader": "", "leader_phone": ""} for row in _without(old["teams"], "group")],
        "players": [{**row, "left_at": None} for row in old["players"]],
        "wording": [{**row, "unit_certificate": None, "timetable": "", "officials": ""} for row in old["wording"]],
        "appearances": [],
        "line_ups": [],
        "individuals": [],
        "sign_ups": [{**row, "individual": None} for row in old["sign_ups"]],
        "stages": [
            {**row, "has_sections": False, "seed": ""} for row in _without(old["stages"], "entrants", "ranking")
        ],
        "stage_entries": _numbered([{**row, "line": None} for row in version_1.stage_entries(old)]),
        "rounds": [{**row, "basis": "", "pairing": "adjacent", "seed": "", "bands": []} for row in old["rounds"]],
        "tables": [{**row, "is_final": False} for row in old["tables"]],
        "seats": [{**row, "slot": slots.get(row["id"]), "board": 0, "won_decider": False} for row in old["seats"]],
        "rulings": _numbered([ruling for ruling, _others in rulings]),
        "ordered_teams": _numbered(
            [
                {"ruling": ruling, "team": team, "position": position}
                for ruling, (_row, others) in enumerate(rulings, start=1)
                for position, team in enumerate(others, start=1)
            ]
        ),
        "log": [{**row, "before": in_points(row["before"]), "after": in_points(row["after"])} for row in old["log"]],
    }


def _without(rows: list[Document], *columns: str) -> list[Document]:
    return [{key: value for key, value in row.items() if key not in columns} for row in rows]


def _numbered(rows: list[Document]) -> list[Document]:
    return [{**row, "id": number} for number, row in enumerate(rows, start=1)]


STEPS: list[Callable[[Document], Document]] = [_from_version_1]
