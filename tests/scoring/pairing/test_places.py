from scoring.pairing.places import north_south, number_tables

TABLES = [(1, 2), (3, 4), (5, 6)]


def test_tables_take_the_lowest_free_numbers_around_the_fixed_ones():
    assert number_tables(TABLES, {}) == [1, 2, 3]
    assert number_tables(TABLES, {6: 1}) == [2, 3, 1]
    assert number_tables(TABLES, {3: 9}, taken={1}) == [2, 9, 3]


def test_of_two_fixed_teams_the_higher_stays_and_a_taken_table_is_not_claimed():
    assert number_tables(TABLES, {1: 3, 2: 2}) == [3, 1, 2]
    assert number_tables(TABLES, {1: 3}, taken={3}) == [1, 2, 4]


def test_north_south_goes_to_the_team_that_had_it_less_often_then_less_lately():
    assert north_south((1, 2), {1: [True, True, False], 2: [False, False, True]}, 1) == 2
    assert north_south((1, 2), {1: [False, True], 2: [True, False]}, 1) == 2


def test_between_equals_north_south_alternates_from_table_to_table():
    assert [north_south(teams, {}, number) for number, teams in enumerate(TABLES, start=1)] == [1, 4, 5]
