"""The releases of WordPress that the demo and the tests run on."""

import os
import re
import shutil
from pathlib import Path

from stack.apt import Apt, cached
from stack.service import StackError

THEMES = frozendict(block="twentytwentythree", classic="twentytwentyone")
# Of WordPress's dependencies, those that its links point into.
LINKED = re.compile(r"^(?:libjs-\S+|libphp-\S+|node-lodash|php-getid3)$", re.MULTILINE)


def chosen_wordpress() -> Path:
    """The plain files of the release that AFFINITAS_WORDPRESS names, fetched the first time."""
    release = os.environ.get("AFFINITAS_WORDPRESS") or "distribution"
    if release not in ("distribution", "newest"):
        raise StackError(f"AFFINITAS_WORDPRESS is {release!r}; it can be distribution or newest")
    return cached(f"wordpress-{release}", lambda scratch: _fetch(release, scratch))


def _fetch(release: str, scratch: Path) -> Path:
    root = scratch / "root"
    own = Apt(scratch / "own")
    apt = Apt(scratch / "unstable", own.debian_unstable()) if release == "newest" else own
    linked = LINKED.findall(
        apt.run("apt-cache", "depends", "--recurse", "--important", "wordpress")
    )
    apt.unpack(root, "wordpress", "wordpress-l10n", f"wordpress-theme-{THEMES['block']}", *linked)
    # Debian 12 is the last to carry a classic theme.
    if classic := own.run("apt-cache", "pkgnames", f"wordpress-theme-{THEMES['classic']}").strip():
        own.unpack(root, classic)

    for link in [path for path in root.rglob("*") if path.is_symlink()]:
        if (target := link.readlink()).is_absolute():
            link.unlink()
            link.symlink_to(root / target.relative_to("/"))
    plain = scratch / "plain"
    shutil.copytree(root / "usr/share/wordpress", plain, ignore=_unwanted)
    return plain


def _unwanted(folder: str, names: list[str]) -> list[str]:
    """Debian's own configuration, links to nowhere and all languages but German."""
    return [
        name
        for name in names
        if name in ("wp-config.php", ".htaccess")
        or not Path(folder, name).exists()
        or (folder.endswith("wp-content/languages") and "de_DE" not in name)
    ]
