"""What a column's heading says, in the words of unions' forms and sign-up services."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from tournament.teams.rosters.cells import UNIT_WORDS, is_unit_label, simplified, unit_on_form
from tournament.teams.rosters.names import Duty, is_likely_name, is_unit
from tournament.teams.rosters.remarks import duty_of
from tournament.teams.rosters.roster import Role

_QUESTION_NUMBER = re.compile(r"^[*\s]*(?:q?\d+\s*[、.．:：)）]|q\d+)\s*")
_ASIDE = re.compile(r"[(（【\[]([^()（）【】\[\]]*)[)）】\]]")
_ORDINALS = ("1一甲a①", "2二乙b②", "3三丙c③", "4四丁d④", "5五戊e⑤", "6六己f⑥")
_SOMEONE_ELSE = re.compile(
    "领队|教练|联系人|联络[人员]|负责人|主席|填[表写报]人|提交[人者]|创建[人者]|修改人|审核|替补|候补|裁判"
    "|昵称|用户|微信(?!.*手机)"
    r"|leader|coach|manager|contact(?! ?(phone|n[ou]|tel))|substitute|reserve|submit|respondent|user|nick"
)
_SERIAL = re.compile(r"序号?|编号|号码|no\.?|#|number|id|index")
_DETAIL = re.compile(
    "性别|年龄|工号|学号|身份|证件|邮箱|职[务称位]|备注|说明|时间|日期|来源|来自|尺码|签[名字到]"
    "|是否|人数|队数|数量|民族|出生|地址"
    r"|水平|等级|积分|费|照片|[报汇][名总]表|gender|sex|\bage\b|mail|note|remark|comment|time|date|rating|count\b"
    r"|(?<!team )\bid\b|\bip\b|qq"
    r"|\b(country|city|rank|seed)\b|level|score|status|状态|成绩|得分|对阵|[桌台][号次]|座位|角色|\brole\b"
)
_FAMILY_NAME = re.compile(r"^姓氏?\d?$|(last|family|sur) ?name")
_GIVEN_NAME = re.compile(r"^名\d?$|(first|given|fore) ?name")
_PLAYS_TOO = re.compile("兼(队员|选手|运动员|队长)|(队员|选手|运动员|队长)[\\d一]?[(（]?兼|[(（/]参赛|playing")
_PLAYER_WORDS = (
    "选手|队员|成员|人员|运动员|参赛[者人]|搭档|队友|对家|同伴|伙伴|牌手|player|member|partner|teammate|participant"
)
_ROLES = tuple(
    (role, re.compile(pattern))
    for role, pattern in (
        (Role.PHONE, r"手机|电话|联系方式|联系号码|phone|mobile|\btel\b|\bcell\b|contact ?n[ou]"),
        (
            Role.TEAM_NUMBER,
            r"[队组对]号|参赛(编?号|号码)|^选手编?号$"
            r"|(队伍?|组合?)[编序]号|队次|^第?[a-z\d一二三四五六]队$|(team|pair|player|start) ?(no\b|number|id|#)",
        ),
        (Role.GROUP, r"组别|分组$|^小?组$|赛区|\b(group|division|pool|section)\b"),
        (
            Role.UNIT,
            rf"{UNIT_WORDS}"
            r"|\b(unit|department|dept|organi[sz]ation|company|club|school|college|faculty|affiliation)\b",
        ),
        (
            Role.TEAM_NAME,
            r"队名(?!单)|(队伍?|组合)名称|^(参赛|所在|所属)?(队伍?|代表队|战队|队别)$|^(team|pair)( ?name)?$",
        ),
        (Role.IGNORE, r"[编序]号|号码|\b(no|number)\b"),
        (Role.PLAYER, rf"{_PLAYER_WORDS}|姓名|名字|^名单$|队长|^(参赛)?组合$|captain|(\b|full)names?(\b|\d)"),
    )
)
_PLAIN_HEADING = re.compile(r"序号|单位|部门|姓名|性别|(联系)?电话|手机(号码?)?\d?|unit|club|phone|names?")


def plain(heading: str) -> str:
    """A heading without its question number, padding, case and decoration."""
    text = _QUESTION_NUMBER.sub("", " ".join(simplified(heading[:200]).lower().replace("_", " ").split()))
    return re.sub(r"(?<![a-z]) | (?![a-z])", "", text).strip("*:：?？。")


def role_of(heading: str) -> Role | None:
    """Return a heading's role: None if it is not known, and `IGNORE` if it is known to be of no use."""
    text = plain(heading)
    core = _ASIDE.sub("", text).strip("*:：") or text
    if re.search(r"[:：].*\d{4}|^(单位|部门|领队|联系人|注)[:：].", core):
        return None  # A filled-in line of the form, not a heading.
    if is_someone_else(heading):
        return Role.IGNORE
    if _SERIAL.fullmatch(text):
        return Role.SERIAL
    if _FAMILY_NAME.search(core) and not is_given_name(heading):
        return Role.FAMILY_NAME
    if re.search("姓名[及和与/、+]", core) or is_given_name(heading) or _PLAYS_TOO.search(text):
        return Role.PLAYER
    if is_unit_label(text) and "代表队" not in text:
        return Role.UNIT
    role = next((role for role, pattern in _ROLES if pattern.search(core)), None)
    if role is not Role.PHONE and _DETAIL.search(core):
        return Role.IGNORE
    asides = _ASIDE.findall(text)
    if role in (Role.PLAYER, Role.TEAM_NUMBER, None) and asides and _PLAIN_HEADING.fullmatch(asides[-1]):
        return role_of(asides[-1])  # 选手1（手机）
    return role


def is_someone_else(heading: str) -> bool:
    """Whether the column is about a person who does not play."""
    text = plain(heading)
    return bool(_SOMEONE_ELSE.search(_ASIDE.sub("", text)) or re.search("[(（]替补", text)) and not _PLAYS_TOO.search(
        text
    )


def is_given_name(heading: str) -> bool:
    return bool(_GIVEN_NAME.search(plain(heading)))


def says_player(heading: str) -> bool:
    """Whether the heading can only mean a player, as 选手 does. 姓名 or 队长 may be whoever filled in the form."""
    return bool(re.search(_PLAYER_WORDS, plain(heading)))


def ordinal(heading: str) -> int | None:
    """Which player the heading is about: 2 for 选手二 or Phone 2."""
    marks = re.findall(r"(?<!\d)[1-6](?!\d)|[一二三四五六甲乙丙丁戊己①-⑥]|(?<![a-z])[a-f](?![a-z])", plain(heading))
    return next((place for place, ways in enumerate(_ORDINALS, 1) if marks and marks[-1] in ways), None)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row of cells names columns, as opposed to being a title, an instruction or a team."""
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) == 1:
        return role_of(filled[0]) is Role.PLAYER and len(plain(filled[0])) <= (12 if filled[0].isascii() else 4)
    if any(re.fullmatch(r"[\d .+-]{7,}", cell) for cell in filled):
        return False
    roles = [role_of(cell) for cell in filled]
    after_players = [after for role, after in zip_longest(roles, filled[1:], fillvalue="") if role is Role.PLAYER]
    if len(after_players) > 1 and all(is_likely_name(cell) and not role_of(cell) for cell in after_players):
        return False  # Labels, each with its name beside it.
    is_form_line = is_unit(unit_on_form(filled)) and roles.count(Role.PLAYER) == sum("队长" in cell for cell in filled)
    if Role.PLAYER in roles and not is_form_line:
        return len(roles) - roles.count(None) > 1 or any(_PLAIN_HEADING.fullmatch(plain(cell)) for cell in filled)
    return False


def has_plain_heading(cells: Sequence[str]) -> bool:
    # Asked of every row, so one look at the whole row comes before the look at each of its 200 cells.
    squeezed = "".join(simplified("".join(cells)).lower().replace("_", " ").split())
    return bool(_PLAIN_HEADING.search(squeezed)) and any(_PLAIN_HEADING.fullmatch(plain(cell)) for cell in cells)


def role_under(heading: str) -> Role | None:
    """The role of a column by its one- or two-row heading."""
    upper, _, lower = heading.rpartition("\n")
    return Role.IGNORE if is_someone_else(upper) else role_of(lower) or role_of(upper)


def duty_under(heading: str) -> Duty | None:
    """Whether a column's one- or two-row heading names a team's leader or its reserves."""
    upper, _, lower = heading.rpartition("\n")
    return duty_of(plain(lower)) or (duty_of(plain(upper)) if role_of(lower) is Role.PLAYER else None)
