"""What the terminal says. It speaks both languages, as it starts before Django and before anyone has chosen one."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tournament.core import disk


class CannotStart(Exception):
    """Something on this computer needs mending first; both sentences say what to do."""

    def __init__(self, chinese: str, english: str, *, restore_helps: bool = False) -> None:
        super().__init__(f"{chinese}\n{english}")
        self.chinese, self.english, self.restore_helps = chinese, english, restore_helps


def advice_on(error: BaseException) -> CannotStart | None:
    if disk.is_full(error):
        return CannotStart(
            "磁盘已满。已保存的数据不受影响。请腾出一些空间，再重新运行。",
            "The disk is full. Everything saved is safe. Free some space and try again.",
        )
    return error if isinstance(error, CannotStart) else None


@contextmanager
def advice_instead_of_tracebacks() -> Iterator[None]:
    """End on advice instead of a traceback, and never on a character that the console cannot show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except Exception as error:
        if advice := advice_on(error):
            sys.exit(f"\n{advice}")
        raise
    except KeyboardInterrupt:
        sys.exit(130)


def tell(chinese: str, english: str, *details: str) -> None:
    print("\n".join(["", chinese, english, *(f"    {line}" for line in details)]), flush=True)
