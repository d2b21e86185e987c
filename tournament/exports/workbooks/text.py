"""Making any text safe for a spreadsheet, and guessing how much room it takes there."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from unicodedata import east_asian_width

# XML cannot hold most of these, and the rest print as boxes.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
# Excel reads _x0041_ as an escaped "A" unless its first underscore is escaped in turn.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\s]+')
# Two parts this long leave room for a suffix within the 255 bytes that file systems allow.
_LONGEST_PART = 120
# Excel allows an apostrophe inside a worksheet's name, but print titles quote the name and readers trip over it.
_NOT_IN_TABS = re.compile(r"[\\/:*?\[\]'\s]+")
_LONGEST_TAB = 31
# A line may break after any Chinese character, and otherwise only at a space.
_WORD = re.compile(r"[^\s\u2e80-\U0003ffff]+ *|.")

BETWEEN_NAMES = " / "
_AFTER_A_NAME = re.compile(f"(?<={BETWEEN_NAMES})")
# A large event's names come round again in every worksheet.
_REMEMBERED = 2**15
_BOLD = 1.18
"""How much wider bold letters are. Chinese characters keep their width."""


def cell_text(text: str) -> str:
    return _LOOKS_ESCAPED.sub("_x005F_", _UNPRINTABLE.sub(" ", text))


def file_name_part(text: str) -> str:
    plain = _NOT_IN_FILE_NAMES.sub(" ", _UNPRINTABLE.sub(" ", text))
    return plain.encode()[:_LONGEST_PART].decode(errors="ignore").strip(" .")


def tab_names(wanted: Iterable[str]) -> list[str]:
    """Names that Excel accepts: short, without its forbidden characters, and different even ignoring case."""
    names: dict[str, str] = {}
    for text in wanted:
        plain = _NOT_IN_TABS.sub(" ", _LOOKS_ESCAPED.sub(" ", _UNPRINTABLE.sub(" ", text))).strip() or "-"
        name, copies = _cut(plain, _LONGEST_TAB), 1
        while name.casefold() in names or name.casefold() == "history":  # Excel keeps that one for itself.
            copies += 1
            name = f"{_cut(plain, _LONGEST_TAB - len(f' ({copies})'))} ({copies})"
        names[name.casefold()] = name
    return list(names.values())


def _cut(text: str, length: int) -> str:
    """Cut text to a length as Excel counts it: in UTF-16, where a rare character takes two places."""
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", errors="ignore").rstrip()


@lru_cache(maxsize=_REMEMBERED)
def width_of(text: str, bold: bool = False) -> float:
    """Estimate the text's width in Excel's unit, the width of a digit."""
    return sum(2.1 if east_asian_width(letter) in "WFA" else _letter_width(letter, bold) for letter in text)


def _letter_width(letter: str, bold: bool) -> float:
    return (1.8 if letter in "MWmw" else 1.3 if letter.isupper() else 1.1) * (_BOLD if bold else 1)


def words_in(text: str) -> list[str]:
    """Cut text where a line may break."""
    return _WORD.findall(text)


def names_in(text: str) -> list[str]:
    """Cut a list of names after each separator. Other text gives none."""
    return _AFTER_A_NAME.split(text) if BETWEEN_NAMES in text else []


def with_names_whole(text: str, width: float, bold: bool = False) -> str:
    """Break a list of names that is too wide between the names, as Excel would break a Chinese one anywhere."""
    if BETWEEN_NAMES not in text or width_of(text, bold) <= width:
        return text
    return "\n".join(line.rstrip() for line in _lines(names_in(text), width, bold))


@lru_cache(maxsize=_REMEMBERED)
def lines_needed(text: str, width: float, bold: bool = False) -> int:
    """Estimate how many lines the text wraps to."""
    if "\n" not in text and width_of(text, bold) <= width:
        return 1
    lines = (line for paragraph in text.split("\n") for line in _lines(words_in(paragraph), width, bold))
    return sum(max(1, ceil(width_of(line.rstrip(), bold) / width)) for line in lines)


def _lines(pieces: Iterable[str], width: float, bold: bool) -> list[str]:
    """Fill each line with as many of the pieces as fit."""
    lines, used = [""], 0.0
    for piece in pieces:
        if used and used + width_of(piece.rstrip(), bold) > width:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += width_of(piece, bold)
    return lines
