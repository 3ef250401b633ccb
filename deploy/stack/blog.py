"""What people and programs do with one site of an installation."""

import base64
import json
import secrets
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from stack.files import PHP
from stack.options import Options
from stack.service import StackError, wait_until
from stack.web import Reply, request

PLUGIN = "affinitas/affinitas.php"
type Json = dict[str, Any]


@dataclass(frozen=True)
class User:
    id: int
    login: str
    password: str
    app_password: str


class Installation(Protocol):
    """What the sites of a network share."""

    root: Path
    options: Options
    php_command: list[str]

    def debug_log(self) -> str: ...


class Blog:
    def __init__(self, site: Installation, blog_id: int, url: str) -> None:
        self.site, self.blog_id, self.url = site, blog_id, url
        main = blog_id == 1
        self.uploads = site.root / "wp-content/uploads" / ("" if main else f"sites/{blog_id}")
        self.table_prefix: str = site.options.table_prefix + ("" if main else f"{blog_id}_")
        self._users: dict[str, User] = {}

    def php(self, code: str, /, *, role: str | None = None, **variables: object) -> Any:
        """Run PHP inside WordPress, as one request, and give back what it returns.

        `site.php("return get_post( $id )->post_title;", id=7)`. It runs as a visitor unless
        a role is given. A WP_Error is raised.
        """
        user = self.user(role).id if role else 0
        job = {"root": str(self.site.root), "url": self.url, "user": user, "code": code}
        done = subprocess.run(
            [*self.site.php_command, "-dopcache.file_cache_only=1", PHP / "evaluate.php"],
            input=json.dumps(job | {"variables": variables}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        parts = done.stdout.split("\x1e")
        if done.returncode or len(parts) < 3:
            said = done.stdout[-2000:] + done.stderr + self.site.debug_log()[-2000:]
            raise StackError(f"PHP failed:\n{said}")
        return json.loads(parts[-2])

    def php_file(self, name: str, /, **variables: Any) -> Any:
        return self.php("return require $script;", script=str(PHP / name), **variables)

    def user(self, role: str = "administrator") -> User:
        """Someone with that role here, whose passwords are new with each start of the site."""
        if role not in self._users:
            login = "admin" if role == "administrator" else role
            login += "" if self.blog_id == 1 else str(self.blog_id)
            password = secrets.token_hex(8)
            number, app_password = self.php_file(
                "user.php", login=login, password=password, kind=role
            )
            self._users[role] = User(number, login, password, app_password)
        return self._users[role]

    def get(self, path: str = "/", headers: Mapping[str, str] | None = None) -> Reply:
        """As a visitor. `path` is below this site's address, or a whole address on it."""
        return request("GET", self.url + path.removeprefix(self.url), headers=headers)

    def visit(self, path: str = "/") -> Reply:
        """The page with its views in it, as a visitor without scripts gets it by their button."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        address = self.url + path.removeprefix(self.url)
        return request("POST", address, b"affinitas-whole-page=1", headers)

    def rest(self, method: str, route: str, body: object = None, role: str | None = None) -> Reply:
        """`site.rest("POST", "wp/v2/pages/7", {...}, "editor")`. No role means a visitor."""
        headers = {"Content-Type": "application/json"}
        if role:
            user = self.user(role)
            login = base64.b64encode(f"{user.login}:{user.app_password}".encode()).decode()
            headers["Authorization"] = f"Basic {login}"
        url = f"{self.url}/?rest_route=/{route.lstrip('/').replace('?', '&', 1)}"
        return request(method, url, None if body is None else json.dumps(body).encode(), headers)

    def furnish(self) -> None:
        """Language, permalinks and the page `mss`."""
        options = self.site.options
        self.php_file("furnish.php", locale=options.locale, pretty=options.pretty_permalinks)

    def activate(self, network: bool = False) -> None:
        self.php("return activate_plugin( $plugin, '', $network );", plugin=PLUGIN, network=network)

    def deactivate(self) -> None:
        self.php("deactivate_plugins( $plugin );", plugin=PLUGIN)

    def configure(self, **settings: object) -> None:
        """Change some of the plugin's settings and keep the others."""
        stored = json.loads(self.php("return get_option( 'affinitas_settings', '{}' );"))
        merged = json.dumps({"version": 1} | stored | settings)
        self.php("update_option( 'affinitas_settings', $merged );", merged=merged)

    def add_page(
        self, slug: str, content: str = "", meta: Mapping[str, object] | None = None, **post: object
    ) -> int:
        """A published page, through WordPress's functions, so that hooks fire.

        `post` overrides fields of wp_insert_post. A list in `meta` becomes one row a value.
        """
        fields = {"post_name": slug, "post_title": slug, "post_content": content} | post
        return int(self.php_file("add-page.php", post=fields, meta=meta or {}))

    def add_manuscript(
        self,
        slug: str,
        texts: Sequence[str] = (),
        meta: Mapping[str, object] | None = None,
        **post: object,
    ) -> int:
        """A child of the page `mss` whose id is `slug`, with a row of meta for each text."""
        rows = {"tei-xml-id": slug, "msitem-corresp": list(texts), **(meta or {})}
        return self.add_page(slug, "", rows, **({"post_parent": "mss"} | post))

    def link(self, post: int) -> str:
        return str(self.php("return get_permalink( $post );", post=post))

    @property
    def output(self) -> Path:
        return self.uploads / "affinitas"

    def published(self, name: str = "manifest.json") -> Json | None:
        """One of the published JSON files, or None while it is not there."""
        try:
            return dict(json.loads((self.output / name).read_bytes()))
        except FileNotFoundError:
            return None

    def wait_for_publication(
        self,
        after: Json | None = None,
        where: Callable[[Json], object] = lambda manifest: True,
        timeout: float = 120,
    ) -> Json:
        """The first manifest that is not the manifest `after`, and of which `where` holds."""

        def fresh() -> Json | None:
            manifest = self.published()
            if manifest is None or (after and manifest["publication"] == after["publication"]):
                return None
            return manifest if where(manifest) else None

        return wait_until(fresh, "a publication", timeout)
