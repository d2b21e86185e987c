"""Certificates for the prize places, with their blanks filled in."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import formats, timezone, translation

from scoring.prizes import Prize
from tournament.core.words import listed, translate
from tournament.events.queries.wording import (
    BLANK,
    SPELLINGS,
    Blank,
    CertificateWording,
    blanks_in,
    certificate_wording_of,
)
from tournament.models import Event
from tournament.standings.queries.standings import unit_standings
from tournament.standings.queries.winners import prize_lists
from tournament.state.records import TeamInfo
from tournament.state.round_names import group_name
from tournament.state.snapshot import Snapshot

_DIGITS = "零一二三四五六七八九"
_CHARACTERS_IN_A_ROW = 24
_NOTHING = "\0"
# A blank with nothing to fill it takes along the brackets around it, or a space that would be left hanging.
_GAP = re.compile(r" *[（(]\0[）)]| +\0(?![\w\0])|\0")


class CertificateLine(NamedTuple):
    text: str
    is_place: bool
    """The place on a line of its own, which is set large."""
    has_names: bool
    """Such a line breaks only between words and names."""


class Award(NamedTuple):
    prize: Prize
    unit: str
    team: str = ""
    names: tuple[str, ...] = ()
    """Empty for a unit's prize."""
    group: str = ""
    """Where each group has its own prizes."""


@dataclass(frozen=True)
class Certificate:
    title: str
    lines: list[CertificateLine]
    footer: str

    @property
    def rows(self) -> int:
        """Estimate how many rows the lines take at full size, so that a long text can be set smaller."""
        widths = (sum(0.55 if letter.isascii() else 1 for letter in line.text) for line in self.lines)
        return sum(1 + int(width // _CHARACTERS_IN_A_ROW) for width in widths)


def certificates_of(snapshot: Snapshot, *, each_player: bool = False) -> list[Certificate]:
    """Return the certificates group by group, best first. Teams that share the last prize place all get one."""
    awards, wording = [], certificate_wording_of(snapshot.event)
    names_team = _has_blank(wording, Blank.TEAM)  # Then the blank for names is meant for the players.
    for winners in prize_lists(snapshot):
        for row in winners.rows:
            team, prize = snapshot.teams[row.team], winners.prize_of[row.team]
            players = _who_played(snapshot, team)
            together = (team.name,) if team.goes_by_name and (team.name or team.unit) and not names_team else players
            holders = [(player,) for player in players] if each_player else [together]
            awards += [Award(prize, team.unit, team.name, names, winners.group or "") for names in holders]
    return [_filled(wording, snapshot.event, award) for award in awards]


def unit_certificates(snapshot: Snapshot, places: int) -> list[Certificate]:
    wording = certificate_wording_of(snapshot.event, for_units=True)
    awards = (Award(Prize(row.rank, ""), row.unit) for row in unit_standings(snapshot) if row.rank <= places)
    return [_filled(wording, snapshot.event, award) for award in awards]


def lacks_host(event: Event, *, for_units: bool) -> bool:
    """Whether the certificates leave a gap where the organizing body should stand."""
    return not event.host and _has_blank(certificate_wording_of(event, for_units=for_units), Blank.HOST)


def _has_blank(wording: CertificateWording, blank: Blank) -> bool:
    return blank in blanks_in("\n".join([wording.title, wording.text, wording.footer]))


def chinese_place(rank: int) -> str:
    """Write a place in Chinese characters, as on a certificate, up to the 99th."""
    if rank > 99:
        return f"第{rank}名"
    tens, ones = divmod(rank, 10)
    return f"第{_DIGITS[tens] * (tens > 1)}{'十' * (tens > 0)}{_DIGITS[ones] * (ones > 0)}名"


def _who_played(snapshot: Snapshot, team: TeamInfo) -> tuple[str, ...]:
    """Everybody who sat at one of the team's tables, in the order in which they first did."""
    matches = (played.table_of.get(team.number) for played in snapshot.rounds)
    everybody: Counter[str] = Counter()  # Two players of one team may have the same name.
    for match in filter(None, matches):
        sat = (one for one in match.tables if one.verdict and not one.verdict.sides[team.number].absent)
        everybody |= Counter(name for table in sat for name in team.at(table).players)
    return tuple(everybody.elements()) or team.players


def _place(award: Award, *, english: bool) -> str:
    rank = award.prize.place
    place = award.prize.tier or (f"{ordinal(rank)} place" if english else chinese_place(rank))
    if not award.names:
        return translation.gettext("%(place)s among the units") % {"place": place}
    if award.group:
        return translation.gettext("%(place)s in %(group)s") % {
            "place": place,
            "group": translate(group_name(award.group)),
        }
    return place


def _filled(wording: CertificateWording, event: Event, award: Award) -> Certificate:
    def value(found: re.Match[str]) -> str:
        english, blank = found[1].isascii(), SPELLINGS[found[1].lower()]
        with translation.override("en" if english else "zh-hans"):
            return {
                Blank.NAMES: listed(award.names),
                Blank.UNIT: award.unit,
                Blank.TEAM: award.team,
                Blank.PLACE: _place(award, english=english),
                Blank.EVENT: event.name,
                Blank.HOST: event.host,
                Blank.VENUE: event.venue,
                Blank.DATE: formats.date_format(event.date or timezone.localdate(event.finished_at)),
            }[blank]

    def fill(text: str) -> str:
        return _GAP.sub("", BLANK.sub(lambda found: value(found) or _NOTHING, text)).strip()

    winner = Blank.NAMES if award.names else Blank.UNIT
    lines = [CertificateLine(fill(one), _is_place(one), winner in blanks_in(one)) for one in wording.text.splitlines()]
    return Certificate(fill(wording.title), lines, fill(wording.footer))


def _is_place(line: str) -> bool:
    found = BLANK.fullmatch(line.strip())
    return found is not None and SPELLINGS[found[1].lower()] is Blank.PLACE
