"""Keeps the organizer's own words. They move no rank, so they may change after the event is finished."""

from dataclasses import asdict, replace

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.core.text import clean_line, clean_lines
from tournament.events.queries.wording import (
    BLANK,
    SPELLINGS,
    Blank,
    CertificateWording,
    certificate_wording_of,
    rules_text_of,
    standard_certificate,
)
from tournament.models import Event, Stamp, Wording
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, check_still, event_transaction

MAX_RULES_TEXT = 10_000
# As much as leaves room for the names on one sheet.
MAX_TITLE, MAX_TEXT, MAX_FOOTER = 30, 300, 100
MAX_TEXT_LINES, MAX_FOOTER_LINES = 6, 3


def write_rules_text(event: Event, actor: Actor, text: str, reason: str = "", *, seen: str | None = None) -> None:
    text = clean_lines(text, _("Text on the rules page"), "text", limit=MAX_RULES_TEXT)
    with event_transaction(event, actor, reason) as change:
        if text != (old := rules_text_of(event)):
            check_still(seen, old)
            Wording.objects.update_or_create(event=event, defaults={"rules_text": text})
            before, after = {"rules_text": old}, {"rules_text": text}
            change.log(Action.EDIT_RULES_TEXT, before=before, after=after, renews=Stamp.NOTICES)


def word_certificates(event: Event, actor: Actor, reason: str = "", **parts: str) -> None:
    """Change any of the certificates' `title`, `text` and `footer`."""
    with event_transaction(event, actor, reason) as change:
        _keep(change, checked_certificate(replace(certificate_wording_of(event), **parts)))


def reset_certificates(event: Event, actor: Actor, reason: str = "") -> None:
    with event_transaction(event, actor, reason) as change:
        _keep(change, standard_certificate())


def _keep(change: Change, new: CertificateWording) -> None:
    old = certificate_wording_of(change.event)
    own = None if new == standard_certificate() else asdict(new)
    Wording.objects.update_or_create(event=change.event, defaults={"certificate": own})
    if new != old:
        change.log(Action.EDIT_CERTIFICATE, before=_logged(old), after=_logged(new), renews=Stamp.PRIVATE)


def _logged(wording: CertificateWording) -> dict[str, str]:
    return {f"certificate_{part}": text for part, text in asdict(wording).items()}


def checked_certificate(given: CertificateWording) -> CertificateWording:
    wording = CertificateWording(
        clean_line(given.title, _("Certificate's heading"), "title", limit=MAX_TITLE),
        clean_lines(given.text, _("Certificate's text"), "text", required=True, limit=MAX_TEXT),
        clean_lines(given.footer, _("Certificate's closing lines"), "footer", limit=MAX_FOOTER),
    )
    for field, text, most in ("text", wording.text, MAX_TEXT_LINES), ("footer", wording.footer, MAX_FOOTER_LINES):
        if text.count("\n") >= most:
            raise BadInput(_("There is room for at most %(most)s lines here."), most=most, field=field)
    for field, text in asdict(wording).items():
        _check_blanks(text, field)
    return wording


def _check_blanks(text: str, field: str) -> None:
    for name in BLANK.findall(text):
        if name.lower() not in SPELLINGS:
            raise BadInput(
                _("There is no blank called “%(given)s”. The blanks are %(blanks)s."),
                given=excerpt(name),
                blanks=[blank.spelling for blank in Blank],
                field=field,
            )
    if set("{}｛｝").intersection(BLANK.sub("", text)):
        raise BadInput(_("A blank needs both its braces, as in %(blank)s."), blank=Blank.NAMES.spelling, field=field)
