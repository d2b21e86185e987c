import re
from pathlib import Path

import pytest

from scoring.formats import FORMATS
from scoring.games import GAMES

ROOT = Path(__file__).parent.parent
REGISTRY = ROOT / "scoring/games/__init__.py"
NAMES = {
    "guandan": "guandan|掼蛋",
    "shengji": "shengji|双升",
    "doudizhu": "doudizhu|斗地主",
    "gouji": "gouji|够级",
    "kawuxing": "kawuxing|卡五星",
    "dushi": "dushi|独食",
    # Its key is an everyday word.
    "scores": r"games[./]scores\b|\.game_name",
}
SOURCES = [
    path
    for folder in ("scoring", "tournament", "templates")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in {".py", ".html", ".jinja", ".js", ".css"} and "vendor" not in path.parts and path != REGISTRY
]


@pytest.mark.parametrize("key", GAMES)
def test_no_source_names_a_game_outside_its_own_folders(key):
    name = re.compile(NAMES[key], re.IGNORECASE)
    own = [ROOT / "scoring/games" / key, ROOT / "templates/games" / key]
    strangers = [path for path in SOURCES if not any(map(path.is_relative_to, own))]
    assert len(strangers) > 100
    assert [path for path in strangers if name.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("key", FORMATS)
def test_no_page_or_service_asks_which_format_it_is(key):
    name = re.compile(rf"format[\w.]* *(==|!=|in) *[(\[]?[\"']{key}[\"']|formats\.{key}\b|FORMATS\[[\"']{key}")
    history = ROOT / "tournament/core/version_1.py"
    strangers = [path for path in SOURCES if not path.is_relative_to(ROOT / "scoring") and path != history]
    assert [path for path in strangers if name.search(path.read_text(encoding="utf-8"))] == []
