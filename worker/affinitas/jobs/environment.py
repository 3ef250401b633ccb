"""What operators decide: the AFFINITAS_* variables."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis import ConnectionPool, RedisError
from redis.connection import parse_url

from affinitas.errors import AffinitasError
from affinitas.sources.wordpress.database import Login, read_address

REDIS_SECONDS = 2.0
# Those that the plugin can give to phpredis too, so that one URL means the same to both.
_TLS_OPTIONS = (
    "ca_certs",
    "ca_path",
    "cert_reqs",
    "certfile",
    "check_hostname",
    "keyfile",
    "password",
)
_OF_ONE_SITE = re.compile(r"AFFINITAS_(TEI|UPLOADS)_([1-9]\d*)", re.ASCII)


@dataclass(frozen=True)
class Environment:
    database: Login
    redis: dict[str, Any] = field(repr=False)  # the options of a redis-py connection pool
    redis_prefix: str
    uploads: dict[int, Path]  # by site; the first site's is always there
    tei: dict[int, Path]
    store: Path
    profiles: Path | None
    sweep_seconds: float
    concurrency: int

    def uploads_root(self, site: int) -> Path:
        """The folder, named by the operator, in which the site's uploads lie."""
        return self.uploads.get(site, self.uploads[1])

    def output(self, site: int) -> Path:
        return self.uploads.get(site, self.uploads[1] / f"sites/{site}") / "affinitas"


def read_environment(variables: Mapping[str, str] = os.environ) -> Environment:
    """A wrong value is never repeated in the message, as it may hold a password."""

    def read[T](
        name: str, convert: Callable[[str], T], expected: str, default: str | None = None
    ) -> T:
        variable, remedy = f"AFFINITAS_{name}", f"set it to {expected}"
        if (value := variables.get(variable, "").strip() or default) is None:
            raise AffinitasError("environment", f"{variable} is not set", remedy)
        try:
            return convert(value)
        except ValueError:
            raise AffinitasError("environment", f"{variable} cannot be read", remedy) from None

    def folder(name: str) -> Path:
        return Path(variables[name].strip()).expanduser().absolute()

    login = Login(
        read("DB_HOST", read_address, "the DB_HOST of wp-config.php", "localhost"),
        read("DB_NAME", str, "the DB_NAME of wp-config.php"),
        read("DB_USER", str, "a database user who may SELECT"),
        os.fsencode(variables.get("AFFINITAS_DB_PASSWORD", "")),
        read("DB_CHARSET", str.lower, "the DB_CHARSET of wp-config.php", "utf8mb4"),
        read("TABLE_PREFIX", _table_prefix, "the $table_prefix of wp-config.php", "wp_"),
    )
    read("UPLOADS", str, "WordPress's uploads folder")
    read("STORE", str, "a private folder for the worker, outside the web root")
    given = {name for name, value in variables.items() if value.strip()}
    folders: dict[str, dict[int, Path]] = {"TEI": {}, "UPLOADS": {}}
    for name in sorted(given):
        if match := _OF_ONE_SITE.fullmatch(name) or _OF_ONE_SITE.fullmatch(f"{name}_1"):
            folders[match[1]][int(match[2])] = folder(name)
    store = folder("AFFINITAS_STORE")
    if any(store.resolve().is_relative_to(each.resolve()) for each in folders["UPLOADS"].values()):
        reason = "AFFINITAS_STORE lies in the uploads folder, where visitors could read it"
        raise AffinitasError("environment", reason, "move it outside the web root")
    return Environment(
        login,
        read(
            "REDIS_URL",
            _redis_options,
            "a redis://, rediss:// or unix:// URL, with the password percent-encoded and only"
            " the options that docs/operating.md lists",
            "redis://127.0.0.1:6379/0",
        ),
        variables.get("AFFINITAS_REDIS_PREFIX", "affinitas:"),
        folders["UPLOADS"],
        folders["TEI"],
        store,
        folder("AFFINITAS_PROFILES") if "AFFINITAS_PROFILES" in given else None,
        read("SWEEP_SECONDS", lambda v: _within(float(v), 0.1, 86400), "0.1 to 86400", "30"),
        read("CONCURRENCY", lambda v: _within(int(v), 1, 64), "a number from 1 to 64", "2"),
    )


def _table_prefix(value: str) -> str:
    if not re.fullmatch(r"\w+", value, re.ASCII):  # WordPress's own rule
        raise ValueError("no prefix")
    return value


def _within(number: Any, least: float, most: float) -> Any:
    if not least <= number <= most:
        raise ValueError("out of range")
    return number


def _redis_options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    options |= {
        "protocol": 2,  # a server that knows no HELLO would repeat the password in its refusal
        "socket_timeout": REDIS_SECONDS,
        "socket_connect_timeout": REDIS_SECONDS,
    }
    parts = urlsplit(url)
    # An @ further on means that a password's / or # ended the address early.
    if "@" in parts.path + parts.fragment or not options.keys() & {"host", "path"}:
        raise ValueError("no address")
    if any(name.startswith("ssl_") and name[4:] not in _TLS_OPTIONS for name in options):
        raise ValueError("an option that the plugin would ignore")
    try:
        ConnectionPool(**options).make_connection()  # which checks them, and does not connect
    except (TypeError, RedisError) as error:
        raise ValueError("an unknown option") from error
    return options
