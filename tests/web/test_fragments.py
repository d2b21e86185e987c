from django.template import Context, Template
from django.utils import translation

from tests.support.contest import expect

PAGE = "{% shared key %}{{ key }}{{ other }}{% translate 'Rank' %}{% endshared %}"


def test_a_shared_part_is_rendered_once_for_each_value_language_and_state_of_play(contest):
    event, page = contest(4), Template(PAGE)

    def shown(key, other, language="en"):
        with translation.override(language):
            return page.render(Context({"snapshot": event.snapshot, "key": key, "other": other}))

    assert [shown(1, "a"), shown(1, "b"), shown(2, "b")] == ["1aRank", "1aRank", "2bRank"]
    assert shown(1, "b", "zh-hans") == "1b名次"
    expect(event.call("PATCH", "", {"name": "新名称"}), 200)
    assert shown(1, "c") == "1cRank"


def test_without_a_snapshot_a_shared_part_is_rendered_every_time():
    page = Template(PAGE)
    with translation.override("en"):
        assert [page.render(Context({"key": 1, "other": other})) for other in "a<"] == ["1aRank", "1&lt;Rank"]
