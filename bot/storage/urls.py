"""Reading DATABASE_URL."""

from importlib.util import find_spec

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
# Options that tell other drivers to do without prepared statements, as this one always does.
_NEEDLESS = ("pgbouncer", "prepared_statement_cache_size", "statement_cache_size")
_SSL_MODES = {"true": "require", "false": "disable"}
_EXAMPLES = "It looks like sqlite:///wfrp.db or postgresql://user:password@host/database."


class UnusableDatabase(Exception):
    """The bot cannot start on this database. The message is for whoever runs it, and holds no password."""


def read_url(text: str) -> URL:
    """Return the URL with the driver that the bot uses, whichever driver and spelling of options it was given."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise UnusableDatabase(f"DATABASE_URL is not a database URL. {_EXAMPLES}") from None
    if url.get_backend_name() not in _DRIVERS:
        raise UnusableDatabase(f"DATABASE_URL names {url.get_backend_name()}, which is not supported. {_EXAMPLES}")
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    if is_sqlite(url):
        if url.host or url.database in (None, "", ":memory:"):
            raise UnusableDatabase(f"DATABASE_URL must name a SQLite file, after three slashes. {_EXAMPLES}")
        return url
    if not find_spec("psycopg"):
        raise UnusableDatabase("DATABASE_URL names PostgreSQL, which needs the postgres extra: wfrp-bot[postgres].")
    if isinstance(ssl := url.query.get("ssl"), str):
        # Other drivers' spelling of the option.
        url = url.update_query_dict({"sslmode": _SSL_MODES.get(ssl, ssl)})
    return url.difference_update_query(["ssl", *_NEEDLESS])


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def describe(url: URL) -> str:
    """Name the database for a message, without its password."""
    return str(url.database) if is_sqlite(url) else f"{url.database} on {url.host or 'this machine'}"
