"""Making any text safe for a spreadsheet, and guessing how much room it takes there."""

import re
from functools import lru_cache
from math import ceil
from unicodedata import east_asian_width

# XML cannot hold most of these, and the rest print as boxes.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
# Excel reads _x0041_ as an escaped "A" unless its first underscore is escaped in turn.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\s]+')
# At up to four bytes each, this leaves room for a suffix within the 255 bytes that file systems allow.
_LONGEST_NAME = 50


def cell_text(text: str) -> str:
    return _LOOKS_ESCAPED.sub("_x005F_", _UNPRINTABLE.sub(" ", text))


def file_name_part(text: str) -> str:
    return _NOT_IN_FILE_NAMES.sub(" ", _UNPRINTABLE.sub(" ", text))[:_LONGEST_NAME].strip(" .")


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    """In Excel's unit, the width of a digit."""
    return sum(2.1 if east_asian_width(letter) in "WFA" else 1.3 if letter.isupper() else 1 for letter in text)


def lines_needed(text: str, width: float) -> int:
    """Excel does not size merged or generated rows to their text, so their heights are worked out here."""
    # Wrapping at a space or before punctuation leaves part of each line empty.
    return sum(1 if needed <= width else ceil(needed / (width * 0.9)) for needed in map(width_of, text.split("\n")))
