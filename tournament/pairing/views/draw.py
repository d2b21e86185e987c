"""Making the draw, by seed or from paper."""

import unicodedata

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import pgettext
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.pairing.services import draw
from tournament.standings.views.rows import draw_context
from tournament.state.snapshot import Snapshot
from tournament.web.forms import NumbersField, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


class SeedForm(forms.Form):
    seed = forms.CharField(
        label=_("Seed"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("Have someone in the hall call out a number, or leave it empty for a random one."),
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
    by_seed = SeedForm(None if on_paper else posted(request), initial={"replaces": shown})
    from_paper = PaperForm(posted(request) if on_paper else None)
    if by_seed.is_valid():
        with refusals_on(by_seed):
            given = by_seed.cleaned_data
            drawn = draw.draw_lots(
                event, actor_of(request), unicodedata.normalize("NFKC", given["seed"]), seen=given["replaces"]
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
        **draw_context(request, snapshot),
    )
