"""MariaDB and Redis, each in a folder of its own."""

import getpass
import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pymysql
import redis

from stack.service import HOST, Service, StackError, free_port, listens, run

READ_ONLY_USER = Path(__file__).parents[1] / "read-only-user.sql"


def program(name: str) -> str:
    """Where a server is installed. Debian leaves sbin out of an ordinary user's PATH."""
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    if found is None:
        raise StackError(f"{name} is not installed")
    return found


class MariaDB(Service):
    """Listens on `port` and on `socket`. Only the owner of the folder can enter as root."""

    server = "mariadbd"
    root = getpass.getuser()

    def __init__(self, folder: Path, arguments: Sequence[str] = ()) -> None:
        self.port = free_port(self)
        self.socket = folder / "socket"
        (folder / "tmp").mkdir(parents=True, exist_ok=True)
        # A socket's path has at most 107 bytes, and the installer stumbles over spaces.
        self._short = short = Path(f"/proc/{os.getpid()}/fd/{os.open(folder, os.O_PATH)}")
        common = [
            "--no-defaults",
            f"--datadir={short}/data",
            f"--tmpdir={short}/tmp",  # a server that starts deletes all temporary tables there
            "--loose-innodb-log-file-size=16M",
            "--innodb-flush-log-at-trx-commit=2",
            *(["--user=root"] if os.geteuid() == 0 else []),
        ]
        if not (folder / "installed").exists():
            shutil.rmtree(folder / "data", ignore_errors=True)
            self.install(common)
            (folder / "installed").touch()
        super().__init__(
            [
                program(self.server),
                *common,
                f"--bind-address={HOST}",
                f"--port={self.port}",
                f"--socket={short}/socket",
                "--character-set-server=utf8mb4",
                "--innodb-file-per-table=0",
                *arguments,
            ],
            folder / "mariadb.log",
            ready=self._accepts,
        )

    def install(self, options: Sequence[str]) -> None:
        login = f"--auth-root-socket-user={self.root}"
        run(program("mariadb-install-db"), *options, "--skip-test-db", login)

    def connect(self, database: str | None = None) -> pymysql.Connection[Any]:
        """A connection with every privilege."""
        return pymysql.connect(
            unix_socket=f"{self._short}/socket",
            user=self.root,
            database=database,
            autocommit=True,
            charset="utf8mb4",
        )

    def sql(self, query: str, *values: object, database: str | None = None) -> list[Any]:
        with self.connect(database) as connection, connection.cursor() as cursor:
            cursor.execute(query, values or None)
            return list(cursor.fetchall())

    def create_database(self, name: str) -> str:
        """With a user of that name who may do anything in it. Returns the user's new password."""
        password = secrets.token_hex(12)
        self.sql(f"CREATE DATABASE IF NOT EXISTS `{name}`")
        self.sql("DROP USER IF EXISTS %s@localhost", name)
        self.sql("CREATE USER %s@localhost IDENTIFIED BY %s", name, password)
        self.sql(f"GRANT ALL ON `{name}`.* TO %s@localhost", name)
        return password

    def create_reader(self, user: str, database: str) -> str:
        """By the very SQL that operators are given. Returns the user's new password."""
        password = secrets.token_hex(12)
        script = READ_ONLY_USER.read_text().replace("'affinitas'", f"'{user}'")
        script = script.replace("change-me", password).replace("`wordpress`", f"`{database}`")
        for statement in script.split(";")[:-1]:
            self.sql(statement)
        return password

    def _accepts(self) -> bool:
        try:
            return bool(self.sql("SELECT 1"))
        except pymysql.OperationalError:
            return False


class Redis(Service):
    """Listens on `port` and on `socket`, and keeps nothing over a restart."""

    def __init__(self, folder: Path, password: str = "", arguments: Sequence[str] = ()) -> None:
        self.port = free_port(self)
        self.socket = folder / "socket"
        self.password = password
        super().__init__(
            [
                program("redis-server"),
                *("--bind", HOST, "--port", str(self.port), "--unixsocket", self.socket.name),
                *("--save", "", "--requirepass", password),
                *arguments,
            ],
            folder / "redis.log",
            ready=lambda: listens(self.port),
        )

    def url(self, database: int = 0) -> str:
        login = f":{quote(self.password, safe='')}@" if self.password else ""
        return f"redis://{login}{HOST}:{self.port}/{database}"

    def client(self, database: int = 0) -> redis.Redis:
        return redis.Redis.from_url(self.url(database), decode_responses=True, socket_timeout=30)


class Servers:
    """What several sites can share."""

    def __init__(
        self, folder: Path, redis_password: str = "", sql: type[MariaDB] = MariaDB
    ) -> None:
        self.folder = folder
        self.mariadb = sql(folder / "mariadb")
        self.redis = Redis(folder / "redis", redis_password)

    def start(self) -> None:
        """Start, or resume, whichever is not running."""
        self.mariadb.start()
        self.redis.start()

    def stop(self) -> None:
        self.redis.stop()
        self.mariadb.stop()
