"""Finding teams by number, characters, pinyin or initials, and sorting names as a Chinese list would."""

import os
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tournament.state.snapshot import Snapshot

os.environ["PYPINYIN_NO_PHRASES"] = "1"  # Characters are looked up singly, and the phrases would take 40 MB.

LONGEST_QUERY = 40

# Characters that are read differently as a surname.
_SURNAMES = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "朴": "piao", "查": "zha", "乐": "yue",
    "盖": "ge", "缪": "miao", "翟": "zhai", "覃": "qin", "种": "chong", "秘": "bi", "繁": "po", "召": "shao",
}  # fmt: skip


def find_teams(snapshot: Snapshot, query: str) -> set[int]:
    wanted = _plain(query)[:LONGEST_QUERY]
    if wanted.isdecimal() and int(wanted) in snapshot.teams:
        return {int(wanted)}
    return {
        number
        for number, team in snapshot.teams.items()
        if _matches(wanted, team.players + team.former_players, team.name, team.unit)
    }


def matches(query: str, players: Sequence[str], name: str, unit: str) -> bool:
    """Whether a search would find these players, who need not be entered."""
    return _matches(_plain(query)[:LONGEST_QUERY], players, name, unit)


def pinyin_order(name: str) -> tuple[str, ...]:
    """A sort key."""
    return (*(readings[0] for readings in _readings(name)), " ", name)


def _matches(wanted: str, players: Sequence[str], name: str, unit: str) -> bool:
    if any(wanted in _plain(text) for text in (*players, name, unit)):
        return True
    return wanted.isascii() and any(_spells(wanted, _readings(player)) for player in players)


def _spells(letters: str, syllables: Sequence[Sequence[str]]) -> bool:
    """Whether the letters are the beginnings of the name's syllables: zhangsan, zhs and zs all spell 张三."""
    used = {0}
    for readings in syllables:
        used = {
            start + length
            for start in used
            for reading in readings
            for length in range(1, len(reading) + 1)
            if letters.startswith(reading[:length], start)
        }
        if len(letters) in used:
            return True
    return False


@lru_cache(maxsize=2**16)
def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=2**16)
def _readings(name: str) -> list[list[str]]:
    """Every reading of each character, the likeliest first."""
    from pypinyin import Style, pinyin  # Only now, as most processes never need its dictionary.

    characters = [character for character in _plain(name) if character.isalnum()]
    readings = [pinyin(character, style=Style.NORMAL, heteronym=True)[0] for character in characters]
    if characters and characters[0] in _SURNAMES:
        readings[0] = [_SURNAMES[characters[0]], *readings[0]]
    return readings
