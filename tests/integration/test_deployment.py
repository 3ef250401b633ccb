"""The systemd unit and the compose file, as far as they can be tried without their engines."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pymysql
import pytest

from affinitas.jobs.environment import read_environment
from stack import CHECKOUT
from stack.service import HOST, run

DEPLOY = CHECKOUT / "deploy"
PASSWORDS = {"WORDPRESS_DB_PASSWORD": "one", "AFFINITAS_DB_PASSWORD": "two"}
needs_compose = pytest.mark.skipif(
    not shutil.which("docker-compose"), reason="needs docker-compose, which is not on the PATH"
)


def systemd_analyze(tmp_path, *arguments):
    """On the units as shipped, but for the place of the command."""
    units = shutil.copytree(DEPLOY / "systemd", tmp_path / "units")
    unit = units / "affinitas@.service"
    command = Path(sys.executable).with_name("affinitas")
    unit.write_text(unit.read_text().replace("/opt/affinitas/bin/affinitas", f'"{command}"'))
    return subprocess.run(
        ["systemd-analyze", *arguments], cwd=units, capture_output=True, text=True
    )


@pytest.mark.parametrize("instance", ["worker", "doctor"])
def test_systemd_has_no_complaint(tmp_path, instance):
    done = systemd_analyze(tmp_path, "verify", "--man=no", f"./affinitas@{instance}.service")
    assert done.returncode == 0, done.stderr
    assert "affinitas" not in done.stderr


def test_the_unit_is_hardened(tmp_path):
    done = systemd_analyze(tmp_path, "security", "--offline=yes", "./affinitas@worker.service")
    exposure = re.search(r"Overall exposure level .*: ([\d.]+)", done.stdout)
    assert exposure, done.stderr
    assert float(exposure[1]) <= 2.0
    assert "\nRemoveIPC=" not in (DEPLOY / "systemd/affinitas@.service").read_text()


def example_settings(start="^"):
    example = (DEPLOY / "affinitas.env.example").read_text()
    return dict(re.findall(start + r"(\w+)=(.*)$", example, re.MULTILINE))


def test_the_example_settings_are_valid_with_and_without_the_optional_ones():
    plain, full = read_environment(example_settings()), read_environment(example_settings("^#?"))
    assert (plain.tei, plain.profiles) == ({}, None)
    assert (full.tei, full.profiles) == ({1: Path("/srv/tei/mss")}, Path("/etc/affinitas-profiles"))
    assert (full.sweep_seconds, full.concurrency) == (plain.sweep_seconds, plain.concurrency)


def compose(**environment):
    return subprocess.run(
        ["docker-compose", "--env-file", os.devnull, "config", "--format", "json"],
        cwd=DEPLOY / "compose",
        env={"PATH": os.environ["PATH"]} | environment,
        capture_output=True,
        text=True,
    )


@needs_compose
def test_compose_has_no_default_password():
    done = compose()
    assert done.returncode
    assert "set it in .env" in done.stderr


@needs_compose
@pytest.mark.parametrize("tei", ["", "/srv/tei"])
def test_compose_joins_the_services_and_opens_only_wordpress(tei):
    done = compose(**PASSWORDS, TEI=tei)
    assert (done.returncode, done.stderr) == (0, "")
    services = json.loads(done.stdout)["services"]
    ports = [(name, p["host_ip"]) for name, s in services.items() for p in s.get("ports", [])]
    assert ports == [("wordpress", HOST)]

    worker, wordpress = services["worker"], services["wordpress"]
    mounts = {mount["target"]: mount for mount in worker["volumes"]}
    assert mounts["/uploads"]["source"] in {mount["source"] for mount in wordpress["volumes"]}
    assert (mounts["/tei"]["source"], mounts["/tei"]["read_only"]) == (tei or "no-tei", True)
    assert worker["environment"]["AFFINITAS_TEI"] == ("/tei" if tei else "")
    redis = worker["environment"]["AFFINITAS_REDIS_URL"]
    assert redis in wordpress["environment"]["WORDPRESS_CONFIG_EXTRA"]
    for build in (worker["build"], wordpress["build"]):
        assert f" AS {build['target']}\n" in Path(build["context"], build["dockerfile"]).read_text()


def test_the_compose_files_reader_gets_any_password_and_can_only_read(servers):
    password = 'it\'s \\ "$HOME"; --'
    script = f'docker_process_sql() {{ cat; }}; source "{DEPLOY}/compose/add-reader.sh"'
    statements = run("env", f"AFFINITAS_DB_PASSWORD={password}", "bash", "-c", script)
    with servers.mariadb.connect() as root:
        for statement in statements.splitlines():
            root.cursor().execute(statement)
    port = servers.mariadb.port
    with pymysql.connect(host=HOST, port=port, user="affinitas", password=password) as reader:
        cursor = reader.cursor()
        cursor.execute("SHOW GRANTS")
        grants = [grant.partition(" TO ")[0] for (grant,) in cursor]
    servers.mariadb.sql("DROP USER affinitas")
    assert grants == ["GRANT USAGE ON *.*", "GRANT SELECT ON `wordpress`.*"]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to run as two other users")
def test_the_units_user_and_wordpress_can_work_in_one_folder(make_site):
    """With the permissions of docs/install.md, and the settings of the example file."""

    def as_user(name):
        # They may read anything, so that the checkout can lie anywhere, but write only their own.
        caps = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
        return ["setpriv", f"--reuid={name}", "--regid=www-data", "--clear-groups", *caps]

    site = make_site()
    posts = [site.add_manuscript(name, ["x", name]) for name in ("stays", "goes")]
    site.servers.folder.chmod(0o755)
    run("chown", "www-data:", site.uploads, site.root / "wp-config.php")
    run("chmod", "g+ws", site.uploads)
    run("chown", "nobody", site.folder / "store")
    site.web.command[:0] = as_user("www-data")
    site.web.restart()
    site.worker.environment = {name: site.worker_environment[name] for name in example_settings()}
    site.worker.command[:0] = as_user("nobody")
    site.worker.start()
    site.wait_for_publication()
    site.worker.stop()

    assert site.rest("POST", f"wp/v2/pages/{posts[1]}", {"status": "draft"}, "editor").status == 200
    assert list(site.output.iterdir()) == []
    site.worker.start()
    assert site.wait_for_publication()["counts"]["manuscripts"] == 1
