import io
import re

import pytest
import segno

from tournament.startup.qr import BORDER, print_qr

ADDRESS = "http://192.168.1.20:8000/"
DARK = [[bool(module) for module in row] for row in segno.make_qr(ADDRESS).matrix_iter(border=BORDER)]


def printed_in(encoding, monkeypatch, platform="linux"):
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr("sys.stdout", console)
    monkeypatch.setattr("sys.platform", platform)
    print_qr(ADDRESS)
    console.seek(0)
    return [line for line in console.read().splitlines() if line]


def test_a_utf8_console_gets_two_rows_of_the_code_on_each_line(monkeypatch):
    lines = [line[4:] for line in printed_in("utf-8", monkeypatch)]
    rows = [[block not in light for block in line] for line in lines for light in ("█▀", "█▄")]
    assert rows[: len(DARK)] == DARK


@pytest.mark.parametrize(
    ("encoding", "platform"), [("ascii", "linux"), ("gbk", "linux"), ("cp1252", "linux"), ("utf-8", "win32")]
)
def test_any_other_console_gets_the_same_code_in_coloured_spaces(encoding, platform, monkeypatch):
    prepared = []
    monkeypatch.setattr("colorama.just_fix_windows_console", lambda: prepared.append(True))
    rows = [
        [colour != "7" for colour, spaces in re.findall(r"\033\[(\d+)m( +)", line) for _ in spaces[::2]]
        for line in printed_in(encoding, monkeypatch, platform)
    ]
    assert rows == DARK
    assert prepared
