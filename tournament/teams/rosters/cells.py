"""What a cell holds, other than names: phone numbers, a unit, a note, a remark or nothing."""

import re
from collections.abc import Iterator, Sequence

LONGEST_CELL = 2000  # Beyond this a cell is not taken apart; as a name it is refused for its length.
HAN = "\u3400-\u9fff\uf900-\ufaff\ue000-\uf8ff\U00020000-\U000323af"
PHONE = r"[(（]?(?:\+?86[ -]?)?(?<!\d)(1\d\d[ -]?\d{4}[ -]?\d{4})(?!\d)[)）]?"
UNIT_WORDS = (
    "单位|部门|工会|分会|学院|院系|院[(（/、]系|系部|系别"
    "|处室|科室|学校|公司|班级|支部|俱乐部|社团|协会|机构|车间|社区|街道|乡镇"
)
UNIT_ENDINGS = (
    "学院|书院|医院|研究[院所]|大学|中学|小学|学校|幼儿园|公司|集团|中心|工会|分会|协会|银行|支行|分行|车间|支部|社区|街道"
    r"|俱乐部|社团|图书馆|办公室|委员会|[一二三四五六七八九十\d附职实]中|[附实]小|\d班"
)

# The traditional characters of the words that are looked for. What is stored stays as it was written.
_SIMPLIFIED = str.maketrans(
    "單門會學處級樂團協構車間區鄉鎮書醫兒園銀圖館辦員職實選隊領練聯絡係繫負責報寫創審補稱戶號編別齡證郵務備註說時來碼簽數費總參賽運動檔對夥機電話組長蓋計範舉棄權請廢龍謝衛廠後黨紀屬無暫與屆場",
    "单门会学处级乐团协构车间区乡镇书医儿园银图馆办员职实选队领练联络系系负责报写创审补称户号编别龄证邮务备注说时来码签数费总参赛运动档对伙机电话组长盖计范举弃权请废龙谢卫厂后党纪属无暂与届场",
)
_NOTHING = re.compile(
    r"[(（]?(空|无|無|暂无|待[定补报]|未定|[空暂]?缺|轮空|bye|跳过|未填写?|n/a|none|null|tb[ad]|[-—–－_/\\?？.…*]*)[)）]?",
    re.I,
)
_PLAINLY_A_UNIT = re.compile(
    rf".*({UNIT_ENDINGS}|机关|后勤|离退休|[团党纪工]委)([(（].*[)）])?"
    r"|.*\b(department|dept|college|school|university|office|library|faculty|club|ltd|inc)\b.*",
    re.I,
)
_UNIT_BY_ITS_END = re.compile(r".{2,}[处部系室办馆院局所厂站科社镇村校]|[党校院]办")
_GROUP = re.compile(r"\w{1,8}(组|赛区)|(group|division|pool) \w{1,8}", re.I)
_NOTE = re.compile(
    r"[(（*※#\s]*(注|注意|注意事项|备\s*注|附注|(填表|填写)?说明|[合总小共]\s*计|总数|总人数|(填[表报]|制表|审核|联系|负责)(人|日期|时间)?"
    r"|联系电话|日期|单位盖章|(grand |sub)?totals?|sum|notes?|remarks?)([\s:：)）\d]|$)|共\s*\d+\s*[队对人支]",
    re.I,
)
_UNIT_LABEL = re.compile(
    rf"(?!.*[主承协]办)(报送|报名|参赛|所在|所属|填报|填表|选送|申报|推荐|基层|二级)?[分党团]?"
    rf"(({UNIT_WORDS}|代表队|参赛队)[)）/、]?){{1,2}}"
    r"(名称|全称)?([(（][^)）]*[)）]|[盖公]章)?|(unit|department|club|school|college|organi[sz]ation|company)( name)?",
    re.I,
)
_OTHER_LABEL = r"领队|教练|联系人|负责人|填[表报]人|联系电话|(?<!联系)电话|(?:填[表报])?日期"
_LABELLED = re.compile(r"((?:[A-Za-z]+ [Nn]ame)|[^\s:：]+)\s*[:：]")
_PADDED = re.compile(rf"(?<!\S)[{HAN}](?:\s+[{HAN}](?![{HAN}]))+")


def simplified(text: str) -> str:
    return text.translate(_SIMPLIFIED)


def is_nothing(text: str) -> bool:
    """Empty, or one of the ways people and forms write "nobody"."""
    return bool(_NOTHING.fullmatch(text))


def is_note(text: str) -> bool:
    """The start of a footnote, a total or a line for signatures."""
    text = simplified(text[:100])
    return bool(_NOTE.match(text) or re.search(r"[合总小共]计(\s*\d|[:：]|$)|(签字|签名|盖章)[)）]?([:：]|$)", text))


def is_title(text: str) -> bool:
    pattern = r"^#|表$|名单|报名|比赛|大赛|接龙|附件|(?<!\d)20\d\d(?!\d)|(?i:\b(list|roster|entries|report|export))"
    return bool(re.search(pattern, simplified(text[:200])))


def is_plainly_a_unit(text: str) -> bool:
    return len(text) < 60 and bool(_PLAINLY_A_UNIT.fullmatch(simplified(text)))


def ends_like_a_unit(text: str) -> bool:
    """True of 财务处, but also of some people's names."""
    return len(text) < 30 and bool(_UNIT_BY_ITS_END.fullmatch(simplified(text)))


def is_host(text: str) -> bool:
    """Whether a unit is of the kind that holds a contest, and so heads every unit's form."""
    return bool(re.search("(大学|[学校总]工会|^工会)$", simplified(text)))


def is_group(text: str) -> bool:
    return bool(_GROUP.fullmatch(simplified(text)))


def is_unit_label(text: str) -> bool:
    return len(text) < 40 and bool(_UNIT_LABEL.fullmatch(simplified(one_line(text))))


def one_line(text: str) -> str:
    """A unit's or team's name, without the padding and line breaks that make it fit its cell."""
    return "" if is_nothing(text) else re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "", " ".join(text.split()))


def unit_on_form(cells: Sequence[str]) -> str:
    """Return the unit that a line of a form names after a label, in the label's cell or the next one."""
    filled = [cell for cell in cells if cell][:12]
    for cell, following in zip(filled, [*filled[1:], ""], strict=False):
        for label, value in _labelled(cell[:200]):
            if is_unit_label(label):
                value = re.sub(r"[(（][盖蓋公]?章[)）]|_", "", value or following).strip(" ,，;；")
                is_label = is_unit_label(value) or re.search(f"[:：]|^({_OTHER_LABEL})", simplified(one_line(value)))
                if len(value) > 1 and not is_label:
                    return one_line(value)
    return ""


def _labelled(cell: str) -> Iterator[tuple[str, str]]:
    cell = re.sub(r"(?<=[盖蓋公]章[)）])\s*(?=\w[^:：]*$)", "：", cell)
    if ":" not in cell and "：" not in cell:
        label, *rest = cell.split(maxsplit=1) or [""]
        yield from [(cell, ""), *((label, text) for text in rest if is_plainly_a_unit(text))]
        return
    text = re.sub(f"(?=(?:{_OTHER_LABEL})[:：])", " ", _PADDED.sub(lambda found: "".join(found[0].split()), cell))
    pieces = _LABELLED.split(re.sub(r"\s+(?=[(（])", "", text))
    for label, value in zip(pieces[1::2], pieces[2::2], strict=True):
        yield label, re.split(r"\s{2}|\n", value.strip())[0]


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
    several = [re.sub(r"\D", "", number) for number in re.findall(PHONE, text)]
    return several or None


def number_in(label: str) -> int | None:
    """Return the number that a label such as 007, 7号 or 第7队 stands for."""
    if re.fullmatch(r"\d([.,]\d{1,20})?E\+?0?[0-4]", label, re.I):
        label = f"{float(label.replace(',', '.')):g}"
    found = re.fullmatch(r"(?:第|#|no\.? ?)?0*([1-9][0-9]{0,4})(?:[.,]0+|\.)?号?[队对]?", simplified(label), re.I)
    return int(found[1]) if found else None
