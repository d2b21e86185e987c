"""Finding teams by number, characters, pinyin or initials, and sorting names as a Chinese list would."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot

os.environ["PYPINYIN_NO_PHRASES"] = "1"  # Characters are looked up singly, and the phrases would take 40 MB.

LONGEST_QUERY = 40

# Surnames whose characters are more often read another way, or which the dictionary may list so.
_SURNAMES = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "朴": "piao", "查": "zha", "乐": "yue",
    "盖": "ge", "缪": "miao", "翟": "zhai", "覃": "qin", "种": "chong", "秘": "bi", "繁": "po", "召": "shao",
    "阚": "kan", "卜": "bu", "都": "du", "薄": "bo", "长": "chang", "重": "chong", "藏": "zang", "折": "she",
    "句": "gou", "祭": "zhai", "洗": "xian", "粘": "nian", "乜": "nie", "佴": "nai", "郇": "xun", "蔚": "yu",
    "員": "yun", "员": "yun", "闞": "kan", "單": "shan", "區": "ou", "樂": "yue", "蓋": "ge", "繆": "miao",
    "尉迟": "yu chi", "尉遲": "yu chi", "万俟": "mo qi", "长孙": "zhang sun", "澹台": "tan tai", "单于": "chan yu",
}  # fmt: skip
# The same for the words that units' names begin with.
_OPENING_WORDS = {
    "长": "chang", "重庆": "chong qing", "厦门": "xia men", "蚌埠": "beng bu", "六安": "lu an", "会计": "kuai ji",
    "朝阳": "chao yang", "都": "du", "藏": "zang", "调": "diao", "乐队": "yue dui", "乐清": "yue qing",
}  # fmt: skip
_LEFT_OUT_IN_TYPING = re.compile(r"[\s\u0300-\u036f·•・‧∙.'’-]")
"""Spaces, accents, and the marks within a name."""
_BETWEEN_WORDS = re.compile(r"[\s/／、,，;；&+]+")
_TEAM_NUMBER = re.compile(r"(?:第|#|no|team|player)?(\d+)(?:号|队|号队|号选手)?")


def find_teams(snapshot: Snapshot, query: str) -> set[int]:
    return find_among(snapshot.teams, query)


def find_among(teams: Mapping[int, TeamInfo], query: str) -> set[int]:
    """Return the teams that answer to the whole query, or failing that to each of its words."""
    number = team_number_in(query)
    numbered = {number} if number is not None and number in teams else set()
    if numbered and _plain(query).isdecimal():
        return numbered
    for words in _ways_to_read(query):
        if found := {
            team.number
            for team in teams.values()
            if all(_matches(word, team.players + team.former_players, team.name, team.unit) for word in words)
        }:
            return found | numbered  # "2队" may be team 2, or part of another team's name.
        if numbered:
            break
    return numbered


def team_number_in(query: str) -> int | None:
    """Return the number that a query such as "7", "7号" or "team 7" asks for."""
    asked = _TEAM_NUMBER.fullmatch(_plain(query[:LONGEST_QUERY]))
    return int(asked[1]) if asked else None


def matches(query: str, players: Sequence[str], name: str, unit: str) -> bool:
    """Whether a search would find these players, who need not be entered."""
    return any(all(_matches(word, players, name, unit) for word in words) for words in _ways_to_read(query))


def pinyin_order(name: str) -> tuple[str, ...]:
    """A sort key for people's names."""
    return (*(readings[0] for readings in _readings(name)), " ", name)


def unit_order(unit: str) -> tuple[str, ...]:
    """A sort key for units, which begin with no surname: 单位 is read danwei."""
    return (*(readings[0] for readings in _readings(unit, person=False)), " ", unit)


@lru_cache(maxsize=64)
def _ways_to_read(query: str) -> list[list[str]]:
    """Return the query as one name, and then as several if it has several words."""
    typed = query.strip()[:LONGEST_QUERY]
    words = [plain for word in _BETWEEN_WORDS.split(typed) if (plain := _plain(word))]
    if typed and not words:
        return []
    return [["".join(words)], words] if len(words) > 1 else [words]


def _matches(wanted: str, players: Sequence[str], name: str, unit: str) -> bool:
    if any(wanted in _plain(text) for text in (*players, name, unit)):
        return True
    return wanted.isascii() and any(_spells_name(wanted, _readings(player)) for player in players)


def _spells_name(letters: str, syllables: Sequence[Sequence[str]]) -> bool:
    """Whether the letters spell the whole name, or the given name after a surname of one or two characters.

    A given name needs its first syllable in full, or initials would find half the hall.
    """
    return _spells(letters, syllables) or any(
        letters.startswith(tuple(given[0])) and _spells(letters, given)
        for given in (syllables[1:], syllables[2:])
        if given
    )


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
    return _LEFT_OUT_IN_TYPING.sub("", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=2**16)
def _readings(name: str, *, person: bool = True) -> list[list[str]]:
    """Every reading of each character, the likeliest first."""
    from pypinyin import Style, pinyin  # Only now, as most processes never need its dictionary.

    characters = [character for character in _plain(name) if character.isalnum()]
    readings = [pinyin(character, style=Style.NORMAL, heteronym=True)[0] for character in characters]
    openings = _SURNAMES if person else _OPENING_WORDS
    opening = openings.get("".join(characters[:2])) or openings.get("".join(characters[:1]), "")
    for index, syllable in enumerate(opening.split()):
        readings[index] = [syllable, *readings[index]]
    # The dictionary writes ü as v. People also type u, and passports have yu.
    return [
        [*ways, *(way.replace("v", typed) for way in ways if "v" in way[1:] for typed in ("u", "yu"))]
        for ways in readings
    ]
