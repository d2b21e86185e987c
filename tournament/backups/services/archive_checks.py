"""What the services guarantee of a stored event and the database does not, checked of an archive's rows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scoring.games import GAMES, Game
from scoring.limits import MAX_EVENTS_IN_MEET, MAX_NAME_LENGTH, MAX_ROUNDS, MAX_TEAMS
from scoring.matches import check_line_up
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.pairing import Reason
from scoring.pairing.styles import Style
from scoring.points import MOST_POINTS, to_thousandths
from scoring.rules import RANK_BY, Rules
from scoring.seasons import checked_place_points
from scoring.standings import POINTS
from tournament.backups.queries.archive import Row
from tournament.backups.services.archive_reading import MAX_NUMBER, Rows, blamed_on, damaged, impossible
from tournament.core.words import translate
from tournament.events.queries.wording import CertificateWording
from tournament.events.services.events import check_slug
from tournament.events.services.rules import SHAPE
from tournament.events.services.wording import checked_certificate
from tournament.models import RulingKind

_MOST_ROWS = {"teams": MAX_TEAMS, "rounds": MAX_ROUNDS, "stages": MAX_ROUNDS, "meets": 1}


@dataclass(frozen=True)
class _Archive:
    details: Row
    sections: Mapping[str, Rows]

    @cached_property
    def game(self) -> Game[Any]:
        named = GAMES[self.details["game"]]
        return named.under(named.load_rules(self.details["rules"]))

    @cached_property
    def rules(self) -> Rules:
        rules: Rules = self.game.load_rules(self.details["rules"])
        return rules

    @cached_property
    def names(self) -> Mapping[int, Sequence[Any]]:
        """Of each team's present players."""
        return _gathered(
            {key: row for key, row in self.sections["players"].items() if not row["left_at"]}, "team", "name"
        )

    @cached_property
    def numbers(self) -> set[int]:
        return {team["number"] for team in self.sections["teams"].values()}

    def need(self, section: str, column: str, holds: Callable[[Any, Row], object]) -> None:
        for key, row in self.sections[section].items():
            place = f"{section}[{key}].{column}"
            with blamed_on(place):
                sound = holds(row[column], row)
            if not sound:
                raise impossible(place, row[column])

    def need_each(self, section: str, holds: Callable[[int, Row], object], problem: Message) -> None:
        for key, row in self.sections[section].items():
            if not holds(key, row):
                raise damaged(f"{section}[{key}]", problem)

    def are_teams(self, given: Any) -> bool:
        return _are_numbers(given) and len(set(given)) == len(given) and self.numbers.issuperset(given)


def check_coherence(details: Row, sections: Mapping[str, Rows]) -> None:
    for name, most in _MOST_ROWS.items():
        if len(sections[name]) > most:
            text = _("The archive has %(count)s rows of %(section)s, and the limit is %(limit)s.")
            raise BadInput(text, count=len(sections[name]), section=name, limit=most, field="file")
    if details["game"] not in GAMES:
        raise impossible("event.game", details["game"])
    if details["preset"] not in [preset.key for preset in GAMES[details["game"]].presets]:
        raise impossible("event.preset", details["preset"])
    if sections["rounds"] and not details["drawn_at"]:
        raise impossible("event.drawn_at", None)
    archive = _Archive(details, sections)
    for check in _teams, _stages, _rounds, _seats, _matches, _appearances, _results, _rulings, _hall, _meet:
        check(archive)


def _teams(archive: _Archive) -> None:
    with blamed_on("event.rules"):
        sizes = archive.game.entry_sizes(archive.rules)
    problem = Message(_("players to an entry should be %(size)s."), size=list(sizes))
    archive.need_each("teams", lambda key, row: len(archive.names[key]) in sizes, problem)
    archive.need("teams", "number", lambda number, row: number > 0)
    archive.need("teams", "fixed_table", lambda table, row: table is None or 1 <= table <= MAX_TEAMS)
    archive.need("individuals", "team", lambda team, row: team is None or (row["seed"] and row["number"]))
    archive.need("sign_ups", "individual", lambda one, row: one is None or not (row["team"] or row["waiting_entry"]))
    archive.need("sign_ups", "waiting_entry", lambda entry, row: entry is None or _is_entry(entry))


def _stages(archive: _Archive) -> None:
    count = _count_numbered(archive, "stages")
    if not count:
        raise impossible("stages", [])

    def rules(given: Any, stage: Row) -> object:
        archive.game.load_stage_rules(archive.details["rules"], given)
        return isinstance(given, dict) and (stage["number"] > 1 or given.keys().isdisjoint(SHAPE))

    archive.need("stages", "rules", rules)
    lines = _gathered(archive.sections["stage_entries"], "stage", "line")
    archive.need("stages", "number", lambda key, row: _are_lines(lines[key]))
    entrants = _gathered(archive.sections["stage_entries"], "stage", "team")
    ranks = _gathered(archive.sections["stage_entries"], "stage", "rank")
    archive.need_each(
        "stages",
        lambda key, row: (
            (len(entrants[key]) == len(archive.numbers) if key == 1 else len(entrants[key]) >= archive.game.sides)
            and (key == 1 or set(entrants[key]) <= set(entrants[key - 1]))
            and any(ranks[key]) == (key < count)
        ),
        Message(_("a row is missing, repeated or out of order.")),
    )
    archive.need("stages", "carries_points", lambda carries, stage: not carries or stage["number"] > 1)


def _rounds(archive: _Archive) -> None:
    count, stages = _count_numbered(archive, "rounds"), archive.sections["stages"]
    stage_of = {0: 0} | {row["number"]: stages[row["stage"]]["number"] for row in archive.sections["rounds"].values()}
    archive.need("rounds", "stage", lambda _id, row: stage_of[row["number"]] - stage_of[row["number"] - 1] in (0, 1))
    archive.need("stages", "number", lambda number, row: number <= stage_of[count] + 1)
    may_be_draft = count if stage_of[count] == len(stages) and not archive.details["finished_at"] else None
    archive.need("rounds", "published_at", lambda moment, row: moment or row["number"] == may_be_draft)
    archive.need("rounds", "ranking", lambda teams, row: archive.are_teams(teams))
    archive.need("rounds", "pairing", lambda style, row: style in list(Style))
    archive.need("rounds", "seed", lambda seed, row: not seed or (Style(row["pairing"]).drawn and row["bands"]))
    archive.need(
        "rounds",
        "bands",
        lambda bands, row: isinstance(bands, list) and all(band and archive.are_teams(band) for band in bands),
    )
    archive.need(
        "rounds",
        "outstanding",
        lambda out, row: isinstance(out, list) and all(_are_numbers(one) and len(one) == 2 for one in out),
    )
    if archive.details["finished_at"] and not count:
        raise impossible("event.finished_at", archive.details["finished_at"])


def _seats(archive: _Archive) -> None:
    sides, rounds, tables = archive.game.sides, archive.sections["rounds"], archive.sections["tables"]
    with_seats = {seat["round"] for seat in archive.sections["seats"].values()}
    archive.need_each("rounds", lambda key, row: key in with_seats, Message(_("A round needs at least one table.")))
    archive.need("tables", "number", lambda number, row: 1 <= number <= 2 * MAX_TEAMS)
    archive.need("tables", "north_south", lambda position, row: position is None or position < sides)
    archive.need("seats", "table", lambda table, seat: table is None or tables[table]["round"] == seat["round"])
    positions = _gathered(archive.sections["seats"], "table", "position")
    problem = Message(_("a table should have %(sides)s sides."), sides=sides)
    archive.need_each("tables", lambda key, row: sorted(positions[key]) == list(range(sides)), problem)

    entered = {(entry["stage"], entry["team"]) for entry in archive.sections["stage_entries"].values()}
    archive.need("seats", "team", lambda team, seat: (rounds[seat["round"]]["stage"], team) in entered)
    archive.need(
        "seats",
        "reasons",
        lambda reasons, seat: all(translate(Reason.from_json(reason).message()) for reason in reasons or ()),
    )


def _matches(archive: _Archive) -> None:
    seats, tables, count = archive.sections["seats"], archive.sections["tables"], archive.rules.tables_per_match
    boards = list(range(1, count + 1)) if count > 1 else [0]
    places: defaultdict[tuple[int, int], list[tuple[int, int, int]]] = defaultdict(list)
    for seat in seats.values():
        first_table = seat["table"] and tables[seat["table"]]["number"] - seat["board"]
        places[seat["round"], seat["team"]].append((seat["board"], first_table, seat["position"]))

    def whole(_board: int, seat: Row) -> bool:
        own = sorted(places[seat["round"], seat["team"]])
        return own == [(board, *own[0][1:]) for board in (boards if seat["table"] else [0])]

    def line_up(given: Any, row: Row) -> bool:
        seat = seats[row["seat"]]
        check_line_up(given, archive.names[seat["team"]], count, archive.game.team_size(archive.rules))
        return seat["board"] == 1 and all(map(_are_numbers, given))

    archive.need("seats", "board", whole)
    archive.need("line_ups", "boards", line_up)


def _appearances(archive: _Archive) -> None:
    seats, players = archive.sections["seats"], archive.sections["players"]
    size = archive.game.team_size(archive.rules)
    positions = _gathered(archive.sections["appearances"], "seat", "position")
    archive.need("appearances", "player", lambda player, row: players[player]["team"] == seats[row["seat"]]["team"])
    archive.need("appearances", "seat", lambda seat, row: sorted(positions[seat]) == list(range(size)))


def _results(archive: _Archive) -> None:
    revisions = _gathered(archive.sections["results"], "table", "revision")
    archive.need_each(
        "tables",
        lambda key, row: (
            revisions[key] == list(range(1, len(revisions[key]) + 1)) and row["revision"] == len(revisions[key])
        ),
        Message(_("a version of its result is missing, repeated or out of order.")),
    )
    rounds = archive.sections["rounds"]
    archive.need("tables", "revision", lambda revision, table: not revision or rounds[table["round"]]["published_at"])
    for section in "results", "reports":
        archive.need(section, "sheet", lambda sheet, row: sheet is None or isinstance(sheet, dict))

    seated, teams = _gathered(archive.sections["seats"], "table", "team"), archive.sections["teams"]

    def reported_teams(given: Any, report: Row) -> bool:
        # Those of a table that is gone may have been removed since.
        if not (_are_numbers(given) and len(set(given)) == len(given) == archive.game.sides):
            return False
        return report["table"] is None or set(given) == {teams[team]["number"] for team in seated[report["table"]]}

    archive.need("reports", "teams", reported_teams)
    archive.need("reports", "round_number", lambda number, row: 1 <= number <= MAX_ROUNDS)


def _rulings(archive: _Archive) -> None:
    # A ruling may have been made under other rules than those that stand now.
    game = GAMES[archive.game.key]
    amounts, usual = RANK_BY.keys() & archive.game.measures, game.load_rules({})

    def values(given: Any, ruling: Row) -> object:
        if ruling["kind"] == RulingKind.PENALTY:
            whole = all(
                type(amount) is int and abs(amount) <= MOST_POINTS for key, amount in given.items() if key != POINTS
            )
            return given and amounts >= given.keys() and whole and to_thousandths(given.get(POINTS, 1))
        if ruling["kind"] == RulingKind.HEAD_START:
            only = {"table": given["table"]} if _are_numbers([given.get("table")]) else {}
            return game.head_start and given == {"mark": game.head_start(given["mark"], usual), **only}
        return given == {}

    archive.need("rulings", "values", values)
    rounds = archive.sections["rounds"]
    archive.need("rulings", "round", lambda played, ruling: played is None or rounds[played]["published_at"])
    rulings = archive.sections["rulings"]
    archive.need("ordered_teams", "ruling", lambda ruling, row: rulings[ruling]["kind"] == RulingKind.ORDER)
    archive.need("ordered_teams", "team", lambda team, row: team != rulings[row["ruling"]]["team"])


def _hall(archive: _Archive) -> None:
    def certificate(given: Any, row: Row) -> object:
        return given is None or checked_certificate(CertificateWording(**given))

    def unit_certificate(given: Any, row: Row) -> object:
        return given is None or checked_certificate(CertificateWording(**given), for_units=True)

    def last_table(last: int | None, card: Row) -> bool:
        first = card["first_table"]
        return first is last if first is None or last is None else 1 <= first <= last <= MAX_TEAMS

    archive.need("wording", "certificate", certificate)
    archive.need("wording", "unit_certificate", unit_certificate)
    archive.need("referees", "last_table", last_table)
    archive.need("clocks", "seconds_left", lambda seconds, clock: seconds is None or clock["ends_at"] is None)
    archive.need("log", "subject", lambda subject, entry: isinstance(subject, dict))
    for column in "before", "after":
        archive.need("log", column, lambda state, entry: state is None or isinstance(state, dict))


def _meet(archive: _Archive) -> None:
    def slug(given: str, _row: Row) -> bool:
        check_slug(given)
        return True

    archive.need("meets", "slug", slug)
    archive.need("meets", "place_points", lambda points, row: points == checked_place_points(points))
    archive.need("meets", "best", lambda best, row: best is None or 1 <= best <= MAX_EVENTS_IN_MEET)
    archive.need("identities", "person", lambda person, row: archive.sections["meets"])


def _count_numbered(archive: _Archive, section: str) -> int:
    problem = Message(_("a row is missing, repeated or out of order."))
    archive.need_each(section, lambda key, row: row["number"] == key, problem)
    return len(archive.sections[section])


def _gathered(rows: Rows, by: str, column: str) -> defaultdict[int, list[int]]:
    gathered = defaultdict(list)
    for row in rows.values():
        gathered[row[by]].append(row[column])
    return gathered


def _are_lines(lines: Sequence[int | None]) -> bool:
    given = {line for line in lines if line is not None}
    return not given or (len(given) == len(lines) and max(given) < 4 * len(lines))


def _are_numbers(given: object) -> bool:
    return isinstance(given, list) and all(type(one) is int and 1 <= one <= MAX_NUMBER for one in given)


def _is_entry(given: Any) -> bool:
    rest = {"leader": "", "leader_phone": ""} | {key: value for key, value in given.items() if key != "players"}
    people = given["players"]
    return (
        _has_texts(rest, {"unit", "name", "group", "leader", "leader_phone"})
        and isinstance(people, list)
        and bool(people)
        and all(_has_texts(person, {"name", "phone"}) for person in people)
    )


def _has_texts(given: Mapping[str, object], keys: Collection[str]) -> bool:
    return given.keys() == keys and all(isinstance(one, str) and len(one) <= MAX_NAME_LENGTH for one in given.values())
