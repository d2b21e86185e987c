"""Builds a snapshot from a few flat queries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import groupby, takewhile

from django.db.models import F, QuerySet

from scoring.pairing import Reason
from scoring.pairing.styles import Arrangement, Style
from tournament.models import Event, Result, Round, Ruling, RulingKind, Seat, Stage, StageEntry, Status, Table
from tournament.state.judging import Judge, game_of, rules_of
from tournament.state.players import load_names
from tournament.state.records import FixedPlace, RoundInfo, RulingInfo, StageInfo, TableInfo, TeamInfo
from tournament.state.snapshot import Memo, Snapshot

SEATS_AT_ONCE = 4096


def load(event: Event, earlier: Snapshot | None = None) -> Snapshot:
    """Build the snapshot of an event that was read in the same `read_transaction`.

    Whatever still holds of an `earlier` snapshot of it is taken over, so that a change costs about one round's work.
    """
    stage_rows = list(event.stages.order_by("number"))
    judges = {row.pk: Judge.of(event, row) for row in stage_rows}
    # In a team event, teams hold their line-ups, which come and go with rounds and results.
    only_played_on = earlier and earlier.event.set_up_stamp == event.set_up_stamp and not earlier.is_team_event
    if earlier and only_played_on:
        stages, teams = earlier.stages, earlier.teams
    else:
        stages = _stages(stage_rows, judges)
        teams = _teams(event, stages[0])
    if earlier and [stage.rules for stage in stages] != [stage.rules for stage in earlier.stages]:
        earlier = None
    if earlier and all(map(_same, stages, earlier.stages)):
        stages = earlier.stages  # Cached answers know them by identity.

    stamps = dict(event.rounds.values_list("id", "stamp"))
    known = earlier.rounds if earlier else ()
    reused = [played for played in known if played.complete and played.stamp == stamps.get(played.id)]
    last_known_id = 0
    if earlier and only_played_on:
        renewed, last_known_id = _with_new_results(earlier, [played for played in known if played not in reused])
        reused += (replace(played, stamp=stamps[played.id]) for played in renewed)
    unread = list(event.rounds.exclude(pk__in=[played.id for played in reused]))
    # A few rounds at a time, as their raw rows take more memory than what is made of them.
    numbers, step = {row.pk: row.number for row in stage_rows}, max(1, SEATS_AT_ONCE // max(1, len(stages[0].entrants)))
    batches = [_rounds(unread[at : at + step], judges, numbers) for at in range(0, len(unread), step)]
    last_result_id = max([last_known_id, *(last for _read, last in batches)])
    every_round = sorted(
        [*reused, *(played for read, _last in batches for played in read)], key=lambda played: played.number
    )
    snapshot = Snapshot(
        event=event,
        game=game_of(event),
        rules=rules_of(event),
        teams=teams,
        stages=stages,
        rulings=tuple(load_rulings(event.rulings.filter(revoked_at=None)).values()),
        rounds=tuple(played for played in every_round if played.published),
        draft=next((played for played in every_round if not played.published), None),
        last_result_id=last_result_id,
    )
    return replace(snapshot, cache_by_round=_past_in_common(earlier, snapshot)) if earlier else snapshot


def catch_up(snapshot: Snapshot, event: Event) -> Snapshot:
    """Add the current round's newest results, which is all that can differ while the play stamp is the same."""
    current = snapshot.current
    if current is None or event.results_stamp == snapshot.event.results_stamp:
        return replace(snapshot, event=event)
    [current], last_result_id = _with_new_results(snapshot, [current])
    rounds = (*snapshot.rounds[:-1], current)
    return replace(snapshot, event=event, rounds=rounds, last_result_id=last_result_id, cache=Memo())


def _with_new_results(snapshot: Snapshot, rounds: Sequence[RoundInfo]) -> tuple[list[RoundInfo], int]:
    """Return some of a snapshot's rounds with the results that they have had since, and the highest result id."""
    renewed, last_id = [], snapshot.last_result_id
    for played in rounds:
        judge, tables = Judge(snapshot.game, played.rules), {table.id: table for table in played.tables}
        # Writes to an event take turns, so its results get their ids in the order in which they are committed.
        newest = Result.objects.filter(table__round_id=played.id, id__gt=snapshot.last_result_id).order_by("id")
        for pk, table, revision, sheet in newest.values_list("id", "table_id", "revision", "sheet"):
            last_id = max(last_id, pk)
            if revision > tables[table].revision:  # An older one may no longer fit the rules.
                tables[table] = judge.with_result(tables[table], revision, sheet)
        renewed.append(replace(played, tables=tuple(tables.values())))
    return renewed, last_id


def _past_in_common(earlier: Snapshot, now: Snapshot) -> dict[int, Memo]:
    def ground(snapshot: Snapshot) -> object:
        ended = snapshot.finished and len(snapshot.rounds), snapshot.event.keeps_old_ranking
        changed = () if earlier.teams is now.teams else snapshot.teams.values()
        teams = [(team.number, team.lot, team.status is Status.DISQUALIFIED) for team in changed]
        return teams, snapshot.gone_that_count, snapshot.rules, snapshot.stages, snapshot.rulings, ended

    if ground(earlier) != ground(now):
        return {}
    same = takewhile(lambda pair: pair[0] is pair[1], zip(earlier.rounds, now.rounds, strict=False))
    return {played.number: earlier.cache_after_round(played.number) for played, _same in same}


def _rounds(
    rows: Sequence[Round], judges: Mapping[int, Judge], stage_numbers: Mapping[int, int]
) -> tuple[list[RoundInfo], int]:
    """Load these rounds. Return them and the highest result id among them."""
    tables = (
        Table.objects.filter(round__in=rows)
        .order_by("number")
        .values_list("round_id", "id", "number", "north_south", "is_final")
    )
    seats = Seat.objects.filter(round__in=rows).order_by("position")
    results = Result.objects.filter(table__round__in=rows, revision=F("table__revision")).values_list(
        "id", "table_id", "revision", "sheet"
    )

    seated: defaultdict[tuple[int, int | None], list[int]] = defaultdict(list)
    reasons: defaultdict[int, dict[int, tuple[Reason, ...]]] = defaultdict(dict)
    slots: defaultdict[int, dict[int, int]] = defaultdict(dict)
    boards: dict[int | None, int] = {}
    deciders: defaultdict[int, set[int]] = defaultdict(set)
    for round_id, table_id, team, slot, board in seats.values_list("round", "table", "team__number", "slot", "board"):
        seated[round_id, table_id].append(team)
        boards[table_id] = board
        if slot is not None:
            slots[round_id][team] = slot
    # Apart, as few seats have either and converting each value is most of a row's cost.
    unusual = seats.exclude(reasons=[], won_decider=False)
    for round_id, team, stored, won_decider in unusual.values_list("round", "team__number", "reasons", "won_decider"):
        if won_decider:
            deciders[round_id].add(team)
        if stored:
            reasons[round_id][team] = tuple(map(Reason.from_json, stored))

    rounds_by_id = {row.pk: row for row in rows}
    standing = {table_id: (revision, sheet) for _id, table_id, revision, sheet in results}
    tables_in: defaultdict[int, list[TableInfo]] = defaultdict(list)
    for round_id, table_id, number, side, is_final in tables:
        row, at_table = rounds_by_id[round_id], tuple(seated[round_id, table_id])
        north_south = None if side is None else at_table[side]
        table = TableInfo(table_id, row.number, number, at_table, 0, None, north_south, boards[table_id], is_final)
        tables_in[round_id].append(judges[row.stage_id].with_result(table, *standing.get(table_id, (0, None))))

    rounds = [
        RoundInfo(
            id=row.pk,
            number=row.number,
            stage=stage_numbers[row.stage_id],
            rules=judges[row.stage_id].rules,
            published=row.published_at is not None,
            tables=tuple(tables_in[row.pk]),
            byes=tuple(seated[row.pk, None]),
            bye_by_rule=judges[row.stage_id].bye,
            reasons=reasons[row.pk],
            slots=slots[row.pk],
            ranking=tuple(row.ranking),
            arrangement=Arrangement(Style(row.pairing), row.seed, tuple(map(tuple, row.bands))),
            basis=row.basis,
            outstanding=frozenset(map(tuple, row.outstanding)),
            stamp=row.stamp,
            deciders=frozenset(deciders[row.pk]),
        )
        for row in rows
    ]
    return rounds, max((row[0] for row in results), default=0)


def _teams(event: Event, first: StageInfo) -> dict[int, TeamInfo]:
    is_team_event = first.rules.tables_per_match > 1
    names = load_names(event, lined_up=is_team_event)
    rows = event.teams.order_by("number").values_list(
        "id", "number", "name", "unit__name", "lot", "status", "fixed_table", "leader"
    )
    return {
        number: TeamInfo(
            pk,
            number,
            name,
            unit or "",
            first.group_of[number],
            lot,
            Status(status),
            tuple(names.current[number]),
            fixed_table,
            tuple(names.former[number]),
            tuple((played, tuple(players)) for played, players in names.appearances[number].items()),
            leader,
            goes_by_name=is_team_event,
        )
        for pk, number, name, unit, lot, status, fixed_table, leader in rows
    }


def _stages(rows: Sequence[Stage], judges: Mapping[int, Judge]) -> tuple[StageInfo, ...]:
    entries = (
        StageEntry.objects.filter(stage__in=rows)
        .order_by(F("seed").asc(nulls_last=True), F("team__lot").asc(nulls_last=True), "team__number")
        .values_list(
            "stage_id",
            "team__number",
            "group",
            "line",
            "replaces__number",
            "rank",
            "rank_in_group",
            "ranked_as_disqualified",
        )
    )
    groups: defaultdict[int, dict[int, str]] = defaultdict(dict)
    places: defaultdict[int, dict[int, FixedPlace]] = defaultdict(dict)
    replaces: defaultdict[int, dict[int, int]] = defaultdict(dict)
    lines: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for stage, team, group, line, leaver, rank, rank_in_group, disqualified in entries:
        groups[stage][team] = group
        if line is not None:
            lines[stage][team] = line
        if leaver:
            replaces[stage][team] = leaver
        if rank and rank_in_group:
            places[stage][team] = FixedPlace(rank, rank_in_group, disqualified)
    return tuple(
        StageInfo(
            id=row.pk,
            number=row.number,
            overrides=row.rules,
            rules=judges[row.pk].rules,
            entrants=tuple(groups[row.pk]),
            group_of=groups[row.pk],
            carries_points=row.carries_points,
            ranking=places.get(row.pk),
            replaces=replaces[row.pk],
            has_sections=row.has_sections,
            seed=row.seed,
            lines=lines[row.pk],
        )
        for row in rows
    )


def _same(stage: StageInfo, other: StageInfo) -> bool:
    return all(getattr(stage, field.name) == getattr(other, field.name) for field in fields(StageInfo))


def load_rulings(rulings: QuerySet[Ruling]) -> dict[int, RulingInfo]:
    """Load these rulings by id, oldest first."""
    rows = rulings.order_by("id", "ordered_teams__position").values_list(
        "id", "kind", "team__number", "values", "stage__number", "round__number", "ordered_teams__team__number"
    )
    loaded = {}
    for pk, joined in groupby(rows, lambda row: row[0]):
        own = list(joined)
        _pk, kind, team, values, stage, played, _next_team = own[0]
        teams = (team, *(row[-1] for row in own if row[-1]))
        loaded[pk] = RulingInfo(pk, RulingKind(kind), teams, values, stage, played or 0)
    return loaded
