"""The organizer's own words: on the rules page, in the programme, and the wording of certificates with its blanks."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from tournament.models import Event, Wording

BLANK = re.compile(r"[{｛]\s*([^{}｛｝]*?)\s*[}｝]")


class Blank(Enum):
    """What a certificate fills in. Either spelling works, and says in which language the value is written."""

    NAMES = "names", "姓名"
    UNIT = "unit", "单位"
    TEAM = "team", "队名"
    PLACE = "place", "名次"
    EVENT = "event", "比赛"
    HOST = "host", "主办"
    VENUE = "venue", "地点"
    DATE = "date", "日期"

    @property
    def spelling(self) -> str:
        english, chinese = self.value
        return f"{{{english if get_language() == 'en' else chinese}}}"


SPELLINGS = {spelling: blank for blank in Blank for spelling in blank.value}
NOT_FOR_UNITS = (Blank.NAMES, Blank.TEAM)


@dataclass(frozen=True)
class CertificateWording:
    title: str
    text: str
    footer: str


@dataclass(frozen=True)
class ProgrammeWording:
    """Each has a line for each row of its table, and is empty until the organizer writes it."""

    timetable: str = ""
    officials: str = ""


def blanks_in(text: str) -> list[Blank]:
    return [SPELLINGS[name.lower()] for name in BLANK.findall(text)]


def rules_text_of(event: Event) -> str:
    return Wording.objects.filter(event=event).values_list("rules_text", flat=True).first() or ""


def programme_wording_of(event: Event) -> ProgrammeWording:
    return ProgrammeWording(*Wording.objects.filter(event=event).values_list("timetable", "officials").first() or ())


def certificate_column(*, for_units: bool) -> str:
    return "unit_certificate" if for_units else "certificate"


def certificate_wording_of(event: Event, *, for_units: bool = False) -> CertificateWording:
    own = Wording.objects.filter(event=event).values_list(certificate_column(for_units=for_units), flat=True).first()
    return CertificateWording(**own) if own else standard_certificate(event, for_units=for_units)


def standard_certificate(event: Event, *, for_units: bool = False) -> CertificateWording:
    """That for units has the heading and closing lines of the event's other certificates."""
    winner = pgettext("on a certificate", "%(unit)s") if for_units else _("%(unit)s %(names)s")
    lines = [
        winner % {"unit": Blank.UNIT.spelling, "names": Blank.NAMES.spelling},
        _("played in %(event)s and won") % {"event": Blank.EVENT.spelling},
        Blank.PLACE.spelling,
        _("Congratulations!"),
    ]
    if for_units:
        return replace(certificate_wording_of(event), text="\n".join(lines))
    return CertificateWording(_("Certificate"), "\n".join(lines), f"{Blank.HOST.spelling}\n{Blank.DATE.spelling}")
