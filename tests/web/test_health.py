from django.db import connection


def test_health_follows_the_database(client, db):
    assert client.get("/health/").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE tournament_event RENAME TO out_of_reach")
    assert client.get("/health/").status_code == 503
