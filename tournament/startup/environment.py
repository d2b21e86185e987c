"""The environment variables behind the settings, each checked so that a slip in one is named at the start."""

import os
import zoneinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from tournament.startup.console import CannotStart

_SQLITE_OPTIONS = {
    # A deferred transaction fails at once, whatever the timeout, when it meets another writer.
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
# A database machine that has vanished must be noticed in seconds, and not in the system's quarter of an hour.
_POSTGRESQL_OPTIONS = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 15_000}
_DATABASE_EXAMPLE = "postgresql://user:password@localhost/touyou"
SHORTEST_KEY = 50


def database(data_folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        path = data_folder / "touyou.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": _SQLITE_OPTIONS, "CONN_MAX_AGE": None}
    if not url.startswith(("postgres://", "postgresql://")):
        raise _misspelt("DATABASE_URL", example=_DATABASE_EXAMPLE)
    try:
        named = environ.Env.db_url_config(url)
    except ValueError:
        raise _misspelt("DATABASE_URL", example=_DATABASE_EXAMPLE) from None
    options = {**_POSTGRESQL_OPTIONS, **named.get("OPTIONS", {})}
    return {**named, "OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and not _is_redis(url):
        raise _misspelt("REDIS_URL", example="redis://localhost:6379/0")
    return url


def shared_secret_key() -> str:
    """The key for machines that serve one database, each from a data folder of its own; or nothing."""
    key = os.environ.get("TOUYOU_SECRET_KEY", "").strip()
    if 0 < len(key) < SHORTEST_KEY:
        raise CannotStart(
            f"环境变量 TOUYOU_SECRET_KEY 至少需要 {SHORTEST_KEY} 个字符。可以使用数据文件夹中 secret-key 文件的内容。",
            f"TOUYOU_SECRET_KEY needs {SHORTEST_KEY} characters or more. The secret-key file of a data folder will do.",
        )
    return key


def public_url() -> str:
    """The public address with no final slash, or nothing."""
    url = os.environ.get("TOUYOU_URL", "").strip().rstrip("/").lower()
    if url and not _is_origin(url):
        raise _misspelt("TOUYOU_URL", example="https://touyou.example.org")
    return url


def time_zone() -> str:
    name = os.environ.get("TOUYOU_TIME_ZONE") or "Asia/Shanghai"
    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise _misspelt("TOUYOU_TIME_ZONE", example="Asia/Shanghai") from None
    return name


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return bool(parts.hostname) and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")


def _is_redis(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("redis", "rediss") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _misspelt(variable: str, example: str) -> CannotStart:
    return CannotStart(
        f"环境变量 {variable} 的写法不对，应当形如 {example}。请改正或删除它。",
        f"The environment variable {variable} should look like {example}. Correct it or remove it.",
    )
