"""A QR code in the terminal."""

import io
import sys

import colorama
import segno

BORDER = 2
# Half blocks are drawn in the terminal's own colours, which on a light theme would give a negative.
WHITE_ON_BLACK, RESET = "\033[97;40m", "\033[0m"


def print_qr(address: str) -> None:
    code = segno.make_qr(address)
    print()
    if _has_half_blocks():
        drawing = io.StringIO()
        code.terminal(out=drawing, compact=True, border=BORDER)
        before, after = (WHITE_ON_BLACK, RESET) if sys.stdout.isatty() else ("", "")
        print("\n".join(f"    {before}{line}{after}" for line in drawing.getvalue().splitlines()))
    else:
        # Given no `out`, segno colours a Windows console ahead of the buffered text, which leaves the code blank.
        colorama.just_fix_windows_console()
        code.terminal(out=sys.stdout, border=BORDER)  # coloured spaces: twice as tall, but any console has them


def _has_half_blocks() -> bool:
    # The Chinese fonts of Windows consoles draw them twice as wide as a space.
    return sys.platform != "win32" and "▀▄█".encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == "▀▄█"
