"""One WordPress installation with its web server and its worker."""

import re
import secrets
import sys
from pathlib import Path
from typing import Any

from stack import files
from stack.blog import Blog
from stack.options import Options
from stack.releases import THEMES
from stack.servers import Servers
from stack.service import HOST, Service, free_port, listens

SALTS = [
    f"{scheme}_{part}"
    for scheme in ("AUTH", "SECURE_AUTH", "LOGGED_IN", "NONCE")
    for part in ("KEY", "SALT")
]


class Site(Blog):
    """Sites that share servers differ in `number`: their folder, database and Redis database."""

    def __init__(self, servers: Servers, options: Options, number: int = 0) -> None:
        self.servers, self.options, self.number = servers, options, number
        self.folder = servers.folder / f"site{number or ''}"
        self.root = self.folder / "wordpress"
        self.database = f"wordpress{number or ''}"
        self.redis = servers.redis.client(number)
        self.port = options.port or free_port(self)
        self.php_command = files.php_command(servers.folder / "cache", options.phpredis)
        self.constants: dict[str, str | int | bool] = {}
        self.worker_environment: dict[str, str] = {}
        self.workers: list[Service] = []
        self.web = Service(
            [
                *self.php_command,
                "-S",
                f"{HOST}:{self.port}",
                "-t",
                self.root,
                files.PHP / "router.php",
            ],
            self.folder / "web.log",
            ready=lambda: listens(self.port),
            environment={"PHP_CLI_SERVER_WORKERS": "4"},
        )
        super().__init__(self, 1, f"http://{HOST}:{self.port}")

    @property
    def worker(self) -> Service:
        """The first worker. It runs if the options say so, or once it is started."""
        return self.workers[0]

    def start(self) -> None:
        """Install what is not installed yet, and serve it. The servers must be running."""
        options = self.options
        files.lay_out(self.root, options, self.servers.folder / "cache")
        self._connect()
        if not self.sql("SHOW TABLES LIKE %s", f"{options.table_prefix}options"):
            self._install()
        elif options.multisite:
            self._join_network()
        self._install_plugin()
        self.web.start()
        self.add_worker()
        if options.worker:
            self.worker.start()

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()
        self.web.stop()
        self.redis.close()

    def define(self, **constants: str | int | bool) -> None:
        """Add constants to wp-config.php, or change them."""
        self.constants |= constants
        files.write_config(self.root, self.constants, self.options.table_prefix)

    def add_worker(self, **environment: str) -> Service:
        """Another `affinitas worker` for this site, not yet started."""
        heartbeat = (self.worker_environment | environment)["AFFINITAS_REDIS_PREFIX"] + "worker"
        worker = Service(
            [Path(sys.executable).with_name("affinitas"), "worker"],
            self.folder / f"worker{len(self.workers) or ''}.log",
            ready=lambda: self.redis.exists(heartbeat),
            environment=self.worker_environment | environment,
        )
        self.workers.append(worker)
        return worker

    def add_blog(self, slug: str) -> Blog:
        """Another site of a multisite network, at /SLUG/."""
        blog = Blog(self, self.php_file("add-blog.php", slug=slug), f"{self.url}/{slug}")
        blog.furnish()
        return blog

    def add_mu_plugin(self, name: str, code: str) -> None:
        """PHP that runs in every request from now on."""
        (self.root / f"wp-content/mu-plugins/{name}.php").write_text(f"<?php\n{code}\n")

    def sql(self, query: str, *values: object) -> list[Any]:
        """Rows as tuples. It goes behind WordPress's back: no hook fires."""
        return self.servers.mariadb.sql(query, *values, database=self.database)

    def debug_log(self) -> str:
        log = self.folder / "debug.log"
        return log.read_text(errors="replace") if log.exists() else ""

    def php_problems(self) -> list[str]:
        """The debug log, less what PHP finds deprecated in WordPress itself."""
        core = re.escape(str(self.root)) + "/wp-(admin|includes)/"
        noise = re.compile(f"PHP Deprecated: (?!.*since version).* in {core}")
        return [line for line in self.debug_log().splitlines() if not noise.search(line)]

    def _connect(self) -> None:
        mariadb, options = self.servers.mariadb, self.options
        reader = f"affinitas{self.number or ''}"
        self.constants = {
            "DB_HOST": f"{HOST}:{mariadb.port}",
            "DB_NAME": self.database,
            "DB_USER": self.database,
            "DB_PASSWORD": mariadb.create_database(self.database),
            "DB_CHARSET": "utf8mb4",
            "DB_COLLATE": "",
            **{salt: secrets.token_hex(32) for salt in SALTS},
            **({} if options.multisite else {"WP_HOME": self.url, "WP_SITEURL": self.url}),
            "WP_DEBUG": True,
            "WP_DEBUG_DISPLAY": False,
            "WP_DEBUG_LOG": str(self.folder / "debug.log"),
            "WP_ENVIRONMENT_TYPE": "local",  # allows application passwords without TLS
            "WP_HTTP_BLOCK_EXTERNAL": True,
            "WP_DEFAULT_THEME": Path(THEMES.get(str(options.theme), options.theme)).name,
            "DISABLE_WP_CRON": True,
            "FS_METHOD": "direct",
            "AFFINITAS_REDIS_URL": self.servers.redis.url(self.number),
        }
        self.define(**options.constants)
        for private in ("store", "tmp"):
            (self.folder / private).mkdir(exist_ok=True)
        self.worker_environment = {
            "AFFINITAS_DB_HOST": str(self.constants["DB_HOST"]),
            "AFFINITAS_DB_NAME": self.database,
            "AFFINITAS_DB_USER": reader,
            "AFFINITAS_DB_PASSWORD": mariadb.create_reader(reader, self.database),
            "AFFINITAS_DB_CHARSET": str(self.constants["DB_CHARSET"]),
            "AFFINITAS_TABLE_PREFIX": options.table_prefix,
            "AFFINITAS_REDIS_URL": str(self.constants["AFFINITAS_REDIS_URL"]),
            "AFFINITAS_REDIS_PREFIX": str(
                self.constants.get("AFFINITAS_REDIS_PREFIX", "affinitas:")
            ),
            "AFFINITAS_UPLOADS": str(self.uploads),
            "AFFINITAS_STORE": str(self.folder / "store"),
            "TMPDIR": str(self.folder / "tmp"),
            **({"AFFINITAS_TEI": str(options.tei)} if options.tei else {}),
            **options.worker_environment,
        }

    def _install(self) -> None:
        options = self.options
        self.php_file(
            "install.php", installing=True, title=options.title, network=options.multisite
        )
        if options.multisite:
            self._join_network()
        self.furnish()

    def _join_network(self) -> None:
        self.define(
            MULTISITE=True,
            SUBDOMAIN_INSTALL=False,
            DOMAIN_CURRENT_SITE=f"{HOST}:{self.port}",
            PATH_CURRENT_SITE="/",
            SITE_ID_CURRENT_SITE=1,
            BLOG_ID_CURRENT_SITE=1,
        )

    def _install_plugin(self) -> None:
        options = self.options
        if options.plugin and options.plugin.is_file():
            self.php_file("install-plugin.php", zip=str(options.plugin))
        if options.activate and (self.root / "wp-content/plugins/affinitas/affinitas.php").exists():
            self.activate(network=options.multisite)
        if options.settings:
            self.configure(**options.settings)
