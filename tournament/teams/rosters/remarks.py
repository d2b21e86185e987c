"""The words by which a list says that somebody is no entrant. They are looked for in simplified characters."""

import re

from tournament.teams.rosters.cells import simplified
from tournament.teams.rosters.names import Duty
from tournament.teams.rosters.roster import Kind

_LEADER = r"(总|副)?(领队|教练员?|带队\w{0,2}|联系人|联络员)|(team )?(leader|manager)|coach"
_STAFF = (
    r"(副|总)?裁判[员长组]?|仲裁\w{0,3}|工作(人员|组)|志愿者|记[分录]员|啦啦队|观众"
    r"|referees?|officials?|staff|arbiters?"
)
_RESERVE = r"(替补|候补|递补|后备|备选|等候)\w{0,4}|substitutes?|reserves?|wait(ing)?[ -]?list(ed)?"
_GONE = (
    r"退赛|退出|弃权|弃赛|取消|作废|撤回|撤销|删除|请假|不参[加赛]|不能参[加赛]|无法参[加赛]|不来|来不了|不去"
    r"|缺席|no[ -]show|\bwd\b|withdr[ae]wn?|cancell?ed"
)
_SAMPLE = r"(填[写表]|格式)?(示例|样例|范例|示范|举例|例如|例子|样表)"
_DOUBTFUL = (
    r"重复|无效|受伤|有事|未通过|改为|(?<![交转])换(?![热电])|[代顶]替|拒绝|驳回|待确认|不[确一]定|退[费款]"
    r"|rejected|declined|duplicate|refunded|replace"
)

_REMARKS = tuple(
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (
            Kind.SAMPLE,
            rf"(^|.*[(（【\s，,])([此本]行[为是])?({_SAMPLE}|例|格式)[\d一二]?([:：)）】\s,，行].*)?"
            r"|(.*[(（])?(比?如|example|sample|e\.g\.?) ?\d?([:：)）].*)?",
        ),
        (Kind.WITHDRAWN, rf"(因\w{{1,3}})?(已经?)?({_GONE})(报名|参赛|比赛)?了?"),
        (Kind.RESERVE, rf"({_RESERVE}) ?\d?"),
        (Kind.OFFICIAL, rf"({_LEADER}|{_STAFF}) ?\d?(姓名)?([(（]不参赛[)）])?"),
        (
            Kind.UNPARTNERED,
            r"(单人)?[求找缺无等征寻]一?[个名位]?(搭档|队友|对家|搭子|组队)|求带|待配对|搭档待定|单人|缺一人?",
        ),
    )
)
_SECTIONS = tuple(
    (
        kind,
        re.compile(
            rf"(以下[为是]?|附[:：]?|[一二三四五]、|\w*赛)?({pattern})(名单|人员|队伍|选手|安排)*", re.IGNORECASE
        ),
    )
    for kind, pattern in (
        (Kind.OFFICIAL, f"({_STAFF})([及和与、]({_STAFF}))?|(领队|教练员?)名单"),
        (Kind.RESERVE, _RESERVE),
        (Kind.WITHDRAWN, f"已?({_GONE})"),
    )
)
_ANY = re.compile(
    f"{_LEADER}|{_STAFF}|{_RESERVE}|{_GONE}|{_SAMPLE}|{_DOUBTFUL}"
    r"|[例如]|格式|ample|e\.g|搭|队友|对家|组队|求带|配对|单人|缺一",
    re.IGNORECASE,
)
_MAY_BE_GONE = re.compile(f"{_GONE}|{_DOUBTFUL}|候补|{_SAMPLE}", re.IGNORECASE)
_CHATTER = re.compile(
    r"(收到|谢谢|多谢|感谢|好的?|辛苦|大家|各位|老师|支持|加油|我们?|也|要|已|报名|参加|接龙|一队|一组|[了啦呀哈啊]"
    r"|(周.|明天|到时)见|ok|thanks?|\+1)+",
    re.IGNORECASE,
)


def has_remark(text: str) -> bool:
    """A quick look at a whole row, before the look at each of its cells."""
    return bool(_ANY.search(simplified(text)))


def remark_in(text: str) -> Kind | None:
    """Return what a cell plainly says of its row, such as 已退赛, 替补 or 例1."""
    text = _bare(text)
    return next((kind for kind, pattern in _REMARKS if pattern.fullmatch(text)), None)


def section_of(text: str) -> Kind | None:
    """Return what a subheading such as 裁判组 or 候补名单 makes of the rows below it."""
    text = _bare(text)
    return next((kind for kind, pattern in _SECTIONS if pattern.fullmatch(text)), None)


def is_leader(text: str) -> bool:
    return bool(re.fullmatch(rf"({_LEADER})(姓名)?", _bare(text), re.IGNORECASE))


def duty_of(text: str) -> Duty | None:
    """Return whether a heading or a remark means a team's own leader, or its reserves."""
    text = _bare(text)
    if re.fullmatch(r"(总?领队|带队\w{0,2}|(team )?leader)(姓名|[(（]?兼\w+[)）]?)?", text, re.IGNORECASE):
        return Duty.LEADER
    is_reserve = re.fullmatch(rf"({_RESERVE}) ?\d?( ?(姓名|name))?|\w+[(（]替补[)）]", text, re.IGNORECASE)
    return Duty.RESERVE if is_reserve and not re.search("电话|手机|性别|[工学]号", text) else None


def may_be_gone(text: str) -> bool:
    """Whether a remark speaks of leaving, without plainly saying that this entry has left."""
    return bool(_MAY_BE_GONE.search(simplified(text)))


def denies_entry(heading: str, cell: str) -> bool:
    """Whether a yes or no under this heading says that the entry does not take part."""
    heading = simplified(heading).lower()
    if re.search(_GONE, heading):
        return cell.lower() in ("是", "√", "✓", "y", "yes")
    return cell.lower() in ("否", "×", "n", "no") and bool(
        re.search("(是否|确认)(参[加赛]|报名)(本次)?(比赛)?\\W*$|attending", heading)
    )


def is_chatter(word: str) -> bool:
    return len(word) < 30 and bool(_CHATTER.fullmatch(simplified(word).strip("。.！!~～")))


def _bare(text: str) -> str:
    text = simplified(text[:60]).strip(" :：。.!！*-—=【】[]")
    text = text[1:-1] if re.fullmatch(r"[(（].*[)）]", text) else text
    return "".join(text.split()) if re.fullmatch(r"\w(\s+\w)+", text) else " ".join(text.split())
