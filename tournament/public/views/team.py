"""A team's own page.

When a round is published, every team's page is built within seconds. Django's templates cannot keep that pace on one
core, so all that differs from team to team is written in Jinja.
"""

from collections.abc import Hashable
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from markupsafe import Markup

from scoring.standings.tiebreaks import TieBreak
from scoring.verdicts import Earned
from tournament.core.words import translate
from tournament.matches.queries import line_ups_are_out
from tournament.pairing.queries.seat_explanations import why_seated
from tournament.public.views.history import history_of
from tournament.public.views.pages import public_page
from tournament.public.views.rank_chart import rank_chart
from tournament.public.views.versus import versus
from tournament.standings.queries.advancement import advancement_of
from tournament.standings.queries.next_stage import planned_stage
from tournament.standings.queries.prospects import prospects_of
from tournament.standings.queries.rank_explanations import neighbour_of
from tournament.standings.queries.ruling_text import head_start_notes
from tournament.standings.queries.standings import standings_of
from tournament.standings.views.rows import line_of_team, standing_line
from tournament.state.snapshot import Snapshot
from tournament.web.jinja import translated
from tournament.web.kept_pages import snapshot_for
from tournament.web.page_dependencies import cached_while_same


class SharedParts:
    """What this page has in common with others, made once for each state of play."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._language = snapshot, get_language()
        self._marks: dict[Hashable, Markup] = snapshot.cache_ignoring_results.get(("marks", self._language), dict)

    def url(self, route: str) -> str:
        return self._snapshot.cache_ignoring_results.get(
            ("url", route), lambda: reverse(route, args=[self._snapshot.event.slug])
        )

    def hall_notices(self) -> Markup:
        return self._snapshot.cache_ignoring_results.latest(
            ("hall notices", self._language),
            self._snapshot.event.notices_stamp,
            lambda: self._rendered("public/hall_notices.html"),
        )

    def earned(self, earned: Earned | None) -> Markup | str:
        if earned is None:
            return ""
        key = (earned.mark, earned.outcome, earned.absent, earned.decided_by)
        return self._marks.get(key) or self._marks.setdefault(key, self._rendered("parts/earned.html", earned=earned))

    def tiebreak_text(self, tiebreak: TieBreak) -> tuple[str, str]:
        return self._snapshot.cache_ignoring_results.get(
            ("tiebreak text", self._language, tiebreak.key),
            lambda: (translate(tiebreak.label), translate(tiebreak.explanation)),
        )

    def _rendered(self, template: str, **context: object) -> Markup:
        snapshot = self._snapshot
        return Markup(render_to_string(template, {"snapshot": snapshot, "event": snapshot.event, **context}))


def _state(snapshot: Snapshot, team: int, query: str) -> object:
    """A withdrawal changes only the pages that name the team, unless it moves ranks or a place in the next stage."""
    gone = snapshot.gone
    if gone and snapshot.complete_rounds and team in snapshot.teams and not (query or snapshot.plan.after(1)):
        table = snapshot.rounds[-1].table_of.get(team)
        neighbour = neighbour_of(standings_of(snapshot, snapshot.complete_rounds), team)
        gone = gone.intersection([team, neighbour, *(table.teams if table else ())])
    return snapshot.state_of_team(team), gone


@cached_while_same(_state)
def team_page(request: HttpRequest, slug: str, team: int) -> HttpResponse:
    """Show a team's page. Other tables' results leave it unchanged, until the last one completes the round."""
    snapshot = snapshot_for(request)
    parts = SharedParts(snapshot)
    now = line_of_team(snapshot, snapshot.current, team) if snapshot.current else None
    context = {
        "_": snapshot.cache_ignoring_results.get(("catalogue", get_language()), lambda: cache(translated)),
        "snapshot": snapshot,
        "singles": snapshot.team_size == 1,
        "parts": parts,
        "front": parts.url("public:round"),
        "team": snapshot.team(team),
        "now": now,
        "line_ups_may_change": now and now.boards and now.table and not line_ups_are_out(snapshot, now.table),
        "head_starts": head_start_notes(snapshot, now.table) if now and now.table else [],
        "why_seated": snapshot.current and why_seated(snapshot, snapshot.current, team),
        "advancement": advancement_of(snapshot, team),
        "prospects": prospects_of(snapshot, team),
        "group": next(stage.group_of[team] for stage in reversed(snapshot.stages) if team in stage.group_of),
        "planned": planned_stage(snapshot),
        "history": history_of(snapshot, team),
        **(_rank_context(request, snapshot, team) if snapshot.complete_rounds else {}),
    }
    content = render_to_string("public/team/page.jinja", context, using="jinja2")
    return public_page(request, "public/team.html", snapshot, {"team": context["team"], "content": Markup(content)})


def _rank_context(request: HttpRequest, snapshot: Snapshot, team: int) -> dict[str, Any]:
    settled = standings_of(snapshot, snapshot.complete_rounds)
    standing = standing_line(snapshot, settled, settled.by_team[team])
    by_bracket = settled.stage_of[team].format.eliminates
    return {
        "standings": settled,
        "standing": standing,
        "by_bracket": by_bracket,
        "rank_in_group": settled.rank_in_group.get(team),
        "tiebreaks": [] if by_bracket else standing.tiebreaks,
        "chart": rank_chart(snapshot, team),
        "versus": versus(request, snapshot, settled, team),
    }
