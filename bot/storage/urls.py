"""Reading DATABASE_URL."""

import re
from importlib.util import find_spec

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
# Options that tell other drivers to do without prepared statements, as this one always does.
_NEEDLESS = ("pgbouncer", "prepared_statement_cache_size", "statement_cache_size")
_SSL_MODES = {"true": "require", "false": "disable"}
_POSTGRES_URL = re.compile(
    r"(?P<start>postgres[\w+]*://(?:[^/?]*@)?)(?P<hosts>[^/?@]*)(?P<database>/[^?@]*)?(?:\?(?P<options>.*))?"
)
_ADDRESS = re.compile(r"(?P<host>.*?)(?::(?P<port>\d*))?")
_EXAMPLES = "It looks like sqlite:///wfrp.db or postgresql://user:password@host/database."


class UnusableDatabase(Exception):
    """The bot cannot start on this database. The message is for whoever runs it, and holds no password."""


def _with_hosts_as_options(text: str) -> str:
    """Move several hosts, or a socket's encoded path, to the `host` and `port` options, where SQLAlchemy takes them."""
    found = _POSTGRES_URL.fullmatch(text)
    if not (found and re.search("[,%]", found["hosts"])):
        return text
    addresses = [_ADDRESS.fullmatch(address) for address in found["hosts"].split(",")]
    hosts = ",".join(address["host"].strip("[]") for address in addresses if address)
    ports = ",".join(address["port"] or "" for address in addresses if address)
    options = filter(None, [f"host={hosts}", ports.strip(",") and f"port={ports}", found["options"]])
    return f"{found['start']}{found['database'] or '/'}?{'&'.join(options)}"


def read_url(text: str) -> URL:
    """Return the URL with the driver that the bot uses, whichever driver and spelling of options it was given."""
    try:
        url = make_url(_with_hosts_as_options(text.strip()))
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
    return (
        str(url.database)
        if is_sqlite(url)
        else f"{url.database} on {url.host or url.query.get('host') or 'this machine'}"
    )
