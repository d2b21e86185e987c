"""What one cell holds: names, phone numbers, a unit, a note or nothing."""

import re
from dataclasses import dataclass, replace

LONGEST_CELL = 2000  # Beyond this a cell is not taken apart; as a name it is refused for its length.

_HAN = "\u3400-\u9fff\uf900-\ufaff\ue000-\uf8ff\U00020000-\U000323af"
_HAS_HAN = re.compile(f"[{_HAN}]")
_NOTHING = re.compile(r"[(（]?(空|无|暂无|待定|缺|跳过|未填写?|n/a|none|null|tb[ad]|[-—–－/\\?？.…*]*)[)）]?", re.I)
_MARK = re.compile(r"[(（\[【]\s*(?:男|女|[mf]|male|female|队长|兼?领队|captain)\s*[)）\]】]|[♂♀]\ufe0f?", re.I)
_LABEL = re.compile(r"(?:选手|队员|队长|搭档|姓名|电话|手机号?)[\d一二三四]?[:：]")
_EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]")
_PHONE_AMONG_NAMES = re.compile(r"[(（]?(?:\+?86[ -]?)?(?<!\d)(1\d\d[ -]?\d{4}[ -]?\d{4})(?!\d)[)）]?")
_BETWEEN_NAMES = re.compile(
    rf"(?:[、，,/／;；|｜+＋&＆\n\t]|\s(?:和|与|and|[-—–－]+)\s|(?<=[{_HAN})）])[-—–－~]+(?![-\d])|[-—–－~]+(?=[{_HAN}]))"
    r"(?![^()（）]*[)）])"
)
_JOINED_BY_AND = re.compile(rf"([{_HAN}]{{2,3}})[和与]([{_HAN}]{{2,3}})")
_DOUBLE_SURNAME = re.compile("欧阳|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|司徒|令狐|夏侯|长孙|宇文|端木|南宫|申屠")
_NAME = re.compile(rf"(?:[^\W\d_]|[{_HAN}])[\w{_HAN}\u0300-\u036f\s·•・‧.．'’()（）-]*")
_UNIT = re.compile(
    r".+(学院|大学|中学|小学|学校|公司|集团|中心|工会|分会|协会|银行|支行|分行|车间|支部|社区|街道)|机关|后勤"
    r"|.{2,}[处部系室办馆院局所厂站]|.*[团党纪工]委|.*\b(department|dept|college|school|office|library|faculty|club|ltd|inc)\b.*",
    re.I,
)
_NOTE = re.compile(
    r"[(（*※#\s]*(注|注意|注意事项|备\s*注|附注|(填表|填写)?说明|[合总小共]\s*计|总数|总人数|(填[表报]|制表|审核|联系|负责)(人|日期|时间)?"
    r"|联系电话|领队|日期|单位盖章|(grand |sub)?totals?|sum|notes?|remarks?)([\s:：)）\d]|$)|共\s*\d+\s*[队对人支]",
    re.I,
)


@dataclass(frozen=True)
class Person:
    name: str
    phone: str = ""


def is_nothing(text: str) -> bool:
    """Empty, or one of the ways people and forms write "nobody"."""
    return bool(_NOTHING.fullmatch(text))


def is_note(text: str) -> bool:
    """The start of a footnote, a total or a line for signatures."""
    return bool(
        _NOTE.match(text) or re.search(r"[合总小共]计(\s*\d|[:：]|$)|(签字|签名|盖章)[)）]?([:：]|$)", text[:100])
    )


def is_sentence(text: str) -> bool:
    return bool(re.search(rf"[。！：]|: |[{_HAN}]{{12}}|^\d+[.、]\D{{10}}|\d+\s*年\s*\d+\s*月", _LABEL.sub("", text)))


def looks_like_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text.lower() not in ("男", "女", "是", "否", "m", "f", "male", "female")


def looks_like_unit(text: str) -> bool:
    return len(text) < 60 and bool(_UNIT.fullmatch(text))


def one_line(text: str) -> str:
    """A unit's or team's name, without the padding and line breaks that make it fit its cell."""
    return "" if is_nothing(text) else re.sub(rf"(?<=[{_HAN}]) (?=[{_HAN}])", "", " ".join(text.split()))


def people_in(text: str) -> list[Person]:
    """The people named in a cell, each with the phone number written after their name, if any."""
    if len(text) > LONGEST_CELL:
        return [Person(text)]
    if is_nothing(text):
        return []
    people: list[Person] = []
    pieces = _PHONE_AMONG_NAMES.split(_EMOJI.sub(" ", _MARK.sub("、", _LABEL.sub("、", text))))
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            people += map(Person, _names_in(piece))
        elif people and not people[-1].phone:
            people[-1] = replace(people[-1], phone=re.sub(r"\D", "", piece))
        elif not people:
            return [Person(text)]
    return people


def _names_in(text: str) -> list[str]:
    parts = [part.strip(" -—–－:：") for part in _BETWEEN_NAMES.split(text)]
    if len(parts) == 2 and all(len(part) == 1 and _HAS_HAN.match(part) for part in parts) and "\n" in text:
        parts = ["".join(parts)]
    names = [name for part in parts for name in _split_at_spaces(part) if not is_nothing(name)]
    names = [name for name in names if name not in ("男", "女")]
    if len(names) == 1 and (joined := _JOINED_BY_AND.fullmatch(names[0])):
        return list(joined.groups())
    # Whatever is odd stays whole, so that the organizer sees what was written.
    return names if all(map(looks_like_name, names)) else [" ".join(text.strip("、").split())]


def _split_at_spaces(text: str) -> list[str]:
    """Split names at spaces, except one that pads a short Chinese name (李 四) or is inside a Western one."""
    words = re.sub(r" ?([·•・‧]) ?| (?=[(（])", r"\1", " ".join(text.split())).split()
    names: list[str] = []
    for index, word in enumerate(words):
        last = names[-1] if names else ""
        chinese, after_chinese = _HAS_HAN.search(word), _HAS_HAN.search(last)
        if last and not chinese and not after_chinese:
            names[-1] += " " + word
        elif after_chinese and chinese and (len(last) == 1 or _DOUBLE_SURNAME.fullmatch(last)):
            names[-1] += word
        elif after_chinese and word in ("男", "女"):
            continue
        elif after_chinese and len(word) == 1 and (index == len(words) - 1 or not chinese):
            names[-1] += word
        else:
            names.append(word)
    return names


def phones_in(text: str) -> list[str] | None:
    """The numbers in a phone cell, as digits; None if it holds something else."""
    if is_nothing(text):
        return []
    if len(text) > LONGEST_CELL:
        return None
    if exact := re.fullmatch(r"(\d)\.(\d{10})E\+?10", text, re.I):
        return [exact[1] + exact[2]]
    whole = re.sub(r"[\s\-–—－().,，（）'’]", "", re.sub(r"[.,]0{1,2}$", "", text))
    if re.fullmatch(r"\+?\d{5,16}", whole):
        return [re.sub(r"^(\+|00)?86(?=1\d{10}$)", "", whole)]
    several = [re.sub(r"\D", "", number) for number in _PHONE_AMONG_NAMES.findall(text)]
    return several or None
