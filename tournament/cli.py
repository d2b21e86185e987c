"""The `touyou` command, which `manage.py` also ends in. The Windows program runs it with `-m tournament.cli`."""

import os
import sys

from tournament.startup.console import CannotStart, advice_instead_of_tracebacks


def main() -> None:
    from django.core.management import execute_from_command_line  # the installer imports us before Django is there

    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    with advice_instead_of_tracebacks():
        if sys.argv[1:2] == ["test"]:
            raise CannotStart(
                "测试随源代码提供：请在源代码文件夹中运行 python manage.py test。",
                "The tests come with the source: run python manage.py test there.",
            )
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
