"""Opens the window. The installer also runs this with `close` or `back-up`, and reads the exit status."""

import argparse
import logging
import os
import sys

from tournament.desktop.instance import Instance
from tournament.startup.console import CannotStart, advice_on
from tournament.startup.data import open_data_folder


def _load_django() -> None:
    """Load it only when it is needed, so that a second start brings up the first at once."""
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    django.setup()


def _open_window() -> None:
    try:
        instance = Instance(open_data_folder())
        if instance.claim_or_show_first():
            _load_django()
            from tournament.desktop.window import Window

            Window(instance).run()
    except Exception as error:
        logging.getLogger(__name__).exception("The window could not be opened.")
        _alert(
            advice_on(error)
            or CannotStart(
                "头游无法启动。请重新安装或重新复制头游，比赛数据不受影响。",
                f"Touyou cannot start. Install or copy it again; your data is not affected.\n\n{error!r}",
            )
        )
        sys.exit(1)


def _alert(advice: CannotStart) -> None:
    from tkinter import Tk, messagebox

    Tk().withdraw()
    messagebox.showerror("头游 Touyou", f"{advice.chinese}\n\n{advice.english}")


def _close() -> None:
    Instance(open_data_folder()).close_first()


def _back_up() -> None:
    _load_django()
    from tournament.desktop.chores import back_up_for_upgrade

    back_up_for_upgrade()


if __name__ == "__main__":
    commands = {"open": _open_window, "close": _close, "back-up": _back_up}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", choices=commands, default="open")
    commands[parser.parse_args().command]()
