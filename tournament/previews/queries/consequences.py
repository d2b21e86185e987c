"""What a correction or a ruling would do to ranks, prizes and the rounds that rest on them, before it is saved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.models import RulingKind, Status
from tournament.pairing.queries.drafts import why_stale
from tournament.previews.queries.differences import Move, PrizeChange, UnitMove, moves, prize_changes, unit_moves
from tournament.standings.queries.attendance import annulled
from tournament.standings.queries.next_stage import qualification_in
from tournament.standings.queries.qualifying import ranking_by_results, wrong_qualifiers
from tournament.standings.queries.records import counted_rounds
from tournament.standings.queries.standings import standings_of
from tournament.state.records import RoundInfo, RulingInfo, StageInfo, TableInfo
from tournament.state.snapshot import Snapshot


class Gravity(IntEnum):
    HARMLESS = 0
    NOTABLE = 1
    """Ranks move, and nothing rests on them yet."""
    SERIOUS = 2
    """Published rounds rest on what changes, a team is put out, or prizes change in the last round."""
    GRAVE = 3
    """The wrong team has gone through, or prizes change after play has ended."""


class Caution(NamedTuple):
    gravity: Gravity
    message: Message


@dataclass(frozen=True)
class Consequences:
    moves: Sequence[Move]
    prizes: Sequence[PrizeChange]
    paired_on: Sequence[int]
    """The published rounds that were paired on what changes."""
    cautions: Sequence[Caution]
    """Gravest first."""
    unit_prizes: Sequence[UnitMove] = ()

    @property
    def gravity(self) -> Gravity:
        least = Gravity.NOTABLE if self.moves else Gravity.HARMLESS
        return max([least, *(caution.gravity for caution in self.cautions)])


def of_result(snapshot: Snapshot, *proposed: TableInfo) -> Consequences:
    """Work out what would follow if a table, or several of one match, had the `proposed` results or lost theirs."""
    played, after = snapshot.round(proposed[0].round), snapshot.with_tables(proposed)
    if all(_earnings(played.table(table.number)) == _earnings(table) for table in proposed):
        return _weighed(snapshot, after, [], [])
    return _of_outcome(snapshot, after, played.table(proposed[0].number))


def of_decider(snapshot: Snapshot, match: TableInfo, winner: int) -> Consequences:
    played = snapshot.round(match.round)
    decided = replace(played, deciders=played.deciders.difference(match.teams) | {winner})
    rounds = tuple(decided if one is played else one for one in snapshot.rounds)
    return _of_outcome(snapshot, snapshot.supposing(rounds=rounds), match)


def _of_outcome(snapshot: Snapshot, after: Snapshot, stored: TableInfo) -> Consequences:
    played = snapshot.round(stored.round)
    stage = snapshot.stage_of(played)
    later = _paired_by_rank_after(snapshot, played.number, stage)
    paired_on = [one.number for one in later if (played.number, stored.number) not in one.outstanding]
    cautions = [*_fixed_rankings(snapshot, after, stage), *_already_paired(paired_on)]
    if as_a_draw := [one.number for one in later if one.number not in paired_on]:
        text = _("Round %(rounds)s was paired while this table was still out, and counted it as a draw.")
        cautions.append(Caution(Gravity.HARMLESS, Message(text, rounds=as_a_draw)))
    if stage.format.eliminates:
        following = [one for one in snapshot.rounds_of(stage) if one.number > played.number]
        paired_on += [one.number for one in following]
        team = stored.teams[0]
        cautions += _played_on(played.table_of[team], after.round(played.number).table_of[team], following)
    return _weighed(snapshot, after, sorted(paired_on), cautions)


def of_ruling(snapshot: Snapshot, ruling: RulingInfo) -> Consequences:
    cautions = []
    if ruling.kind is RulingKind.NO_PLACE:
        text = _(
            "Team %(team)s will not go through to a next stage. The team below it moves up in its place.",
            pgettext(
                "singles",
                "Player %(team)s will not go through to a next stage. The player below moves up in their place.",
            ),
        )
        cautions.append(Caution(Gravity.SERIOUS, Message(text, team=ruling.teams[0])))
    if ruling.kind is RulingKind.PENALTY and snapshot.stage.format.eliminates:
        text = _("In a knock-out the bracket decides the order, and points do not.")
        cautions.append(Caution(Gravity.NOTABLE, Message(text)))
    return _weighed(snapshot, snapshot.supposing(rulings=(*snapshot.rulings, ruling)), [], cautions)


def of_revoking(snapshot: Snapshot, ruling: RulingInfo) -> Consequences:
    after = snapshot.supposing(rulings=tuple(one for one in snapshot.rulings if one.id != ruling.id))
    stage = snapshot.stages[ruling.stage - 1]
    paired_on, cautions = [], []
    if ruling.kind in (RulingKind.PENALTY, RulingKind.ORDER):
        paired_on = [one.number for one in _paired_by_rank_after(snapshot, ruling.round, stage)]
        cautions = [*_fixed_rankings(snapshot, after, stage), *_already_paired(paired_on)]
    elif ruling.kind is RulingKind.NO_PLACE and stage.ranking:
        cautions = [_started_without(stage, ruling.teams[0])]
    return _weighed(snapshot, after, paired_on, cautions)


def of_status(snapshot: Snapshot, team: int, status: Status) -> Consequences:
    was, after, cautions = snapshot.team(team).status, snapshot.with_status([team], status), []
    if status is Status.DISQUALIFIED and was is not status:
        text = _(
            "Team %(team)s will rank last and will not be paired again. Its opponents keep their results.",
            pgettext(
                "singles",
                "Player %(team)s will rank last and will not be paired again. Their opponents keep their results.",
            ),
        )
        names = snapshot.team(team).label
        if any(one == team for _stage, one in annulled(after)):
            text = _("%(names)s will rank last. With fewer than half played, none of these tables counts for anybody.")
        elif snapshot.stage.format.forfeits_leavers and team in snapshot.stage.group_of:
            text = _("%(names)s will rank last, and forfeit the rounds to come. The results so far stand.")
        cautions.append(Caution(Gravity.SERIOUS, Message(text, team=team, names=names)))
    last = next(stage for stage in reversed(snapshot.stages) if team in stage.group_of)
    place = (last.ranking or {}).get(team)
    if was is Status.DISQUALIFIED and status is Status.ACTIVE and place and place.disqualified:
        cautions.append(_started_without(last, team))
    return _weighed(snapshot, after, [], cautions)


def _started_without(before: StageInfo, team: int) -> Caution:
    text = _(
        "Stage %(stage)s has started without team %(team)s. To let it in, take that stage back.",
        pgettext(
            "singles", "Stage %(stage)s has started without player %(team)s. To let them in, take that stage back."
        ),
    )
    return Caution(Gravity.SERIOUS, Message(text, stage=before.number + 1, team=team))


def _weighed(before: Snapshot, after: Snapshot, paired_on: Sequence[int], found: Iterable[Caution]) -> Consequences:
    goes_on = not before.finished and bool(before.plan.after(before.stage.number))
    prizes, cautions = [] if goes_on else prize_changes(before, after), list(found)
    units = [move for move in unit_moves(before, after) if move.changes_a_prize] if before.rounds else []
    if goes_on:
        cautions += _across_the_line(before, after)
    elif prizes or units:
        cautions.append(_about_prizes(before))
    if units:
        text = _("%(unit)s from %(before)s to %(after)s")
        worded = [Message(text, unit=one.unit, before=one.before or "–", after=one.after or "–") for one in units]
        cautions.append(Caution(Gravity.NOTABLE, Message(_("The units' top places change: %(units)s."), units=worded)))
    if before.draft and not why_stale(before, before.draft) and why_stale(after, before.draft):
        text = _("The draft of round %(round)s will have to be paired again.")
        cautions.append(Caution(Gravity.NOTABLE, Message(text, round=before.draft.number)))
    return Consequences(moves(before, after), prizes, paired_on, sorted(cautions, key=lambda one: -one.gravity), units)


def _across_the_line(before: Snapshot, after: Snapshot) -> Iterator[Caution]:
    old, new = (qualification_in(one, standings_of(one)).through.keys() for one in (before, after))
    if new - old and old - new:
        text = _("No. %(rising)s moves into the qualifying places, and no. %(falling)s drops out of them.")
        gravity = Gravity.NOTABLE if len(before.rounds) < before.planned_rounds else Gravity.SERIOUS
        yield Caution(gravity, Message(text, rising=sorted(new - old), falling=sorted(old - new)))


def _about_prizes(snapshot: Snapshot) -> Caution:
    if len(snapshot.rounds) < snapshot.planned_rounds:
        return Caution(Gravity.NOTABLE, Message(_("The prize places change, with rounds still to play.")))
    if len(snapshot.stage.groups) > 1:
        text = _("The top places of a group change, and with them who wins a prize or goes through.")
        return Caution(Gravity.SERIOUS, Message(text))
    if snapshot.complete_rounds < len(snapshot.rounds):
        return Caution(Gravity.SERIOUS, Message(_("The prize places change, and this is the last round.")))
    text = _("The prize places change after the last round. Check anything already announced or printed.")
    return Caution(Gravity.GRAVE, Message(text))


def _earnings(table: TableInfo) -> object:
    return table.verdict.sides if table.verdict and table.finished else None


def _paired_by_rank_after(snapshot: Snapshot, number: int, stage: StageInfo) -> list[RoundInfo]:
    """The later Swiss rounds whose ranks count what happened in this stage."""

    def counts_it(other: StageInfo) -> bool:
        return any(one.stage == stage.number for one in counted_rounds(snapshot, other, len(snapshot.rounds)))

    by_rank = {other.number for other in snapshot.stages if not other.format.scheduled and counts_it(other)}
    later = (one for one in snapshot.rounds[number:] if one.stage in by_rank and one.number > 1)
    return [one for one in later if one.arrangement.style.follows_results]


def _already_paired(rounds: Sequence[int]) -> Iterator[Caution]:
    if rounds:
        text = _("Round %(rounds)s was paired on the ranks before this change, and stays as it was published.")
        yield Caution(Gravity.SERIOUS, Message(text, rounds=rounds))


def _played_on(stored: TableInfo, proposed: TableInfo, following: Sequence[RoundInfo]) -> Iterator[Caution]:
    winner = proposed.verdict and proposed.verdict.winner
    if not following or (winner == (stored.verdict and stored.verdict.winner) and stored.finished):
        return
    went_on = stored.verdict and stored.verdict.winner
    if went_on and went_on in following[0].teams:
        text = _(
            "Team %(team)s has already gone on to round %(round)s as this table's winner, and stays there. The "
            "console will offer to seat the new winner in its place.",
            pgettext(
                "singles",
                "Player %(team)s has already gone on to round %(round)s as this table's winner, and stays there. "
                "The console will offer to seat the new winner instead.",
            ),
        )
        yield Caution(Gravity.GRAVE, Message(text, team=went_on, round=following[0].number))
    else:
        text = _("Round %(round)s of the knock-out is already published, and does not follow this result.")
        yield Caution(Gravity.GRAVE, Message(text, round=following[0].number))


def _fixed_rankings(before: Snapshot, after: Snapshot, stage: StageInfo) -> Iterator[Caution]:
    if not stage.ranking:
        return
    old, new = ({row.team: row.rank for row in ranking_by_results(one, stage).rows} for one in (before, after))
    if (wrong := wrong_qualifiers(after, stage)) and wrong != wrong_qualifiers(before, stage):
        yield Caution(Gravity.GRAVE, wrong)
        text = _("Who went through is fixed. For this change to count, take the later stage back and start it again.")
        yield Caution(Gravity.GRAVE, Message(text))
    elif moved := [team for team in new if new[team] != old[team]]:
        text = _(
            "The ranking of stage %(stage)s is fixed, and so is who went through. By the results, team %(teams)s "
            "would now rank differently. For that to count, take the later stage back.",
            pgettext(
                "singles",
                "The ranking of stage %(stage)s is fixed, and so is who went through. By the results, player "
                "%(teams)s would now rank differently. For that to count, take the later stage back.",
            ),
        )
        yield Caution(Gravity.GRAVE, Message(text, stage=stage.number, teams=moved))
    else:
        text = _("The ranking of stage %(stage)s is fixed, and this change would not have altered it.")
        yield Caution(Gravity.NOTABLE, Message(text, stage=stage.number))
