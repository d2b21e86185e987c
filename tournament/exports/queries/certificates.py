"""Certificates for the prize places, with their blanks filled in."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import formats, timezone, translation

from scoring.prizes import Prize
from tournament.core.words import in_a_row, translate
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
    names: Sequence[str]
    """The winner's unit and players, if this line gives them."""

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """Return each name, which a line must not break, with the text before it. A name keeps its punctuation."""
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        cut = re.split(f"((?:{names})[,:，、：]?)", self.text) if names else [self.text]
        return list(zip_longest(cut[::2], cut[1::2], fillvalue=""))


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
        return sum(_rows(part) for line in self.lines for part in line.text.split("\n"))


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
                Blank.NAMES: in_a_row(award.names),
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

    def line(text: str) -> CertificateLine:
        blanks = blanks_in(text)
        names = [*[award.unit] * (Blank.UNIT in blanks), *award.names * (Blank.NAMES in blanks)]
        return CertificateLine(_with_unit_apart(fill(text), award), _is_place(text), list(filter(None, names)))

    return Certificate(fill(wording.title), list(map(line, wording.text.splitlines())), fill(wording.footer))


def _with_unit_apart(text: str, award: Award) -> str:
    """Where only a space parts the unit from the names, widen it, or turn the line there if it must turn."""
    if not (award.unit and award.names):
        return text
    gap = "\n" if _rows(text) > 1 else "\N{EM SPACE}"
    return text.replace(f"{award.unit} {award.names[0]}", f"{award.unit}{gap}{award.names[0]}")


def _rows(text: str) -> int:
    return 1 + int(sum(0.6 if letter.isascii() else 1 for letter in text) // _CHARACTERS_IN_A_ROW)


def _is_place(line: str) -> bool:
    found = BLANK.fullmatch(line.strip())
    return found is not None and SPELLINGS[found[1].lower()] is Blank.PLACE
