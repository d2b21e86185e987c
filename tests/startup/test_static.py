from tournament.startup import static


def test_static_files_are_collected_again_only_when_one_has_changed(settings, tmp_path):
    source = tmp_path / "package/static/site.css"
    source.parent.mkdir(parents=True)
    source.write_text("a {}")
    settings.PACKAGE_DIR, settings.STATICFILES_DIRS = tmp_path / "package", [source.parent]
    settings.STATIC_ROOT = collected = tmp_path / "collected"
    static.collect()
    (collected / "left-alone").touch()
    static.collect()
    assert (collected / "left-alone").exists()
    source.write_text("b {}")
    static.collect()
    assert (collected / "site.css").read_text() == "b {}"
    assert not (collected / "left-alone").exists()
