"""Brings the database up to date, or says why it cannot be opened."""

from django.core.management import call_command
from django.db import DatabaseError, connection

from tournament.startup.console import CannotStart


def migrate() -> None:
    try:
        connection.introspection.table_names()
    except DatabaseError as error:
        raise _advice(str(error).strip().partition("\n")[0]) from error
    call_command("migrate", interactive=False, verbosity=0)


def _advice(cause: str) -> CannotStart:
    if connection.vendor != "sqlite":
        return CannotStart(
            "无法连接数据库。请确认 PostgreSQL 正在运行，并检查 DATABASE_URL。",
            f"Cannot reach the database ({cause}). See that PostgreSQL is running, and check DATABASE_URL.",
        )
    path = connection.settings_dict["NAME"]
    return CannotStart(
        f"无法打开数据库 {path}。请关闭正在使用它的其他程序；如果文件已损坏，请用备份的数据文件夹恢复。",
        f"Cannot open the database {path} ({cause}). Close any program that is using it; "
        "if it is damaged, go back to a copy of the data folder.",
    )
