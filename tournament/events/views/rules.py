"""Editing the rules of an event or of its running stage. Once play has begun, a change is shown before it is saved."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.formats import Format
from tournament.core.fingerprints import fingerprint
from tournament.events.services.rules import change_rules, has_begun, plan_rules
from tournament.events.views.rules_examples import Line, examples_by_question
from tournament.events.views.rules_form import RulesForm, StageRulesForm
from tournament.events.views.rules_questions import Question, QuestionsForm, TypedRulesForm
from tournament.previews.queries.rule_changes import RuleChange, rule_change, rules_in_force
from tournament.state.rule_text import worded_examples, worded_settings
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, reason_field, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

MOST_MOVES_SHOWN = 20


@organizer_view
def questions(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = QuestionsForm(posted(request), snapshot.game, rules_in_force(snapshot), _formats(snapshot))
    if (shown := _save(request, snapshot, form)) is None:
        return redirect("organizer:console", snapshot.event.slug)
    return page(request, snapshot, "events/rules/questions.html", form=form, questions=_asked(snapshot, form), **shown)


@organizer_view
def rules(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = RulesForm(posted(request), snapshot.game, rules_in_force(snapshot), _formats(snapshot))
    back = reverse("organizer:plan", args=[snapshot.event.slug]) if request.GET.get("from") == "plan" else ""
    if (shown := _save(request, snapshot, form)) is None:
        return redirect(back or request.path)
    return page(request, snapshot, "events/rules/form.html", form=form, examples=_examples(form), back=back, **shown)


@organizer_view
def stage_rules(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    stage = snapshot.stage_numbered(number)
    if stage is not snapshot.stage:
        text = _("Stage %(stage)s is over, so its rules stay as they were played.")
        messages.warning(request, text % {"stage": number})
        return redirect("organizer:console", snapshot.event.slug)
    formats = [stage.format] if snapshot.draft or has_begun(snapshot, number) else []
    form = StageRulesForm(posted(request), snapshot.game, rules_in_force(snapshot), formats)
    if (shown := _save(request, snapshot, form, number)) is None:
        return redirect(request.path)
    return page(request, snapshot, "events/rules/stage.html", form=form, **shown)


@organizer_view
@require_POST
def examples(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Try the rules as they are typed: say what cannot apply, and send the examples that the asking page shows."""
    form, asking = TypedRulesForm(request.POST, snapshot.game, rules_in_force(snapshot)), request.GET.get("page", "all")
    shown: dict[str, Any] = {"asking": asking, "examples": _examples(form) if asking == "all" else ()}
    if asking == "questions" and not form.trial.problem:
        shown["questions"] = _asked(snapshot, form)
    return render(request, "events/rules/tried.html", {"form": form, **shown})


def _asked(snapshot: Snapshot, form: QuestionsForm) -> list[tuple[Question, list[Line]]]:
    lines = examples_by_question(snapshot, form.trial.rules)
    return [(question, lines[question.key]) for question in form.questions]


def _formats(snapshot: Snapshot) -> list[Format]:
    return [snapshot.stage.format] if snapshot.stage.seeded else []


def _save(request: HttpRequest, snapshot: Snapshot, form: RulesForm, stage: int | None = None) -> dict[str, Any] | None:
    """Save the form and return None, or return what its page is to show first."""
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
                return None
            if "seen" in request.POST:
                messages.warning(
                    request, _("Not saved yet: the change or its effect is different now. Check it again.")
                )
    return {"begun": begun, "preview": preview}


def _examples(form: RulesForm) -> list[tuple[str, str]]:
    return [] if form.trial.problem else worded_examples(form.game.under(form.trial.rules), form.trial.rules)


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
