"""Starting the next stage with the top teams of the last, and undoing that."""

from dataclasses import replace
from typing import Any

from scoring.fields import write_fields
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.stages import StageRequest, bracket_lines, check_request, check_size, deal
from scoring.standings.records import Demotion
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.events.services.rules import SHAPE, check_length
from tournament.models import Event, Ruling, Stage, StageEntry
from tournament.pairing.queries.progress import missing_results, waiting_draft
from tournament.standings.queries.qualifying import Qualifiers, qualifiers
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.state.actions import Action
from tournament.state.changes import Actor, check_unfinished, event_transaction_with_snapshot, raise_if_blocked
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot


def planned_request(snapshot: Snapshot) -> StageRequest:
    if not (planned := snapshot.plan.after(snapshot.stage.number)):
        raise BadInput(_("No further stage is planned. Give its format and how many go through (teams)."))
    return planned[0]


def plan_stage(snapshot: Snapshot, request: StageRequest) -> tuple[StageInfo, Qualifiers]:
    """Return the stage that `start_stage` would start, or raise its refusal. Saves nothing."""
    rules = snapshot.game.suited_to_format(request.rules, snapshot.rules)
    all_rules = snapshot.game.read_stage_rules(snapshot.rules, rules)
    check_unfinished(snapshot.event)
    raise_if_blocked(waiting_draft(snapshot))
    if not snapshot.rounds_of(snapshot.stage):
        raise InvalidState(_("Stage %(stage)s has not been played yet."), stage=snapshot.stage.number)
    raise_if_blocked(missing_results(snapshot))
    check_request(request, all_rules, snapshot.game.sides)
    through = qualifiers(snapshot, request.teams, request.take)
    written = write_fields(all_rules)
    overrides = {key: written[key] for key in (*SHAPE, *rules)}
    seeds, came_from = tuple(through.seeds), snapshot.stage.group_of
    seed = clean_line(request.seed, _("Seed"), "seed")
    lines = bracket_lines(request.bracket, [came_from[team] for team in seeds]) if request.bracket else ()
    stage = StageInfo(
        id=0,
        number=snapshot.stage.number + 1,
        overrides=overrides,
        rules=all_rules,
        entrants=seeds,
        group_of=deal(replace(request, seed=seed), seeds, came_from),
        carries_points=request.carry_points,
        has_sections=len(request.sections) > 1,
        seed=seed,
        lines=dict(zip(seeds, lines, strict=False)),
    )
    for teams in stage.groups.values():
        check_size(len(teams), all_rules, snapshot.game.sides)
    check_length(snapshot.supposing(stages=(*snapshot.stages, stage)).planned_rounds)
    return stage, through


def start_stage(
    event: Event, actor: Actor, request: StageRequest, reason: str = "", *, seen: str | None = None
) -> tuple[StageInfo, Qualifiers]:
    """Start the next stage, and fix the ranking of the stage before.

    `seen` is the fingerprint of the qualifiers on the page that the request comes from, if it comes from one.
    """
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        stage, through = plan_stage(snapshot, request)
        if seen not in (None, through.fingerprint):
            raise InvalidState(_("Who goes through has changed since the preview. Look at it again."))
        _fix_ranking(snapshot)
        row = Stage.objects.create(
            event=event,
            number=stage.number,
            rules=stage.overrides,
            carries_points=stage.carries_points,
            has_sections=stage.has_sections,
            seed=stage.seed,
        )
        StageEntry.objects.bulk_create(
            StageEntry(
                stage=row,
                team_id=snapshot.teams[team].id,
                group=stage.group_of[team],
                seed=seed,
                line=stage.lines.get(team),
            )
            for seed, team in enumerate(stage.entrants, start=1)
        )
        change.log(Action.START_STAGE, stage=stage.number, after=_logged(stage))
        return stage, through


def take_back_stage(event: Event, actor: Actor, number: int, reason: str = "") -> None:
    """Delete the last stage. Its rulings pass to the stage before, whose ranking follows its results again."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        stage = snapshot.stage_numbered(number)
        if stage is not snapshot.stage or number == 1:
            raise InvalidState(_("Only the last stage can be taken back, and never the first."))
        if snapshot.draft or snapshot.rounds_of(stage):
            raise InvalidState(_("Stage %(stage)s has rounds. Take them back first."), stage=number)
        before = snapshot.stages[-2]
        Ruling.objects.filter(stage=stage.id).update(stage=before.id)
        Stage.objects.filter(pk=stage.id).delete()
        StageEntry.objects.filter(stage=before.id).update(rank=None, rank_in_group=None)
        change.log(Action.TAKE_BACK_STAGE, stage=number, before=_logged(stage))


def _fix_ranking(snapshot: Snapshot) -> None:
    stage = snapshot.stage
    ranking = ranking_of(snapshot, stage, len(snapshot.rounds))
    in_group = {row.team: row.rank for rows in ranking.groups.values() for row in rows}
    StageEntry.objects.bulk_create(
        (
            StageEntry(
                stage_id=stage.id,
                team_id=snapshot.teams[row.team].id,
                rank=row.rank,
                rank_in_group=in_group[row.team],
                ranked_as_disqualified=ranking.demoted.get(row.team) is Demotion.DISQUALIFIED,
            )
            for row in ranking.rows
        ),
        update_conflicts=True,
        unique_fields=["stage", "team"],
        update_fields=["rank", "rank_in_group", "ranked_as_disqualified"],
    )


def _logged(stage: StageInfo) -> dict[str, Any]:
    logged = {"rules": stage.overrides, "entrants": stage.entrants, "carries_points": stage.carries_points}
    return logged | ({"groups": stage.groups, "seed": stage.seed} if stage.group_names else {})
