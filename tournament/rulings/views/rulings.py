"""The chief referee's page: make any ruling, and revoke it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.messages import pgettext
from tournament.core.words import gettext as _
from tournament.models import Ruling, RulingKind, Status
from tournament.previews.queries import consequences
from tournament.previews.views import Confirmation
from tournament.rulings.queries import disqualification_of, log_entry_of, status_before_disqualification, with_details
from tournament.rulings.services import make_ruling, plan_ruling, revoke_ruling
from tournament.rulings.views.forms import DISQUALIFY, REINSTATE, TABLE, RulingForm, kinds_offered
from tournament.standings.queries.ruling_text import TableRuling, standing_ruling, table_rulings, terms, ties
from tournament.standings.views.rows import table_line
from tournament.state.records import RulingInfo, TeamInfo
from tournament.state.search import find_teams
from tournament.state.snapshot import Snapshot
from tournament.teams.services.teams import edit_team
from tournament.web.forms import ReasonForm, number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page, warn

MOST_CHOICES = 12
RULINGS_A_PAGE = 30


@organizer_view
def rulings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    kinds = kinds_offered(snapshot)
    kind = kinds.get(request.GET.get("kind", ""), kinds[RulingKind.WARNING])
    query = request.GET.get("team", "").strip()
    found = [snapshot.teams[number] for number in sorted(find_teams(snapshot, query))] if query else []
    team = found[0] if len(found) == 1 else None
    form = RulingForm(posted(request), snapshot, kind.key, initial={"teams": request.GET.get("teams", "")})
    confirmation = None
    if kind.key != TABLE and (team or kind.key == RulingKind.ORDER) and form.is_valid():
        with refusals_on(form):
            if team and kind.key in (DISQUALIFY, REINSTATE):
                confirmation = _set_status(request, snapshot, team, kind.key, form.cleaned_data["reason"])
            else:
                confirmation = _rule(request, snapshot, RulingKind(kind.key), team, form)
            if confirmation is None:
                return redirect("organizer:rulings", snapshot.event.slug)
    return page(
        request,
        snapshot,
        "rulings/page.html",
        kinds=kinds.values(),
        kind=kind,
        query=query,
        team=team,
        choices=found[:MOST_CHOICES],
        form=form,
        confirmation=confirmation,
        last_seen=request.POST.get("last_seen") or max((ruling.id for ruling in snapshot.rulings), default=0),
        rank_by=snapshot.game.ranks_by(snapshot.stage.rules),
        ties=_ties(snapshot, team) if kind.key == RulingKind.ORDER else (),
        **(_about(snapshot, team) if team else {}),
        **_made_so_far(request, snapshot),
    )


@organizer_view
def revoke(request: HttpRequest, snapshot: Snapshot, ruling_id: int) -> HttpResponse:
    stored = snapshot.event.rulings.filter(pk=ruling_id).first()
    if stored and stored.revoked_at:
        messages.warning(request, _("That ruling has already been revoked."))
        return redirect("organizer:rulings", snapshot.event.slug)
    ruling, form = standing_ruling(snapshot, ruling_id), ReasonForm(posted(request))
    confirmation = Confirmation(snapshot, consequences.of_revoking(snapshot, ruling), ruling.id, ruling.teams[0])
    if form.is_valid() and confirmation.given(request.POST):
        with refusals_on(form):
            revoke_ruling(snapshot.event, actor_of(request), ruling.id, form.cleaned_data["reason"])
            messages.success(request, _("The ruling is revoked."))
            return redirect("organizer:rulings", snapshot.event.slug)
    line = stored and _line(snapshot, stored, ruling)
    return page(request, snapshot, "rulings/revoke.html", form=form, confirmation=confirmation, line=line)


def _rule(
    request: HttpRequest, snapshot: Snapshot, kind: RulingKind, team: TeamInfo | None, form: RulingForm
) -> Confirmation | None:
    """Makes the ruling, or returns what is still to be confirmed."""
    decision, last_seen = form.decision(kind, team.number if team else None), number_in(request.POST, "last_seen")
    ruling = plan_ruling(snapshot, decision, last_seen)
    confirmation = Confirmation(snapshot, consequences.of_ruling(snapshot, ruling), decision, ruling.teams[0])
    if not confirmation.given(request.POST):
        return confirmation
    make_ruling(snapshot.event, actor_of(request), decision, form.cleaned_data["reason"], last_seen=last_seen)
    messages.success(request, _("The ruling is recorded."))
    return None


def _set_status(
    request: HttpRequest, snapshot: Snapshot, team: TeamInfo, kind: str, reason: str
) -> Confirmation | None:
    status = Status.DISQUALIFIED if kind == DISQUALIFY else status_before_disqualification(snapshot, team.number)
    confirmation = Confirmation(snapshot, consequences.of_status(snapshot, team.number, status), status, team.number)
    if not confirmation.given(request.POST):
        return confirmation
    warnings = edit_team(snapshot.event, actor_of(request), team.number, reason, status=status)
    messages.success(
        request,
        _("Team %(team)s: %(status)s.", pgettext("singles", "Player %(team)s: %(status)s."))
        % {"team": team.number, "status": status.label},
    )
    warn(request, warnings)
    return None


def _ties(snapshot: Snapshot, team: TeamInfo | None) -> list[dict[str, Any]]:
    """The chosen team's own tie comes first."""
    in_order = sorted(ties(snapshot), key=lambda tie: not team or all(row.team != team.number for row in tie.rows))
    return [
        {"group": tie.group, "first": tie.rows[0], "teams": [row.team for row in tie.rows]}
        for tie in in_order[: MOST_CHOICES * 2]
    ]


def _about(snapshot: Snapshot, team: TeamInfo) -> dict[str, Any]:
    warnings = Ruling.objects.filter(team=team.id, kind=RulingKind.WARNING, revoked_at=None)
    tables = (played.table_of.get(team.number) for played in reversed(snapshot.rounds))
    return {
        "warnings": warnings.select_related("round").order_by("id"),
        "tables": [table_line(snapshot, table) for table in tables if table],
    }


def _made_so_far(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """One page of the list: ruled tables, then the stored rulings, then forfeits, which may be many."""
    stored = snapshot.event.rulings.order_by("-id")
    tables = list(table_rulings(snapshot))
    in_order: list[TableRuling | int] = [
        *(one for one in tables if not one.forfeit),
        *stored.values_list("id", flat=True),
        *(one for one in tables if one.forfeit),
    ]
    shown = Paginator(in_order, RULINGS_A_PAGE).get_page(request.GET.get("page"))
    rows = stored.filter(pk__in=[one for one in shown if isinstance(one, int)])
    logged = [(one, log_entry_of(snapshot, one)) for one in shown if isinstance(one, TableRuling)]
    return {
        "page": shown,
        "lines": [_line(snapshot, *pair) for pair in with_details(rows)],
        "disqualified": [
            (team, disqualification_of(snapshot, team.number))
            for team in snapshot.teams.values()
            if team.status is Status.DISQUALIFIED
        ],
        "ruled": [(one, entry) for one, entry in logged if not one.forfeit],
        "forfeits": [(one, entry) for one, entry in logged if one.forfeit],
    }


def _line(snapshot: Snapshot, row: Ruling, ruling: RulingInfo) -> dict[str, Any]:
    teams = [snapshot.teams[team] for team in ruling.teams if team in snapshot.teams]
    return {"ruling": row, "round": ruling.round, "teams": teams, "terms": terms(snapshot, ruling.values)}
