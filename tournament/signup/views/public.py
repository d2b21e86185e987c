"""These views change only what the address or the form names, on no login, so they need no cookie or CSRF token."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from tournament.core.network import link_for_others
from tournament.models import SignUp
from tournament.models.tokens import new_token
from tournament.signup.queries.check_in import left_out
from tournament.signup.queries.sign_ups import (
    Places,
    SignUpState,
    admission_of,
    find_sign_up,
    place_in_line,
    places_for_newcomers,
    state_of,
    team_of,
    waiting_list,
    why_closed,
)
from tournament.signup.services import check_in, entrant
from tournament.signup.services.validation import entry_in, has_phone
from tournament.signup.views.forms import SignUpForm
from tournament.state.access import manages, team_by_token
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, posted

# Where cookies work, a phone keeps its key: if the reply was lost and the page closed, the same entry finds its link.
KEY_COOKIE = "touyou_sign_up"
# The private links that this browser was given.
OWN_COOKIE = "touyou_signed_up"
_MOST_REMEMBERED = 20
_KEY = re.compile(r"[\w-]{22}", re.ASCII)
_KEY_LIFETIME = 60 * 24 * 60 * 60


@csrf_exempt
@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_of(slug)
    # An organizer's browser is a walk-in desk. Any other may be too, so a link is given only for its phone number.
    shared = manages(request.user, snapshot.event)
    earlier = [] if shared else _remembered(request, snapshot)
    entries, reopening = {one.pk: entry_in(one, snapshot) for one in earlier}, "reopen" in request.POST
    for one in earlier:
        if one.pk == number_in(request.POST, "reopen") and has_phone(entries[one.pk], request.POST.get("phone", "")):
            return redirect("signup:own", one.token)
    form = SignUpForm(None if reopening else posted(request), snapshot)
    if form.is_valid():
        with form.showing_refusals():
            given = form.cleaned_data
            own = entrant.sign_up(snapshot, form.entry(), key=given["key"], namesakes=given["namesakes"])
            onward = redirect("signup:own", own.token)
            tokens = [one.token for one in [*earlier, own][-_MOST_REMEMBERED:]]
            return onward if shared else _with_cookie(request, onward, OWN_COOKIE, ".".join(tokens))
    kept = request.COOKIES.get(KEY_COOKIE, "")
    key = form.initial["key"] = kept if _KEY.fullmatch(kept) else new_token()
    admission, waiting = admission_of(snapshot.event), list(waiting_list(snapshot.event))
    context = {
        "snapshot": snapshot,
        "event": snapshot.event,
        "form": form,
        "admission": admission,
        "earlier": {key: entry.label for key, entry in entries.items()},
        "wrong_phone": reopening,
        "closed": why_closed(snapshot, admission),
        "places_left": places_for_newcomers(snapshot, waiting).left,
    }
    return _with_cookie(request, render(request, "signup/form.html", context, status=form.status), KEY_COOKIE, key)


def _remembered(request: HttpRequest, snapshot: Snapshot) -> list[SignUp]:
    tokens = re.findall(r"[\w-]+", request.COOKIES.get(OWN_COOKIE, ""), re.ASCII)[-_MOST_REMEMBERED:]
    found = snapshot.event.sign_ups.filter(token__in=tokens).select_related("team").order_by("pk")
    return [one for one in found if state_of(one) not in (SignUpState.CANCELLED, SignUpState.REMOVED)]


def _with_cookie(request: HttpRequest, response: HttpResponse, name: str, value: str) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, _KEY_LIFETIME, path=request.path, secure=secure, httponly=True, samesite="Lax")
    return response


@never_cache
def own_sign_up(request: HttpRequest, token: str) -> HttpResponse:
    return _own_page(request, find_sign_up(token), "own")


@csrf_exempt
@never_cache
def amend(request: HttpRequest, token: str) -> HttpResponse:
    own = find_sign_up(token)
    snapshot = snapshot_of(own.event.slug)
    entrant.refuse_unless_changeable(own, snapshot)
    form = SignUpForm(posted(request), snapshot, entry_in(own, snapshot))
    if form.is_valid():
        with form.showing_refusals():
            entrant.amend(token, form.revised, namesakes=form.cleaned_data["namesakes"])
            return redirect(reverse("signup:own", args=[token]) + "?saved")
    return _own_page(request, own, "amend", form.status, form=form)


@csrf_exempt
@never_cache
def cancel(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        entrant.cancel(token)
        return redirect("signup:own", token)
    own = find_sign_up(token)
    entrant.refuse_unless_changeable(own, snapshot_of(own.event.slug))
    return _own_page(request, own, "cancel")


@csrf_exempt
def check_self_in(request: HttpRequest, token: str) -> HttpResponse:
    """Check in the team whose card holds `token`."""
    team = team_by_token(token)
    if request.method == "POST":
        check_in.check_self_in(team)
    return redirect("referee:team", token)


def _own_page(request: HttpRequest, own: SignUp, template: str, status: int = 200, **more: object) -> HttpResponse:
    snapshot = snapshot_of(own.event.slug)
    entry, admission, team = entry_in(own, snapshot), admission_of(own.event), team_of(own)
    context = {
        "snapshot": snapshot,
        "event": snapshot.event,
        "admission": admission,
        "closed": why_closed(snapshot, admission),
        "own": own,
        "entry": entry,
        "state": state_of(own),
        "team": team and snapshot.teams.get(team.number),
        "left_out": team and team.number in left_out(own.event),
        "place_in_line": place_in_line(own),
        "obstacle": Places.of(snapshot).obstacle(entry.unit),
        "can_change": entrant.can_change(own, snapshot),
        "link": link_for_others(request, reverse("signup:own", args=[own.token])),
    }
    return render(request, f"signup/{template}.html", context | more, status=status)
