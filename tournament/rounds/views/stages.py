"""Starting the next stage, after a look at who goes through, and taking it back."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.fields import write_fields
from scoring.messages import Message, Refusal
from scoring.standings import Row
from tournament.core.words import gettext, translate
from tournament.core.words import gettext_lazy as _
from tournament.events.services.rules import SHAPE
from tournament.models import RulingKind
from tournament.rounds.services import stages
from tournament.rounds.views.stage_form import StageForm, usual_qualifiers
from tournament.standings.queries.qualifying import Qualifiers, TieOnTheLine
from tournament.standings.queries.rank_explanations import why_ranked
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.standings.queries.standings import passed_over, standings_of
from tournament.state.records import StageInfo, TeamInfo
from tournament.state.round_names import stage_name
from tournament.state.rule_text import worded_settings
from tournament.state.snapshot import Snapshot
from tournament.web.forms import ReasonForm, number_in, posted, refusals_on
from tournament.web.listing import listing
from tournament.web.organizer import actor_of, organizer_view, page


@dataclass(frozen=True)
class Candidate:
    team: TeamInfo
    row: Row
    """Within its group."""
    group: str
    seed: int
    new_group: str


@dataclass(frozen=True)
class Tie:
    group: str
    through: Sequence[int]
    out: Sequence[int]
    broken_by: Message
    unbroken: bool


@organizer_view
def next_stage(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """The choices travel in the address, so the preview survives a visit to the rulings. Only its button posts."""
    if request.method == "POST" and number_in(request.POST, "stage") != snapshot.stage.number + 1:
        messages.warning(request, gettext("The stages have changed since that page was shown, so nothing was done."))
        return redirect("organizer:console", snapshot.event.slug)
    planned = next(iter(snapshot.plan.after(snapshot.stage.number)), None)
    groups = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds)).contests.values()
    sizes = [sum(row.team not in snapshot.gone for row in rows) for rows in groups]
    form = StageForm(
        request.GET if "teams" in request.GET else None, snapshot, usual_qualifiers(sizes, snapshot.game.sides), planned
    )
    wanted = form.request() if form.is_valid() else None if form.is_bound else planned
    problem = None
    if wanted and "change" not in request.GET:
        try:
            if request.method != "POST":
                return _preview(request, snapshot, form, *stages.plan_stage(snapshot, wanted))
            seen = request.POST.get("seen", "")
            stage, _through = stages.start_stage(snapshot.event, actor_of(request), wanted, seen=seen)
            messages.success(request, gettext("%(stage)s has begun.") % {"stage": translate(stage_name(stage))})
            return redirect("organizer:console", snapshot.event.slug)
        except Refusal as refusal:
            if not form.is_bound:
                problem = refusal.message
            else:
                with refusals_on(form):
                    raise
    return page(request, snapshot, "rounds/next_stage.html", form=form, problem=problem)


@organizer_view
def take_back(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    form = ReasonForm(posted(request))
    form.fields["reason"].required = False
    if form.is_valid():
        with refusals_on(form):
            stages.take_back_stage(snapshot.event, actor_of(request), number, form.cleaned_data["reason"])
            messages.success(request, gettext("Stage %(stage)s was taken back.") % {"stage": number})
            return redirect("organizer:console", snapshot.event.slug)
    return page(
        request,
        snapshot,
        "organizer/form.html",
        title=gettext("Take back stage %(stage)s") % {"stage": number},
        explanation=_(
            "Its entry list is discarded, and the ranking of the stage before follows its results again. No "
            "result is lost, and you can start the stage afresh."
        ),
        form=form,
        destructive=True,
    )


def _preview(
    request: HttpRequest, snapshot: Snapshot, form: StageForm, stage: StageInfo, through: Qualifiers
) -> HttpResponse:
    groups = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds)).groups
    rows = {row.team: row for group in groups.values() for row in group}
    seeded = [
        Candidate(snapshot.teams[team], rows[team], snapshot.stage.group_of[team], seed, stage.group_of[team])
        for seed, team in enumerate(through.seeds, start=1)
    ]
    seeded.sort(key=lambda one: one.new_group)
    absent = passed_over(snapshot, RulingKind.NO_PLACE) | (snapshot.teams.keys() - set(snapshot.active))
    seeds, made_way = set(through.seeds), []
    for group in groups.values():
        lowest = max((row.rank for row in group if row.team in seeds), default=0)
        made_way += [row.team for row in group if row.team in absent and row.rank < lowest]
    told = {*form.IN_VIEW, *stage.overrides} - {*SHAPE, *snapshot.game.idle_rules(stage.rules)}
    own = {key: value for key, value in write_fields(stage.rules).items() if key in told}
    return page(
        request,
        snapshot,
        "rounds/stage_preview.html",
        stage=stage,
        rounds=snapshot.supposing(stages=(*snapshot.stages, stage)).planned_rounds - len(snapshot.rounds),
        own_rules=worded_settings(snapshot.game, own),
        seen=through.fingerprint,
        listing=listing(request, snapshot, seeded, lambda one: [one.team.number]),
        in_groups=len(groups) > 1,
        ties=[_tie(snapshot, tie) for tie in through.ties],
        made_way=made_way,
    )


def _tie(snapshot: Snapshot, tie: TieOnTheLine) -> Tie:
    last_in, first_out = tie.through[-1], tie.out[0]
    standings = standings_of(snapshot, stage=snapshot.stage.number, group=tie.group)
    broken_by = why_ranked(snapshot, standings, last_in.team, first_out.team)
    through, out = [row.team for row in tie.through], [row.team for row in tie.out]
    return Tie(
        tie.group,
        through,
        out,
        broken_by,
        unbroken=standings.by_team[last_in.team].rank == standings.by_team[first_out.team].rank,
    )
