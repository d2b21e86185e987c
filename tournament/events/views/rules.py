"""Editing the rules of an event or of its running stage. Once play has begun, a change is shown before it is saved."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.messages import Refusal
from tournament.core.fingerprints import fingerprint
from tournament.core.words import translate
from tournament.events.services.rules import change_rules, has_begun, plan_rules
from tournament.events.views.rules_form import RulesForm, StageRulesForm
from tournament.previews.queries.rule_changes import RuleChange, rule_change, rules_in_force
from tournament.state.rule_text import worded_examples, worded_settings
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, reason_field, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

MOST_MOVES_SHOWN = 20


@organizer_view
def rules(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return _edit(request, snapshot, _event_form(posted(request), snapshot), "events/rules/form.html")


@organizer_view
def stage_rules(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    stage = snapshot.stage_numbered(number)
    if stage is not snapshot.stage:
        text = _("Stage %(stage)s is over, so its rules stay as they were played.")
        messages.warning(request, text % {"stage": number})
        return redirect("organizer:console", snapshot.event.slug)
    formats = [stage.format] if snapshot.draft or has_begun(snapshot, number) else []
    form = StageRulesForm(posted(request), snapshot.game, rules_in_force(snapshot), formats)
    return _edit(request, snapshot, form, "events/rules/stage.html", number)


@organizer_view
@require_POST
def examples(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = _event_form(request.POST, snapshot)
    return page(request, snapshot, "events/rules/examples.html", **_examples(snapshot, form))


def _event_form(data: QueryDict | None, snapshot: Snapshot) -> RulesForm:
    formats = [snapshot.stage.format] if snapshot.stage.seeded else []
    return RulesForm(data, snapshot.game, rules_in_force(snapshot), formats)


def _edit(
    request: HttpRequest, snapshot: Snapshot, form: RulesForm, template: str, stage: int | None = None
) -> HttpResponse:
    form.fields["reason"], begun, preview = reason_field(), has_begun(snapshot, stage), {}
    if form.is_valid():
        with refusals_on(form):
            change = rule_change(snapshot, plan_rules(snapshot, form.overrides, stage))
            preview = _preview(snapshot, change) if begun and change.new else {}
            if not preview or request.POST.get("seen") == preview["seen"]:
                reason = form.cleaned_data["reason"]
                change_rules(
                    snapshot.event, actor_of(request), form.overrides, reason, stage=stage, merged_with=form.rules
                )
                messages.success(request, _("The rules are saved.") if change.new else _("No rule was changed."))
                return redirect(request.path)
            if "seen" in request.POST:
                messages.warning(
                    request, _("Not saved yet: the change or its effect is different now. Check it again.")
                )
    shown = {} if stage else _examples(snapshot, form)
    return page(request, snapshot, template, form=form, begun=begun, preview=preview, **shown)


def _examples(snapshot: Snapshot, form: RulesForm) -> dict[str, object]:
    if not snapshot.game.examples:
        return {}
    faulty = [one for one in form.inputs.values() for leaf in one.leaves if leaf in form.errors]
    if faulty:
        return {"no_examples": _("“%(rule)s” needs correcting first.") % {"rule": faulty[0].label}}
    try:
        game = snapshot.game
        typed = game.read_stage_rules(game.read_rules(form.overrides, game.load_rules(form.rules)), {})
    except Refusal as refusal:
        return {"no_examples": translate(refusal.message)}
    return {"examples": worded_examples(snapshot.game.under(typed), typed)}


def _preview(snapshot: Snapshot, change: RuleChange) -> dict[str, object]:
    """Build the preview's context. `seen` is its fingerprint, so that only what was shown can be confirmed."""
    old, new = worded_settings(snapshot.game, change.old), worded_settings(snapshot.game, change.new)
    return {
        "seen": fingerprint((change.old, change.new, change.moves, change.prizes, change.units_move, len(change.kept))),
        "change": change,
        "rules": [(label, before, after) for (label, before), (_label, after) in zip(old, new, strict=True)],
        "moves": [(snapshot.teams[move.team], move) for move in change.moves[:MOST_MOVES_SHOWN]],
        "more_moves": len(change.moves[MOST_MOVES_SHOWN:]),
        "prizes": [(snapshot.teams[move.team], move) for move in change.prizes[:MOST_MOVES_SHOWN]],
        "more_prizes": len(change.prizes[MOST_MOVES_SHOWN:]),
    }
