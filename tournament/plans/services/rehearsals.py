"""Playing a throwaway copy of an event through, with random results."""

from dataclasses import replace
from random import Random

from django.utils.translation import gettext

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.series import LevelSeries
from scoring.verdicts import Sheet
from tournament.core.refusals import InvalidState
from tournament.events.services.events import Details, finish_event, new_slug
from tournament.matches.services import decide_match
from tournament.models import Event, Status, User
from tournament.models.events import REHEARSAL_PREFIX
from tournament.pairing.queries.progress import Step, next_step
from tournament.pairing.services.draw import draw_lots
from tournament.pairing.services.groups import draw_groups
from tournament.plans.queries import expected_teams, groups_still_to_deal, groups_to_come, outlook_of
from tournament.results.services.results import Submission, record_results
from tournament.rounds.services.rounds import pair_round, publish_round
from tournament.rounds.services.stages import start_stage
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, raise_if_blocked
from tournament.state.judging import Judge
from tournament.state.records import RoundInfo, TableInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import without_partners
from tournament.teams.services.copying import copy_event
from tournament.teams.services.entries import Person, TeamEntry
from tournament.teams.services.teams import enter_teams

MAX_TEAMS = 1024
"""It is played while the organizer waits."""
_TRIES = 200


def rehearse(event: Event, user: User) -> Event:
    """Make the copy and play it to the end. It replaces the user's last one, and has no phone numbers."""
    source, actor = snapshot_of(event.slug), Actor.organizer(user)
    if source.event.rehearsal_of_id:
        raise InvalidState(_("This is a rehearsal already."))
    if expected_teams(source, source.plan) > MAX_TEAMS:
        raise BadInput(_("A rehearsal can hold at most %(limit)s."), limit=MAX_TEAMS)
    raise_if_blocked(outlook_of(source, source.plan).problem)
    event.rehearsals.filter(organizers=user).delete()
    name = (gettext("[Rehearsal] %(name)s") % {"name": event.name})[:MAX_NAME_LENGTH]
    copy = copy_event(event, user, REHEARSAL_PREFIX + new_slug(), replace(Details.of(event), name=name), rehearsal=True)
    try:
        enter_teams(copy, actor, _entries(source))
        _play(copy, actor, Random())
    except Exception:
        copy.delete()
        raise
    return copy


def discard_rehearsal(event: Event) -> None:
    if not event.rehearsal_of_id:
        raise InvalidState(_("This is a real event, not a rehearsal."))
    event.delete()


def _entries(source: Snapshot) -> list[TeamEntry]:
    """Take the teams entered so far, and make up as many more as are expected, first of those who wait for partners."""
    real = [team for team in source.teams.values() if team.status is Status.ACTIVE]
    entries = list(map(TeamEntry.of, real))
    waiting = (one.name for one in without_partners(source.event))
    for number, group in enumerate(groups_to_come(source, source.plan), start=len(real) + 1):
        names = (
            next(waiting, gettext("Sample %(team)s-%(seat)s") % {"team": number, "seat": seat + 1})
            for seat in range(source.team_size)
        )
        unit = gettext("Sample unit %(number)s") % {"number": number // 3 + 1}
        entries.append(TeamEntry(list(map(Person, names)), unit, group=group))
    return entries


def _play(event: Event, actor: Actor, random: Random) -> None:
    draw_lots(event, actor)
    if groups_still_to_deal(snapshot := snapshot_of(event.slug), snapshot.plan):
        draw_groups(event, actor, snapshot.plan.groups, spread_units=True)
    while True:
        snapshot = snapshot_of(event.slug)
        if next_step(snapshot) is Step.PAIR:
            publish_round(event, actor, pair_round(event, actor))
            snapshot = snapshot_of(event.slug)
            played = snapshot.rounds[-1]
            results = [
                Submission(one.number, 0, _any_result(snapshot, played, one, random)) for one in played.still_out
            ]
            record_results(event, actor, played.number, results)
            for match in snapshot_of(event.slug).rounds[-1].undecided:
                decide_match(event, actor, played.number, match.ordinal, random.choice(match.teams))
        elif planned := snapshot.plan.after(snapshot.stage.number):
            start_stage(event, actor, planned[0])
        else:
            return finish_event(event, actor)


def _any_result(snapshot: Snapshot, played: RoundInfo, table: TableInfo, random: Random) -> Sheet:
    judge = Judge(snapshot.game, played.rules)
    if judge.best_of(table) == 1:
        return _any_game(snapshot, played, table, random)
    games: list[Sheet] = []
    try:
        while not judge.with_entry(table, 0, {"games": games}).finished:
            games.append(_any_game(snapshot, played, table, random))
    except LevelSeries:
        return {"games": games, "decider": table.teams[0]}
    return {"games": games}


def _any_game(snapshot: Snapshot, played: RoundInfo, table: TableInfo, random: Random) -> Sheet:
    """Small numbers serve as levels and as scores alike. The game's own judge throws out those that cannot be."""
    for _attempt in range(_TRIES):
        marks = [random.randint(2, random.choice([4, 14])) for _team in table.teams]
        if snapshot.game.slip.zero_sum:
            marks[-1] = -sum(marks[:-1])
        random.shuffle(marks)
        sheet = {snapshot.game.slip.key: dict(zip(map(str, table.teams), marks, strict=True))}
        for variant in sheet, {**sheet, "decider": table.teams[0]}:
            try:
                snapshot.game.judge(variant, table.teams, played.rules)
            except BadInput:
                continue
            return variant
    raise InvalidState(_("No random result fits these rules, so they cannot be rehearsed."))
