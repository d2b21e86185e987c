from hashlib import sha256

from scoring.pairing import draw_digest, draw_order


def test_a_digest_is_the_sha256_of_seed_colon_number_in_utf8():
    assert draw_digest("头游", 7) == sha256(b"\xe5\xa4\xb4\xe6\xb8\xb8:7").hexdigest()


def test_teams_are_drawn_in_order_of_their_digests():
    order = draw_order("2023", range(1, 65))
    assert sorted(order) == list(range(1, 65))
    assert [draw_digest("2023", number) for number in order] == sorted(draw_digest("2023", n) for n in range(1, 65))


def test_the_draw_depends_on_the_seed_and_not_on_the_order_of_entry():
    assert draw_order("8", range(1, 65)) == draw_order("8", range(64, 0, -1)) != draw_order("9", range(1, 65))
