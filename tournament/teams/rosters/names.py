"""The people that a cell names, and how much a word looks like a person's name."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from tournament.teams.rosters.cells import HAN, LONGEST_CELL, PHONE, ends_like_a_unit, is_nothing, is_plainly_a_unit

# Only ever a reason to be sure: a name with any other surname is read as well, at worst after a question.
_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金"
    "韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温牛樊葛邢安齐伍庞颜倪聂章"
    "鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆农司"
    "卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑"
    "迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝区郜阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿狄计索宣晋相"
    "初容敬扈晁芮浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况宿鲜印逯隆茹诸战慕危银亢嵇哈湛宾戎勾茅利於居揭干尉冶斯元束檀衣展阴昝智幸奉植"
    "衡富尧闭由傅萧阎欧贝糜濮郗荀钮酆祈水云昌凤平和明贲宦邴琚郇郦璩蒯湯鄒"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蔣葉蘇呂盧鍾鐘譚陸韋賈閻龍賀顧龔萬錢嚴喬賴莊溫齊龐顏聶魯關蘭紀畢駱藍鮑華饒簡車項連麥衛費蕭歐"
)
# What people write where a partner's name would stand. Most of these begin with a surname.
_EVERYDAY_WORD = re.compile(
    r"(方便|马上|明白|明[天早晚]|高手|安排|应该|全[部都]|都[行可]|时间|任[意何]|谢[谢啦了]|辛苦|来[了啦]"
    r"|常来|单[人独身]|[和跟与][我你他她]|随[机便意]|同[左右前事学]|家属|夫[妻妇人]|爱人|老[公婆伴]|朋友|外援|另一).{0,2}"
)
_DOUBLE_SURNAME = re.compile(
    "欧阳|歐陽|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|司徒|令狐|夏侯|长孙|宇文|端木|南宫|申屠"
)
_HAS_HAN = re.compile(f"[{HAN}]")
_ALL_HAN = re.compile(f"[{HAN}]+")
_NAME = re.compile(rf"(?:[^\W\d_]|[{HAN}])[\w{HAN}\u0300-\u036f\s·•・‧.．,'’()（）-]*")
_MARK = re.compile(
    r"[(（\[【]\s*(?:男|女|[mf]|male|female|队长|兼领队|领队兼\w*|captain|\d+)\s*[)）\]】]|[♂♀]\ufe0f?", re.IGNORECASE
)
_LABEL = re.compile(
    r"(?:选手|队员|队长|姓名|电话|手机号?|[工学]号)[\d一二三四五六]?[:：]|(?<![求找缺无等])(?:搭档|队友)[:：是]?"
)
_EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]")
_NUMBER_BY_A_NAME = re.compile(
    rf"[①-⑳]|(?<![^\s、，,/;；])[A-Z]?\d{{1,10}}[A-Z号]?(?:[.．、)）:：-]\s*|\s+|(?=[{HAN}]{{2}}))(?=[^\W\d])"
    rf"|(?<=[{HAN}])(?<!选手)[A-Za-z]{{0,2}}\d{{4,}}[xX]?(?![\d号])|(?<=[\s/+-])[A-Za-z]{{0,2}}\d{{5,}}[xX]?\b"
)
_AFTER_A_NAME = re.compile(rf"{PHONE}|[(（【\[]([^()（）【】\[\]]{{2,40}})[)）】\]]")
_BETWEEN_NAMES = re.compile(
    rf"[、，/／;；|｜+＋&＆\n\t]|\s(?:和|与|and|[-—–－]+)\s|(?<=[{HAN})）])[-—–－~～_*＊\\。×=]+(?![-\d])|[-—–－~～]+(?=[{HAN}])"
    rf"|(?<=[{HAN}]{{2}})(?:[^\w\s·•・‧.．,:：?？()（）{HAN}]+| ?(?i:vs) ?)(?=[{HAN}]{{2}})"
)
_JOINED = re.compile(rf"([{HAN}]{{2,4}})(?:[和与與跟及搭配]| ?[.．:：] ?)([{HAN}]{{2,4}})")
_SURNAME_FIRST = re.compile(r"[^\s,]+, ?[^,]+|[^,]+, ?[^\s,]+")


class Duty(Enum):
    PLAYER = auto()
    RESERVE = auto()
    LEADER = auto()


@dataclass(frozen=True)
class Person:
    name: str
    phone: str = ""
    aside: str = ""
    """What stood in brackets after the name, or a unit in the same cell."""
    duty: Duty = Duty.PLAYER


def could_be_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text.lower() not in (
        "同上",
        "男",
        "女",
        "是",
        "否",
        "m",
        "f",
        "male",
        "female",
    )


def is_everyday_word(text: str) -> bool:
    """Whether the text is more often said than borne as a name. It is then asked about, never dropped."""
    return bool(_EVERYDAY_WORD.fullmatch(text))


def is_chinese_name(text: str) -> bool:
    if not 2 <= len(text) <= 4 or not _ALL_HAN.fullmatch(text) or is_everyday_word(text):
        return False
    return (text[0] in _SURNAMES and len(text) < 4) or (len(text) > 2 and bool(_DOUBLE_SURNAME.match(text)))


def is_likely_name(text: str) -> bool:
    """Whether the text is a name by its own look: a usual surname, parts joined by a dot, or a Western full name."""
    if len(text) > 60 or not could_be_name(text) or is_plainly_a_unit(text):
        return False
    if _HAS_HAN.search(text):
        return is_chinese_name(re.sub(r"[(（].[)）]$", "", text)) or bool(re.search("[·•・‧]", text))
    words = text.split()
    return 1 < len(words) < 5 and words[0][0].isupper() and words[-1][0].isupper() and not re.search(r"\d", text)


def is_unit(text: str) -> bool:
    return is_plainly_a_unit(text) or (ends_like_a_unit(text) and not is_chinese_name(text))


def is_western(text: str) -> bool:
    return not _HAS_HAN.search(text)


def is_sentence(text: str) -> bool:
    if len(text) > 100 and text.isalpha():
        return False  # It is refused as a name, for its length.
    text = _LABEL.sub("", text[:LONGEST_CELL])
    return bool(
        re.search(
            rf"[！：]|。$|: |[{HAN}]{{12}}|^\d+[.、][{HAN}]{{10}}|\d+\s*年\s*\d+\s*月|( [a-z]+){{3}}( [a-z]|\W*$)", text
        )
    )


def people_in(text: str) -> list[Person]:
    """The people named in a cell, each with the phone number and the brackets written after their name."""
    if len(text) > LONGEST_CELL or not any(map(str.isalpha, text)):
        return [] if is_nothing(text) else [Person(text)]
    if is_nothing(text):
        return []
    people: list[Person] = []
    pieces = _AFTER_A_NAME.split(_EMOJI.sub(" ", _MARK.sub("、", _LABEL.sub("、", text))))
    before = ""
    for names, phone, aside in zip(pieces[::3], [*pieces[1::3], None], [*pieces[2::3], None], strict=True):
        people += map(Person, _names_in(_NUMBER_BY_A_NAME.sub("、", names)))
        if not people:
            before = aside or before
        elif phone and not people[-1].phone:
            people[-1] = replace(people[-1], phone=re.sub(r"\D", "", phone))
        elif aside and not re.fullmatch(r"[A-Za-z]{0,2}[\d -]+[xX]?", aside):
            people[-1] = replace(people[-1], aside=aside.strip())
    if not all(could_be_name(person.name) for person in people) or (before and not people):
        return [Person(" ".join(text.split()))]  # Whatever is odd stays whole, so that the organizer sees it.
    others = [person for person in people if not is_plainly_a_unit(person.name)] or people
    before = next((person.name for person in people if person not in others), before)
    return [replace(person, aside=person.aside or before) for person in others] if before else others


def _names_in(text: str) -> list[str]:
    parts = [part.strip(" -—–－:：,") for part in _BETWEEN_NAMES.split(text)]
    if len(parts) == 2 and all(len(part) == 1 and _HAS_HAN.match(part) for part in parts) and "\n" in text:
        parts = ["".join(parts)]
    # A comma parts two people, except in "Reed, Ana".
    parts = [
        piece
        for part in parts
        for piece in ([part] if is_western(part) and _SURNAME_FIRST.fullmatch(part) else part.split(","))
    ]
    names = [name for part in parts for name in _split_at_spaces(part) if not is_nothing(name)]
    return [each for name in names if name not in ("男", "女") for each in _split_at_joiner(name)]


def _split_at_joiner(text: str) -> list[str]:
    joined = _JOINED.fullmatch(text)
    if joined and (all(map(is_chinese_name, joined.groups())) or (len(text) < 8 and re.search("[和与]", text))):
        return list(joined.groups())
    return [text]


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


def split_name(text: str, most: int) -> list[str]:
    """Return the two or more names that one apparent name may really be, or nothing."""
    if is_western(text):
        return [part.strip() for part in text.split(",")] if "," in text else []
    if len(text) > 4 * most or is_chinese_name(text):
        return []
    dotted = re.split("[·•・‧]", text)
    if len(dotted) > 1:
        return dotted if all(map(is_chinese_name, dotted)) else []
    return _at_surnames(text, most)


def _at_surnames(text: str, most: int) -> list[str]:
    if is_chinese_name(text):
        return [text]
    for length in (2, 3, 4) if most > 1 else ():
        if is_chinese_name(text[:length]) and (rest := _at_surnames(text[length:], most - 1)):
            return [text[:length], *rest]
    return []


def full_name(given: str, family: str) -> str:
    return f"{given} {family}".strip() if is_western(given + family) else family + given
