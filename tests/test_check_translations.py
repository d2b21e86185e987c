import shutil
import subprocess

import pytest
from django.core.management import CommandError

from tournament.management.commands.check_translations import CATALOGUE, check

pytestmark = pytest.mark.skipif(not shutil.which("msgcmp"), reason="checking translations needs GNU gettext")

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
BYE = 'msgid "Bye"\nmsgstr "轮空"\n\n'
ROUND = '#, python-format\nmsgid "Round %(n)s"\nmsgstr "第 %(n)s 轮"\n'


def project(root, entries, compiled=None):
    catalogue = root / "tournament" / CATALOGUE
    for folder in (root / "scoring", root / "templates", catalogue.parent):
        folder.mkdir(parents=True)
    (root / "scoring/words.py").write_text('_("Round %(n)s")')
    (root / "templates/page.html").write_text('{% translate "Bye" %}')
    catalogue.write_text(HEADER + (compiled or entries), encoding="utf-8")
    subprocess.run(["msgfmt", "-o", catalogue.with_suffix(".mo"), catalogue], check=True)
    catalogue.write_text(HEADER + entries, encoding="utf-8")
    return root


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_complete_catalogue_passes_and_nothing_is_touched(tmp_path):
    before = contents(project(tmp_path, BYE + ROUND))
    check(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("entries", "compiled", "complaint"),
    [
        (ROUND, None, "untranslated"),
        (BYE.replace("轮空", "") + ROUND, None, "untranslated"),
        ("#, fuzzy\n" + BYE + ROUND, None, "fuzzy"),
        (BYE + ROUND.replace("第 %(n)s", "第 %(m)s"), None, "blanks"),
        (BYE + ROUND, BYE.replace("轮空", "再见") + ROUND, "compilemessages"),
    ],
    ids=["missing", "empty", "fuzzy", "wrong blank", "not compiled"],
)
def test_a_gap_in_the_catalogue_fails_the_check(tmp_path, entries, compiled, complaint):
    with pytest.raises(CommandError, match=complaint):
        check(project(tmp_path, entries, compiled))
