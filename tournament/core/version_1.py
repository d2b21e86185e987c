"""Turns an event's rows as version 1 stored them into those of version 2.

The migration of the database and the upgrade of an archive both run this, on rows in the archive's shape. It uses
none of today's rules, and stays as it is once version 2 is released.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

Row = dict[str, Any]
Sections = Mapping[str, Sequence[Row]]
_Party = tuple[list[int], int | None]
"""The teams of a table or a bye, and its winner."""


def stage_entries(rows: Sections) -> list[Row]:
    """Make a row for each team in each stage, from the teams' groups and the stages' lists."""
    teams, entries = {team["number"]: team for team in rows["teams"]}, []
    for stage in rows["stages"]:
        first = stage["entrants"] is None
        ranks = {team: (rank, in_group) for team, rank, in_group in stage["ranking"] or ()}
        ranked_last = set(takewhile(lambda team: teams[team]["status"] == "disqualified", reversed(ranks)))
        for seed, number in enumerate(teams if first else stage["entrants"], start=1):
            rank, in_group = ranks.get(number, (None, None))
            entries.append(
                {
                    "stage": stage["id"],
                    "team": teams[number]["id"],
                    "group": teams[number]["group"] if first else "",
                    "seed": None if first else seed,
                    "replaces": None,
                    "ranked_as_disqualified": number in ranked_last,
                    "rank": rank,
                    "rank_in_group": in_group,
                }
            )
    return entries


def linked_rulings(rows: Sections) -> Iterator[tuple[Row, list[int]]]:
    """Yield each ruling with ids in place of numbers, and the ids of the teams that an order puts after its first.

    A ruling on a team that was removed goes, as it would today. It had been revoked, and the log keeps it.
    """
    teams, stages = ({row["number"]: row["id"] for row in rows[name]} for name in ("teams", "stages"))
    published = [row["id"] for row in sorted(rows["rounds"], key=lambda row: row["number"]) if row["published_at"]]
    for ruling in rows["rulings"]:
        if known := [teams[team] for team in ruling["teams"] if team in teams]:
            links = {
                "team": known[0],
                "stage": stages[ruling["stage"]],
                "round": [None, *published][min(ruling["round"], len(published))],
                "values": _in_points(ruling["values"]),
            }
            yield {key: value for key, value in ruling.items() if key != "teams"} | links, known[1:]


def logged_in_points(state: Row | None) -> Row | None:
    """Return the `before` or `after` of a log entry with its penalty in points."""
    if not state or "ruling" not in state:
        return state
    return {**state, "ruling": {**state["ruling"], "values": _in_points(state["ruling"]["values"])}}


def _in_points(values: Row) -> Row:
    if "points" not in values:
        return values
    quarters = values["points"]
    return {**values, "points": quarters / 4 if quarters % 4 else quarters // 4}


def bracket_slots(event_rules: Row, rows: Sections) -> dict[int, int]:
    """Return the slot of each seat in a published round of a knock-out, by the seat's id."""
    teams = {team["id"]: team for team in rows["teams"]}
    table_numbers = {table["id"]: table["number"] for table in rows["tables"]}
    seats: defaultdict[int, list[Row]] = defaultdict(list)
    for seat in sorted(rows["seats"], key=lambda seat: (table_numbers.get(seat["table"], 10**9), seat["position"])):
        seats[seat["round"]].append(seat)
    winners, slots = _logged_winners(rows["log"]), {}
    for stage in rows["stages"]:
        rules = {"format": "swiss", "third_place": True, **event_rules, **stage["rules"]}
        rounds = [row for row in rows["rounds"] if row["stage"] == stage["id"] and row["published_at"]]
        if rules["format"] != "knockout" or not rounds:
            continue
        rounds.sort(key=lambda row: row["number"])
        group_of = {team["number"]: team["group"] if stage["entrants"] is None else "" for team in teams.values()}
        seeds: defaultdict[str, list[int]] = defaultdict(list)
        for number in rounds[0]["ranking"]:
            seeds[group_of[number]].append(number)
        parties: defaultdict[tuple[str, int], dict[object, _Party]] = defaultdict(dict)
        for played in rounds:
            for seat in seats[played["id"]]:
                number, table = teams[seat["team"]]["number"], table_numbers.get(seat["table"])
                winner = winners.get((played["number"], table)) if table else number
                in_round = parties[group_of[number], played["id"]]
                in_round.setdefault(table or ("bye", number), ([], winner))[0].append(number)
        slot_of = {
            (played["id"], team): slot
            for group, in_group in seeds.items()
            for played, found in zip(
                rounds,
                _slots(in_group, [list(parties[group, one["id"]].values()) for one in rounds], rules["third_place"]),
                strict=False,
            )
            for team, slot in found.items()
        }
        for seat in (seat for played in rounds for seat in seats[played["id"]]):
            if (key := (seat["round"], teams[seat["team"]]["number"])) in slot_of:
                slots[seat["id"]] = slot_of[key]
    return slots


def _logged_winners(log: Sequence[Row]) -> dict[tuple[int, int], int | None]:
    """Read who won each table from the log, so that no sheet needs judging."""
    winners = {}
    for entry in log:
        if entry["action"] in ("record_result", "correct_result", "void_result"):
            sides = ((entry["after"] or {}).get("result") or {}).get("sides", ())
            winner = next((side["team"] for side in sides if side["outcome"] == "win"), None)
            winners[entry["subject"]["round"], entry["subject"]["table"]] = winner
    return winners


def _slots(seeds: Sequence[int], rounds: Sequence[Sequence[_Party]], third_place: bool) -> Iterator[dict[int, int]]:
    """Yield each round's slots by team, as version 1 showed them."""
    length, order = (len(seeds) - 1).bit_length(), [1]
    for _round in range(length):
        order = [seed for higher in order for seed in (higher, 2 * len(order) + 1 - higher)]
    winners = [seeds[seed - 1] if seed <= len(seeds) else None for seed in order]
    losers: list[int | None] = []
    for depth, parties in enumerate(rounds[:length]):
        due = winners + (losers if third_place and depth == length - 1 and len(seeds) >= 4 else [])
        placed = _nearest_slots(parties, {team: index // 2 for index, team in enumerate(due) if team}, len(due) // 2)
        yield {team: slot for slot, (teams, _winner) in placed.items() for team in teams}
        in_order = [placed.get(slot, ([], None)) for slot in range(len(winners) // 2)]
        winners = [winner for _teams, winner in in_order]
        losers = [next((team for team in teams if winner and team != winner), None) for teams, winner in in_order]


def _nearest_slots(parties: Sequence[_Party], expected: Mapping[int, int], count: int) -> dict[int, _Party]:
    """Teams may have been swapped, or a result corrected. Those that sit as expected choose first."""

    def strangeness(party: _Party) -> tuple[bool, int]:
        slots = set(map(expected.get, party[0]))
        return None in slots, len(slots)

    placed: dict[int, _Party] = {}
    for party in sorted(parties, key=strangeness):
        own = sorted(expected[team] for team in party[0] if team in expected)
        slot = next((slot for slots in (own, range(count)) for slot in slots if slot not in placed), None)
        if slot is not None:
            placed[slot] = party
    return placed
