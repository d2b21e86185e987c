"""A team's rounds, ready to print.

When a round is published every team's page is built within seconds. Through `parts/table.html` the rounds took most
of that time, so here the words and addresses are worked out once and the template only places them.
"""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.formats import Format
from scoring.verdicts import Earned
from tournament.queries.facts import TeamInfo
from tournament.queries.round_names import THIRD_PLACE, round_title
from tournament.queries.snapshot import Snapshot
from tournament.web.lines import line_of_team
from tournament.words import say


@dataclass(frozen=True, slots=True)
class Opponent:
    team: TeamInfo
    url: str
    result: str


@dataclass(frozen=True, slots=True)
class TeamRound:
    title: str
    place: str
    """Its table, its bye, or that it was not in the round."""
    result: str = ""
    opponents: tuple[Opponent, ...] = ()
    notes: str = ""


def history_of(snapshot: Snapshot, team: int) -> list[TeamRound]:
    """Newest first."""
    language, table_words = get_language(), _("Table %(table)s")

    teams_url = snapshot.settled.get(
        "teams url", lambda: reverse("public:team", args=[snapshot.event.slug, 0]).removesuffix("0/")
    )

    def title_of(number: int) -> str:
        return snapshot.settled.get(("round title", language, number), lambda: say(round_title(snapshot, number)))

    def result(earned: Earned | None) -> str:
        if earned is None:
            return ""
        key = ("earned", language, earned.mark, earned.outcome, earned.absent)
        context = {"earned": earned, "snapshot": snapshot}
        return snapshot.settled.get(key, lambda: render_to_string("parts/earned.html", context))

    rounds = []
    for played in reversed(snapshot.rounds):
        title, line = title_of(played.number), line_of_team(snapshot, played, team)
        if line is None:
            if snapshot.stages[played.stage - 1].format is Format.SWISS and played.stage == 1:
                rounds.append(TeamRound(title, _("Not in this round.")))
            continue
        own = next(side for side in line.sides if side.team.number == team)
        others = [side for side in line.sides if side is not own]
        # The round in play is explained above. Of the others, only one that departed from plain order needs a word.
        explained_above = played is snapshot.current and not snapshot.finished
        notes = [] if explained_above else [say(reason.message()) for reason in line.reasons]
        if line.table and line.table.verdict and not line.table.finished:
            notes.append(_("Still being played; it does not count yet."))
        place = table_words % {"table": line.table.number} if line.table else _("Bye")
        if THIRD_PLACE in line.captions:
            place = f"{place} · {say(THIRD_PLACE)}"
        opponents = tuple(
            Opponent(side.team, f"{teams_url}{side.team.number}/", result(side.earned)) for side in others
        )
        rounds.append(TeamRound(title, place, result(own.earned), opponents, " ".join(notes)))
    return rounds
