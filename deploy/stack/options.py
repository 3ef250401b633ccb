"""How a site differs from the plain one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from stack import CHECKOUT
from stack.releases import chosen_wordpress


@dataclass(frozen=True, kw_only=True)
class Options:
    # A folder is linked, a zip goes through WordPress's installer, and None means no plugin.
    plugin: Path | None = CHECKOUT / "wp-plugin"
    activate: bool = True
    settings: Mapping[str, object] = frozendict()  # as the admin page stores them

    wordpress: Path = field(default_factory=chosen_wordpress)
    title: str = "Test edition"
    theme: str | Path = "block"  # "block", "classic" or a theme's folder
    locale: str = "en_US"
    table_prefix: str = "wp_"
    multisite: bool = False  # the plugin is then active for the network
    pretty_permalinks: bool = True
    constants: Mapping[str, str | int | bool] = frozendict()  # for wp-config.php
    phpredis: bool = True
    port: int = 0  # 0: any that is free

    worker: bool = False  # start it with the site
    tei: Path | None = None
    worker_environment: Mapping[str, str] = frozendict()
