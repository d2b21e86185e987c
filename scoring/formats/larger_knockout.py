"""The knock-out at tables of three or four: the top so many of each table go on, until one table is left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoring.formats import names
from scoring.formats.bracket import Bracket, Match, Meeting, Position, Progress, Stakes
from scoring.formats.format import Elimination, Group
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing import Reason, ReasonCode
from scoring.pairing.plans import History, Plan, Seating, plan_larger_tables

_WHY = Message(_("Tables are dealt in a snake: by seed at first, and then by the last round's place and score."))


def bracket_of(group: Group) -> Bracket:
    published, sides = group.meetings(), group.sides
    rounds: list[list[Match]] = []
    progress: dict[int, Progress] = {}
    # Best first. None is a player who is yet to come through.
    entrants: Sequence[int | None] = group.seeds if published else [t for t in group.seeds if t not in group.gone]
    due: list[int] = []
    while len(entrants) >= sides:
        number = len(rounds)
        meetings = published[number] if number < len(published) else None
        if number == len(published):
            due = list(filter(set(entrants).__contains__, group.seeds))
        matches = _round(group, entrants, meetings)
        players = sum(len(match.sides) for match in matches)
        if meetings is None or not all(meeting.finished for meeting in meetings):
            going_on = _size_of_next(players, sides, _earned(players, sides, group.rules.advance), players)
            waiting = Stakes(going_on + 1 if going_on else sides, 1)
            progress |= {team: Progress(Position(number, 0), matches[0], waiting) for team in _teams(matches, entrants)}
            rounds.append(matches)
            entrants = [None] * going_on
            continue
        order, earned = _finishing_order(group, meetings)
        if number + 1 < len(published):
            seated = {team for meeting in published[number + 1] for team in meeting.teams}
            entrants = [*(team for team in order if team in seated), *seated.difference(order)]
        else:
            available = [team for team in order if team not in group.gone]
            entrants = available[: _size_of_next(players, sides, len(earned.intersection(available)), len(available))]
        through = set(entrants) or {order[0]}
        matches = [replace(one, decided=True, through=tuple(t for t in one.teams if t in through)) for one in matches]
        match_of = {team: (Position(number, slot), one) for slot, one in enumerate(matches) for team in one.teams}
        for index, team in enumerate(order, start=1):
            place = len(entrants) + 1 if entrants else index
            progress[team] = Progress(*match_of[team], Stakes(place, place))
        rounds.append(matches)
    return Bracket(group.seeds, rounds, len(published), progress, due, linked=False)


def _round(group: Group, entrants: Sequence[int | None], meetings: Sequence[Meeting] | None) -> list[Match]:
    parties: Sequence[Sequence[int | None]] = [meeting.teams for meeting in meetings or ()]
    if meetings is None:
        parties = _snake([None] * len(entrants) if group.rules.later_style.drawn else entrants, group.sides)
    last = len(parties) == 1
    name = names.FINAL if last else Message(_("Last %(teams)s"), teams=sum(map(len, parties)))
    return [
        Match(name, (), group.sides, _WHY, tuple(party), meetings[slot] if meetings else None, last=last)
        for slot, party in enumerate(parties)
    ]


def _snake(best_first: Sequence[int | None], sides: int) -> list[Sequence[int | None]]:
    """Deal players to tables, and then list those left over, who are the best, each on their own."""
    count, spare = divmod(len(best_first), sides)
    rows = [best_first[start : start + count] for start in range(spare, len(best_first), count)]
    tables = zip(*(row[::-1] if turn % 2 else row for turn, row in enumerate(rows)), strict=True)
    return [*tables, *((team,) for team in best_first[:spare])]


def _teams(matches: Sequence[Match], entrants: Sequence[int | None]) -> list[int]:
    return [team for match in matches for team in match.teams] or [team for team in entrants if team]


def _finishing_order(group: Group, meetings: Sequence[Meeting]) -> tuple[list[int], set[int]]:
    """Return everyone by bye, place at the table, score and seed; and those whose place takes them through."""
    seed_of = {team: seed for seed, team in enumerate(group.seeds)}
    merits: dict[int, tuple[int, int, int]] = {}
    for meeting in meetings:
        scores: Mapping[int, int] = meeting.scores or dict.fromkeys(meeting.teams, 0)
        at_table = sorted((-scores[team], seed_of.get(team, len(seed_of)), team) for team in meeting.teams)
        for place, (loss, seed, team) in enumerate(at_table, start=1 if meeting.table else 0):
            merits[team] = (place, loss, seed)
    earned = {team for team, (place, *_rest) in merits.items() if place <= group.rules.advance}
    return sorted(merits, key=merits.__getitem__), earned


def _earned(players: int, sides: int, advance: int) -> int:
    return players // sides * advance + players % sides


def _size_of_next(players: int, sides: int, earned: int, available: int) -> int:
    """Fill the next round's last table, unless that would put nobody out. After the final there is no round."""
    tables = max(-(-earned // sides), 1)
    if tables * sides >= players:
        tables = min(max(earned // sides, 1), (players - 1) // sides)
    return min(tables, available // sides) * sides


def _pair(group: Group, teams: Sequence[int], history: History) -> Plan:
    if group.rules.later_style.drawn:
        plan = plan_larger_tables(teams, group.sides, history)
    else:
        parties = [match.teams for match in bracket_of(group).next_matches]
        byes = [party[0] for party in parties if len(party) == 1]
        reasons = {team: [Reason(ReasonCode.BYE_BEST_LEFT_OVER, {"team": team})] for team in byes}
        plan = Plan(Seating([party for party in parties if len(party) > 1], byes), teams, reasons)
    return plan.with_slots(plan.seating.parties)


def _describe(group: Group) -> list[Message]:
    sentences = [
        _("It is a knock-out: the top %(advance)s of each table go on, and the last table gives the top places."),
        _("Each round is drawn afresh, and its seed is published.")
        if group.rules.later_style.drawn
        else _(
            "Tables are dealt in a snake by seed, later by the last round's place and score. The best have any byes."
        ),
        _("The best next-placed fill the next round's last table. If that would put nobody out, the lowest go out."),
        _("Equal scores go by seed."),
    ]
    return [Message(sentence, advance=group.rules.advance) for sentence in sentences]


ELIMINATION = Elimination(bracket_of, _pair, _describe)
