"""A round's own draw, laid out so that anyone can work it out again."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing import Reason, draw_digest
from scoring.pairing.draw import draw_text
from tournament.models import Stamp
from tournament.public.views.pages import public_page
from tournament.state.records import RoundInfo, TableInfo, TeamInfo
from tournament.state.round_names import group_name, group_of
from tournament.state.snapshot import Snapshot
from tournament.web.kept_pages import snapshot_for
from tournament.web.listing import listing
from tournament.web.page_dependencies import cached_until_changed


@dataclass(frozen=True)
class DrawnLine:
    heading: Sequence[Message]
    """Its group and band, where there are several."""
    place: int
    team: TeamInfo
    digest: str
    table: TableInfo | None
    reasons: Sequence[Reason]


@cached_until_changed(Stamp.PLAY, Stamp.NOTICES)
def round_draw(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    snapshot = snapshot_for(request)
    played = snapshot.round(number)
    seed, place_of = played.arrangement.seed, played.arrangement.place_of
    drawn = list(place_of)
    shown, headings = listing(request, snapshot, drawn, lambda team: [team]), _headings(snapshot, played)
    lines = [
        DrawnLine(
            headings[place_of[team][0]],
            place_of[team][1],
            snapshot.teams[team],
            draw_digest(seed, team),
            played.table_of.get(team),
            played.reasons.get(team, ()),
        )
        for team in shown.page
    ]
    example = draw_text(seed, next(iter(drawn), 1))
    check = {"example": example, "command": f"printf %s {shlex.quote(example)} | sha256sum"}
    context = {"round": played, "listing": shown, "lines": lines, **check}
    return public_page(request, "public/round_draw.html", snapshot, context)


def _headings(snapshot: Snapshot, played: RoundInfo) -> list[list[Message]]:
    groups = [group_of(snapshot, played, band[0]) for band in played.arrangement.bands]
    bands_in, seen, headings = Counter(groups), Counter[str](), []
    for group in groups:
        seen[group] += 1
        band = [Message(_("Band %(band)s"), band=seen[group])] if bands_in[group] > 1 else []
        headings.append([group_name(group), *band] if group else band)
    return headings
