"""Editing an event's rules. Once play has begun, a change is shown before it is saved."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.fields import write_fields
from scoring.messages import Refusal
from tournament.core.fingerprints import fingerprint
from tournament.core.words import translate
from tournament.events.services.rules import change_rules, preview_rules
from tournament.events.views.rules_form import RulesForm
from tournament.previews.queries.rule_changes import RuleChange
from tournament.state.rule_text import worded_examples, worded_settings
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, reason_field, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

MOST_MOVES_SHOWN = 20


@organizer_view
def rules(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form, preview = RulesForm(posted(request), snapshot.game, write_fields(snapshot.rules)), {}
    form.fields["reason"] = reason_field()
    if form.is_valid():
        with refusals_on(form):
            change = preview_rules(snapshot, form.overrides)
            preview = _preview(snapshot, change) if snapshot.rounds and change.new else {}
            if not preview or request.POST.get("seen") == preview["seen"]:
                change_rules(snapshot.event, actor_of(request), form.overrides, form.cleaned_data["reason"])
                messages.success(request, _("The rules are saved.") if change.new else _("No rule was changed."))
                return redirect("organizer:rules", snapshot.event.slug)
            if "seen" in request.POST:
                messages.warning(
                    request, _("Not saved yet: the change or its effect is different now. Check it again.")
                )
    return page(request, snapshot, "events/rules/form.html", form=form, preview=preview, **_examples(snapshot, form))


@organizer_view
@require_POST
def examples(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = RulesForm(request.POST, snapshot.game, write_fields(snapshot.rules))
    return page(request, snapshot, "events/rules/examples.html", **_examples(snapshot, form))


def _examples(snapshot: Snapshot, form: RulesForm) -> dict[str, object]:
    if not snapshot.game.examples:
        return {}
    faulty = [one for one in form.inputs.values() for leaf in one.leaves if leaf in form.errors]
    if faulty:
        return {"no_examples": _("“%(rule)s” needs correcting first.") % {"rule": faulty[0].label}}
    try:
        typed = snapshot.game.read_stage_rules(snapshot.game.read_rules(form.overrides, snapshot.rules), {})
    except Refusal as refusal:
        return {"no_examples": translate(refusal.message)}
    return {"examples": worded_examples(snapshot.game, typed)}


def _preview(snapshot: Snapshot, change: RuleChange) -> dict[str, object]:
    """Build the preview's context. `seen` is its fingerprint, so that only what was shown can be confirmed."""
    old, new = worded_settings(snapshot.game, change.old), worded_settings(snapshot.game, change.new)
    return {
        "seen": fingerprint(change),
        "change": change,
        "rules": [(label, before, after) for (label, before), (_label, after) in zip(old, new, strict=True)],
        "moves": [(snapshot.teams[move.team], move) for move in change.moves[:MOST_MOVES_SHOWN]],
        "more_moves": len(change.moves[MOST_MOVES_SHOWN:]),
        "prizes": [(snapshot.teams[move.team], move) for move in change.prizes[:MOST_MOVES_SHOWN]],
        "more_prizes": len(change.prizes[MOST_MOVES_SHOWN:]),
    }
