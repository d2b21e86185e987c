"""Keeps the organizer's own words. They move no rank, so they may change after the event is finished."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.core.text import clean_line, clean_lines
from tournament.events.queries.wording import (
    BLANK,
    NOT_FOR_UNITS,
    SPELLINGS,
    Blank,
    CertificateWording,
    ProgrammeWording,
    blanks_in,
    certificate_column,
    certificate_wording_of,
    programme_wording_of,
    rules_text_of,
    standard_certificate,
)
from tournament.models import Event, Stamp, Wording
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, check_still, event_transaction

MAX_RULES_TEXT = 10_000
MAX_PROGRAMME_TEXT = 5_000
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


def word_programme(event: Event, actor: Actor, reason: str = "", **parts: str) -> None:
    """Change the programme's `timetable` or `officials`."""
    with event_transaction(event, actor, reason) as change:
        old = programme_wording_of(event)
        given = replace(old, **parts)
        new = ProgrammeWording(
            clean_lines(given.timetable, _("Timetable"), "timetable", limit=MAX_PROGRAMME_TEXT),
            clean_lines(given.officials, _("Officials"), "officials", limit=MAX_PROGRAMME_TEXT),
        )
        if new != old:
            Wording.objects.update_or_create(event=event, defaults=asdict(new))
            change.log(Action.EDIT_PROGRAMME, before=asdict(old), after=asdict(new), renews=Stamp.PRIVATE)


def word_certificates(
    event: Event, actor: Actor, parts: Mapping[str, str], reason: str = "", *, for_units: bool = False
) -> None:
    """Change any of the certificates' `title`, `text` and `footer`."""
    with event_transaction(event, actor, reason) as change:
        given = replace(certificate_wording_of(event, for_units=for_units), **parts)
        _keep(change, checked_certificate(given, for_units=for_units), for_units=for_units)


def reset_certificates(event: Event, actor: Actor, reason: str = "", *, for_units: bool = False) -> None:
    with event_transaction(event, actor, reason) as change:
        _keep(change, standard_certificate(event, for_units=for_units), for_units=for_units)


def _keep(change: Change, new: CertificateWording, *, for_units: bool) -> None:
    old = certificate_wording_of(change.event, for_units=for_units)
    own = None if new == standard_certificate(change.event, for_units=for_units) else asdict(new)
    Wording.objects.update_or_create(event=change.event, defaults={certificate_column(for_units=for_units): own})
    if new != old:
        action = Action.EDIT_UNIT_CERTIFICATE if for_units else Action.EDIT_CERTIFICATE
        change.log(action, before=_logged(old), after=_logged(new), renews=Stamp.PRIVATE)


def _logged(wording: CertificateWording) -> dict[str, str]:
    return {f"certificate_{part}": text for part, text in asdict(wording).items()}


def checked_certificate(given: CertificateWording, *, for_units: bool = False) -> CertificateWording:
    wording = CertificateWording(
        clean_line(given.title, _("Certificate's heading"), "title", limit=MAX_TITLE),
        clean_lines(given.text, _("Certificate's text"), "text", required=True, limit=MAX_TEXT),
        clean_lines(given.footer, _("Certificate's closing lines"), "footer", limit=MAX_FOOTER),
    )
    for field, text, most in ("text", wording.text, MAX_TEXT_LINES), ("footer", wording.footer, MAX_FOOTER_LINES):
        if text.count("\n") >= most:
            raise BadInput(_("There is room for at most %(most)s lines here."), most=most, field=field)
    for field, text in asdict(wording).items():
        _check_blanks(text, field, [blank for blank in Blank if not (for_units and blank in NOT_FOR_UNITS)])
    if for_units and Blank.UNIT not in blanks_in(wording.text):
        raise BadInput(_("A unit's certificate must name it: add %(blank)s."), blank=Blank.UNIT.spelling, field="text")
    return wording


def _check_blanks(text: str, field: str, offered: list[Blank]) -> None:
    for name in BLANK.findall(text):
        if SPELLINGS.get(name.lower()) not in offered:
            raise BadInput(
                _("There is no blank called “%(given)s”. The blanks are %(blanks)s."),
                given=excerpt(name),
                blanks=[blank.spelling for blank in offered],
                field=field,
            )
    if set("{}｛｝").intersection(BLANK.sub("", text)):
        raise BadInput(_("A blank needs both its braces, as in %(blank)s."), blank=offered[0].spelling, field=field)
