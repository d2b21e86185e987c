import pytest

from tournament.public.views.release import release


@pytest.mark.parametrize("name", ["templates/public/team.html", "static/js/public.js", "locale/django.mo", "web/a.py"])
def test_a_changed_file_makes_a_new_release(settings, tmp_path, name):
    settings.PACKAGE_DIR = settings.ASSETS_DIR = tmp_path
    name_it_afresh = release.__wrapped__
    file = tmp_path / name
    file.parent.mkdir(parents=True)
    file.write_text("old")
    before = name_it_afresh()
    assert name_it_afresh() == before
    file.write_text("new")
    assert name_it_afresh() != before
