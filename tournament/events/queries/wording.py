"""The organizer's own words: the text on the rules page, and the wording of certificates with its blanks."""

import re
from dataclasses import dataclass
from enum import Enum

from django.utils.translation import get_language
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


@dataclass(frozen=True)
class CertificateWording:
    title: str
    text: str
    footer: str


def rules_text_of(event: Event) -> str:
    return Wording.objects.filter(event=event).values_list("rules_text", flat=True).first() or ""


def certificate_wording_of(event: Event) -> CertificateWording:
    own = Wording.objects.filter(event=event).values_list("certificate", flat=True).first()
    return CertificateWording(**own) if own else standard_certificate()


def standard_certificate() -> CertificateWording:
    lines = [
        _("%(unit)s %(names)s") % {"unit": Blank.UNIT.spelling, "names": Blank.NAMES.spelling},
        _("played in %(event)s and won") % {"event": Blank.EVENT.spelling},
        Blank.PLACE.spelling,
        _("Congratulations!"),
    ]
    return CertificateWording(_("Certificate"), "\n".join(lines), f"{Blank.HOST.spelling}\n{Blank.DATE.spelling}")
