"""Certificates for the prize places, with their blanks filled in."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import formats, timezone, translation

from tournament.models import Event
from tournament.queries.facts import TeamInfo
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import standings_of
from tournament.queries.wording import BLANK, SPELLINGS, Blank, CertificateWording, certificate_wording_of
from tournament.words import listed

_DIGITS = "零一二三四五六七八九"
_CHARACTERS_IN_A_ROW = 24


class Line(NamedTuple):
    text: str
    is_place: bool
    """The place on a line of its own, which is set large."""


@dataclass(frozen=True)
class Certificate:
    title: str
    lines: list[Line]
    footer: str

    @property
    def rows(self) -> int:
        """About how many the lines take at full size, so that a long text can be set smaller."""
        return sum(1 + len(line.text) // _CHARACTERS_IN_A_ROW for line in self.lines)


def certificates_of(snapshot: Snapshot, *, each_player: bool = False) -> list[Certificate]:
    """Best first. Teams that share the last prize place all get one."""
    standings, wording = standings_of(snapshot), certificate_wording_of(snapshot.event)
    certificates = []
    for row in standings.rows[: standings.prize_winners]:
        team = snapshot.teams[row.team]
        holders = [(player,) for player in team.players] if each_player else [team.players]
        certificates += [_filled(wording, snapshot.event, team, names, row.rank) for names in holders]
    return certificates


def chinese_place(rank: int) -> str:
    """In characters, as a certificate is written, up to the 99th."""
    if rank > 99:
        return f"第{rank}名"
    tens, ones = divmod(rank, 10)
    return f"第{_DIGITS[tens] * (tens > 1)}{'十' * (tens > 0)}{_DIGITS[ones] * (ones > 0)}名"


def _filled(
    wording: CertificateWording, event: Event, team: TeamInfo, names: tuple[str, ...], rank: int
) -> Certificate:
    def value(found: re.Match[str]) -> str:
        english = found[1].isascii()
        with translation.override("en" if english else "zh-hans"):
            return {
                Blank.NAMES: listed(names),
                Blank.UNIT: team.unit,
                Blank.TEAM: team.name,
                Blank.PLACE: f"{ordinal(rank)} place" if english else chinese_place(rank),
                Blank.EVENT: event.name,
                Blank.HOST: event.host,
                Blank.VENUE: event.venue,
                Blank.DATE: formats.date_format(event.date or timezone.localdate(event.finished_at)),
            }[SPELLINGS[found[1].lower()]]

    def fill(text: str) -> str:
        return BLANK.sub(value, text).strip()

    lines = [Line(fill(line), _is_place(line)) for line in wording.text.splitlines()]
    return Certificate(fill(wording.title), lines, fill(wording.footer))


def _is_place(line: str) -> bool:
    found = BLANK.fullmatch(line.strip())
    return found is not None and SPELLINGS[found[1].lower()] is Blank.PLACE
