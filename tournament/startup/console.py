"""What the terminal says. It speaks both languages, as it starts before Django and before anyone has chosen one."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tournament.core import disk

_DISK_FULL = (
    "磁盘已满。已保存的数据不受影响。请腾出一些空间，再重新运行。\n"
    "The disk is full. Everything saved is safe. Free some space and try again."
)


class CannotStart(Exception):
    """Something on this computer needs mending first; both sentences say what to do."""

    def __init__(self, chinese: str, english: str) -> None:
        super().__init__(f"{chinese}\n{english}")


@contextmanager
def advice_instead_of_tracebacks() -> Iterator[None]:
    """End on advice instead of a traceback, and never on a character that the console cannot show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except CannotStart as advice:
        sys.exit(f"\n{_DISK_FULL if disk.is_full(advice) else advice}")
    except Exception as error:
        if not disk.is_full(error):
            raise
        sys.exit(f"\n{_DISK_FULL}")
    except KeyboardInterrupt:
        sys.exit(130)


def tell(chinese: str, english: str, *details: str) -> None:
    print("\n".join(["", chinese, english, *(f"    {line}" for line in details)]), flush=True)
