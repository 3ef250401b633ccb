"""One consistent, read-only look at WordPress's database."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pymysql

from affinitas.errors import AffinitasError

CONNECT_SECONDS = 5
ANSWER_SECONDS = 20

_DB_HOST = re.compile(
    r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<bare>[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)|(?P<name>[^:/\s]*))"
    r"(?::(?P<port>\d{1,5}))?(?::(?P<socket>/[^/].*))?",
    re.IGNORECASE | re.ASCII,
)
_UNREACHABLE = (
    "database",
    "The database cannot be reached or stopped answering",
    "check that it runs, and that AFFINITAS_DB_HOST is its host, host:port or localhost:/socket",
)
_LOGIN = (
    "database-login",
    "The database refused the login",
    "check AFFINITAS_DB_USER and AFFINITAS_DB_PASSWORD, and that this host may connect",
)
_ACCESS = (
    "database-access",
    "The database does not exist, or the worker's user may not read it",
    "check AFFINITAS_DB_NAME, and grant SELECT as in deploy/read-only-user.sql",
)
_TABLES = (
    "database-tables",
    "The database lacks WordPress's tables",
    "set AFFINITAS_TABLE_PREFIX to the $table_prefix of wp-config.php",
)
# By error number, since the server's own messages name the user.
_FAULTS = frozendict(
    dict.fromkeys((0, 1053, 1927, 2002, 2003, 2006, 2013), _UNREACHABLE)
    | dict.fromkeys((1045, 1130, 1698, 1820, 1862, 3118, 4151), _LOGIN)
    | dict.fromkeys((1044, 1049, 1102, 1142, 1143), _ACCESS)
    | {1146: _TABLES}
)


class Address(NamedTuple):
    host: str
    port: int
    socket: str | None


def read_address(db_host: str) -> Address:
    """Any form that wp-config.php's DB_HOST takes."""
    match = _DB_HOST.fullmatch(db_host)
    if not match or int(match["port"] or 0) > 65535:
        raise ValueError("no DB_HOST")
    host = match["bracketed"] or match["bare"] or match["name"] or "localhost"
    return Address(host, int(match["port"] or 3306), match["socket"])


@dataclass(frozen=True)
class Login:
    address: Address
    name: str
    user: str
    password: bytes = field(repr=False)
    charset: str  # DB_CHARSET: how WordPress talks to the database
    table_prefix: str


class Snapshot:
    def __init__(self, connection: pymysql.Connection, login: Login) -> None:
        self.connection, self.login = connection, login

    def rows(self, query: str, *values: object) -> tuple[tuple[Any, ...], ...]:
        """Strings come as bytes."""
        with self.connection.cursor() as cursor:
            cursor.execute(query, values)
            return tuple(cursor.fetchall())

    def table(self, name: str, site: int = 1) -> str:
        return f"`{self.login.table_prefix}{'' if site == 1 else f'{site}_'}{name}`"

    def has_table(self, name: str) -> bool:
        query = "SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE()"
        return bool(self.rows(f"{query} AND table_name = %s", self.login.table_prefix + name))

    def text(self, column: str) -> str:
        """SQL for the bytes that WordPress wrote. Old sites passed UTF-8 off as latin1."""
        disguised = "TRUE" if self.login.charset == "latin1" else f"CHARSET({column}) = 'latin1'"
        return (
            f"COALESCE(IF({disguised}, CAST(CONVERT({column} USING latin1) AS BINARY),"
            f" CAST(CONVERT({column} USING utf8mb4) AS BINARY)), '')"
        )


@contextmanager
def snapshot(login: Login) -> Iterator[Snapshot]:
    """A new connection each time: a kept one would go on reading an old state."""
    try:
        connection = pymysql.connect(
            host=login.address.host,
            port=login.address.port,
            unix_socket=login.address.socket,
            database=login.name,
            user=login.user,
            password=login.password,
            charset="utf8mb4",
            use_unicode=False,
            connect_timeout=CONNECT_SECONDS,
            read_timeout=ANSWER_SECONDS,
            write_timeout=ANSWER_SECONDS,
        )
        with closing(connection):
            database = Snapshot(connection, login)
            database.rows("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            database.rows("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")
            yield database
    except pymysql.Error as error:
        number = error.args[0] if error.args and isinstance(error.args[0], int) else 0
        other = ("database", f"The database answered with error {number}", "see its log")
        raise AffinitasError(*_FAULTS.get(number, other)) from None
