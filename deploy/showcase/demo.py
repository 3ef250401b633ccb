"""Start the stack, fill it, say where it is, and keep it running."""

import os
import secrets
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

from affinitas.sources.profile import load_profile
from showcase.content import THEME, fill_with_catalogue, fill_with_sample
from showcase.folder import announce, claimed, default_folder
from stack import CHECKOUT
from stack.blog import Json
from stack.options import Options
from stack.servers import Servers
from stack.service import HOST, StackError, run, wait_until
from stack.site import Site

USUAL_PORT = 8080
SWEEP_SECONDS = 10
RESTART_SECONDS = 5
FIRST_BUILD_SECONDS = 3600


def run_demo(folder: Path | None, port: int, tei: Path | None, profile: str) -> NoReturn:
    if profile:
        load_profile(profile)
    folder = folder or default_folder(tei)
    with ExitStack() as ending:
        tei = ending.enter_context(claimed(folder, tei))
        port = _usable(port)
        _say("Building the plugin")
        run(CHECKOUT / "wp-plugin/build", folder / "affinitas.zip")

        _say(f"Starting MariaDB, Redis and WordPress in {folder}")
        options = Options(
            plugin=folder / "affinitas.zip",
            settings={"profile": profile.strip().lower()} if profile else {},
            title="Affinitas",
            theme=THEME,
            constants={"DISABLE_WP_CRON": False},
            port=port,
            tei=tei or folder / "tei",
            worker_environment={"AFFINITAS_SWEEP_SECONDS": str(SWEEP_SECONDS)},
        )
        servers = Servers(folder, redis_password=secrets.token_hex(12))
        ending.callback(servers.stop)
        servers.start()
        site = Site(servers, options)
        ending.callback(site.stop)
        site.start()

        _say("Making the manuscripts' pages")
        if tei:
            fill_with_catalogue(site, tei)
        else:
            fill_with_sample(site, folder / "tei")
        _say("Computing the graphs")
        _compute(site)
        _invite(site, folder)
        _supervise(site)


def _usable(port: int) -> int:
    """The port that was asked for, else the usual one if it is free, else 0 for any."""
    try:
        socket.create_server((HOST, port or USUAL_PORT)).close()
    except OSError as error:
        if port:
            reason = os.strerror(error.errno or 0)
            raise StackError(f"Port {port} cannot be used ({reason}); choose another.") from None
        return 0
    return port or USUAL_PORT


def _compute(site: Site) -> None:
    # An earlier start's files may be there; only the end of this request says they are current.
    site.rest("POST", "affinitas/v1/recompute", role="administrator")
    site.worker.start()

    def settled() -> Json | None:
        time.sleep(0.3)
        if not site.worker.running:
            raise StackError(f"The worker ended:\n{site.worker.log()[-2000:]}")
        status: Json = site.rest("GET", "affinitas/v1/status", role="administrator").json
        return status if status["state"] in ("current", "failed") else None

    if failure := wait_until(settled, "the first graphs", FIRST_BUILD_SECONDS)["failure"]:
        raise StackError(f"{failure['reason']}; {failure['remedy']}. See {site.worker.log_file}")


def _invite(site: Site, folder: Path) -> None:
    user = site.user()
    print(
        f"\n  Site      {site.url}/\n  Admin     {site.url}/wp-admin/\n"
        f"  User      {user.login}\n  Password  {user.password}\n"
        f"  TEI       {site.options.tei}\n\nCtrl-C ends it all.",
        flush=True,
    )
    login = {"user": user.login, "password": user.password, "app_password": user.app_password}
    announce(folder, {"url": site.url, **login})


def _supervise(site: Site) -> NoReturn:
    """Restart what has ended, as systemd would on a real server."""
    while True:
        time.sleep(RESTART_SECONDS)
        for service in (site.servers.mariadb, site.servers.redis, site.web, site.worker):
            if not service.running:
                _say(f"Restarting {service.log_file.stem}, which ended; see {service.log_file}")
                service.start(wait=False)


def _say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)
