"""Making the draw, by seed or from paper."""

import unicodedata

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import pgettext
from scoring.pairing.styles import Style
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.pairing.queries.styles import seeded_teams
from tournament.pairing.services import draw
from tournament.standings.views.rows import draw_context
from tournament.state.snapshot import Snapshot
from tournament.web.forms import NumbersField, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


def seed_in(data: QueryDict) -> str | None:
    """Return the seed that a page sent, if it has the field. Full-width digits become those that others will type."""
    return unicodedata.normalize("NFKC", data.get("seed", "")).strip() if "seed" in data else None


class SeedForm(forms.Form):
    seed = forms.CharField(
        label=_("Seed"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("Have someone in the hall call out a number, or leave it empty for a random one."),
    )
    top = NumbersField(
        label=_("Seeded teams, if any", pgettext("singles", "Seeded players, if any")),
        required=False,
        help_text=_(
            "Their numbers, strongest first, with spaces between. They take the first lots; the rest are drawn."
        ),
    )
    # What the page showed, so that a double click cannot replace a draw that nobody has seen yet.
    replaces = forms.CharField(required=False, widget=forms.HiddenInput)


class PaperForm(forms.Form):
    order = NumbersField(
        label=_("Team numbers in the order drawn", pgettext("singles", "Player numbers in the order drawn")),
        widget=forms.Textarea({"rows": 4}),
        help_text=_("With spaces between them. The first two meet at table 1, the next two at table 2, and so on."),
    )


@organizer_view
def the_draw(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, on_paper = snapshot.event, "order" in request.POST
    shown = event.drawn_at.isoformat() if event.drawn_at else ""
    top = [team for team in seeded_teams(snapshot) if snapshot.teams[team].active]
    by_seed = SeedForm(
        None if on_paper else posted(request), initial={"replaces": shown, "top": " ".join(map(str, top))}
    )
    from_paper = PaperForm(posted(request) if on_paper else None)
    if by_seed.is_valid():
        with refusals_on(by_seed):
            given = by_seed.cleaned_data
            drawn = draw.draw_lots(
                event, actor_of(request), seed_in(request.POST) or "", top=given["top"], seen=given["replaces"]
            )
            messages.success(request, gettext("The draw is made, with the seed %(seed)s.") % {"seed": drawn.seed})
            return redirect("organizer:draw", event.slug)
    if from_paper.is_valid():
        with refusals_on(from_paper):
            draw.enter_draw(event, actor_of(request), from_paper.cleaned_data["order"])
            messages.success(request, gettext("The draw is entered."))
            return redirect("organizer:draw", event.slug)
    return page(
        request,
        snapshot,
        "pairing/draw.html",
        by_seed=by_seed,
        from_paper=from_paper,
        seeds_meet=_seeds_meet(snapshot),
        **draw_context(request, snapshot),
    )


def _seeds_meet(snapshot: Snapshot) -> bool:
    """Say whether round 1 would seat the seeded teams together, as neighbours in the order of the lots."""
    stage = snapshot.stage
    if snapshot.rounds or len(seeded_teams(snapshot)) < 2 or stage.group_names:
        return False
    style = stage.rules.first_style
    return style.drawn or (style is Style.ADJACENT and not stage.format.scheduled)
