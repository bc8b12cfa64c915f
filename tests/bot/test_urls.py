import pytest
from sqlalchemy.dialects.postgresql import psycopg

from bot.storage.urls import read_url


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgresql://u:p@one:5432,two:5433/wfrp?target_session_attrs=read-write", "one,two", "5432,5433"),
        ("postgres://u:p@one,[::1]:5433/wfrp", "one,::1", ",5433"),
        ("postgresql://u:p@one,two/wfrp", "one,two", None),
        ("postgresql://u:p@%2Fvar%2Frun%2Fpostgresql/wfrp", "/var/run/postgresql", None),
        ("postgresql://u:p@%2Ftmp:5433/wfrp", "/tmp", "5433"),
        ("postgresql://u:p@/wfrp?host=/tmp", "/tmp", None),
    ],
)
def test_every_form_of_host_that_libpq_takes_reaches_it(url, host, port):
    _, given = psycopg.dialect().create_connect_args(read_url(url))
    assert (given["host"], str(given.get("port") or "").strip(",") and str(given["port"])) == (host, port or "")
    assert (given["user"], given["password"], given["dbname"]) == ("u", "p", "wfrp")
