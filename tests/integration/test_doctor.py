"""`affinitas doctor` and the worker's log: a sentence and a remedy a fault, and no credential."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from affinitas.jobs.environment import read_environment
from affinitas.jobs.link import Link
from stack.servers import Redis
from stack.service import HOST, free_port, wait_until
from tests.support.corpora import tei_around, write_catalogue
from tests.support.loop import NO_SWEEP, all_bytes, wait_for_contents, wait_for_failure

PASSWORD = "sw0rd/f?sh#@:%"


def command(site, name, **variables):
    changed = {f"AFFINITAS_{key}": str(value) for key, value in variables.items()}
    done = subprocess.run(
        [Path(sys.executable).with_name("affinitas"), name],
        env={"PATH": os.environ["PATH"]} | site.worker_environment | changed,
        capture_output=True,
        text=True,
    )
    said = done.stdout + done.stderr
    assert "Traceback" not in said
    assert_no_credentials(site, said)
    return done.returncode, said


def assert_no_credentials(site, text):
    assert "sw0rd" not in text
    assert site.worker_environment["AFFINITAS_DB_PASSWORD"] not in text


def faults(site, **variables):
    """What the doctor says of each part that is at fault."""
    status, said = command(site, "doctor", **variables)
    found = dict(re.findall(r"^FAULT  (.+?): (.+; .+\.)$", said, re.MULTILINE))
    assert (status, len(found)) == (bool(found), said.count("FAULT"))
    return found


@pytest.fixture(scope="module")
def guarded(servers, tmp_path_factory):
    """A Redis with a password, on a port, a socket and a port with TLS. Its URLs, by kind."""
    folder = servers.folder / "guarded"
    folder.mkdir()
    key, certificate, port = folder / "key.pem", folder / "certificate.pem", free_port()
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={HOST}"
    more = ["-addext", f"subjectAltName=IP:{HOST}", "-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request.split(), *more], check=True, capture_output=True)
    tls = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    server = Redis(folder, PASSWORD, ["--tls-port", str(port), *tls])
    server.start()
    # A user who may touch only this application's keys, as on a shared server.
    server.client().execute_command("ACL SETUSER edition on ~mine:* +@all", f">{PASSWORD}")
    login = f":{quote(PASSWORD, safe='')}@"
    yield (
        server,
        {
            "shared": f"redis://edition{login}{HOST}:{server.port}/3",
            "socket": f"unix://{login}{server.socket}?db=3",
            "tls": f"rediss://{login}{HOST}:{port}/3?ssl_ca_certs={certificate}",
        },
    )
    server.stop()


@pytest.mark.parametrize("kind", ["shared", "socket", "tls"])
def test_redis_with_a_password_a_socket_or_tls(make_site, guarded, kind):
    server, urls = guarded
    constants = {"AFFINITAS_REDIS_URL": urls[kind], "AFFINITAS_REDIS_PREFIX": "mine:"}
    redis = server.client(3)
    redis.flushdb()
    foreign = {"jobs", "celery", "affinitas:jobs"}
    for key in foreign:
        redis.lpush(key, "another application's")
    site = make_site(constants=constants, worker_environment=NO_SWEEP)
    site.worker.ready = lambda: redis.exists("mine:worker")
    site.worker.start()
    site.wait_for_publication()
    site.add_manuscript("a", ["A"])
    wait_for_contents(site, {"a": ["A"]})
    assert faults(site) == {}
    assert {key for key in redis.scan_iter() if not key.startswith("mine:")} == foreign
    assert [redis.llen(key) for key in foreign] == [1, 1, 1]
    status = site.rest("GET", "affinitas/v1/status", role="editor").text
    assert_no_credentials(site, site.worker.log() + status + str(all_bytes(site.output)))


def test_a_url_means_the_same_to_the_plugin_and_the_worker(make_site, guarded):
    server, urls = guarded
    server.client().execute_command("ACL SETUSER open on nopass ~* +@all")
    address, password = f"{HOST}:{server.port}", quote(PASSWORD, safe="")
    unvouched, misnamed = (
        urls["tls"].partition("?")[0],
        urls["tls"].replace(f"@{HOST}", "@localhost"),
    )
    site = make_site()
    for url, works in [
        (f" REDIS://:{password}@{address}/3 ", True),
        (f"redis://{address}?db=3&password={password}", True),
        (f"redis://{address}?username=edition&password={password}", True),
        (f"redis://open@{address}", True),
        (f"redis://{password}@{address}", False),  # that is a user's name
        (unvouched, False),
        (f"{unvouched}?ssl_cert_reqs=none", True),
        (misnamed, False),
        (f"{misnamed}&ssl_check_hostname=False", True),
    ]:
        site.define(AFFINITAS_REDIS_URL=url)
        link = Link(read_environment(site.worker_environment | {"AFFINITAS_REDIS_URL": url}))
        plugin = site.php(r"return Affinitas\with_redis( fn ( $redis ) => $redis->ping(), 5 );")
        assert (bool(plugin), bool(link.attempt(link.client.ping))) == (works, works), url


def test_a_sound_installation_passes_and_is_left_as_it_was(module_site, tmp_path):
    before = sorted(module_site.uploads.rglob("*"))
    write_catalogue(tmp_path / "tei", {"a": ["A"]})
    status, said = command(module_site, "doctor", TEI=tmp_path / "tei", STORE=tmp_path / "store")
    assert status == 0
    parts = ["Database", "Redis", "Store", "Settings", "Uploads", "TEI folder"]
    assert re.findall(r"^ok +(.+?):", said, re.MULTILINE) == parts
    assert sorted(module_site.uploads.rglob("*")) == before
    assert not (tmp_path / "store").exists()


def test_faults_of_the_database_redis_and_folders_are_told_together(module_site, guarded, tmp_path):
    server, urls = guarded
    (tmp_path / "file").touch()
    absent, port = tmp_path / "absent", server.port
    for variables, expected in [
        (
            {"DB_PASSWORD": PASSWORD, "REDIS_URL": f"redis://:sw0rd@{HOST}:{port}", "TEI": absent},
            {
                "Database": "refused the login",
                "Redis": "refused the login",
                "TEI folder": "No such",
            },
        ),
        (
            {
                "DB_HOST": f"localhost:{absent}",
                "REDIS_URL": f"unix://:sw0rd@{absent}",
                "TEI": tmp_path,
            },
            {"Database": "be reached", "Redis": "be reached", "TEI folder": "no XML file"},
        ),
        (
            {"DB_NAME": "absent", "REDIS_URL": urls["tls"].partition("?")[0], "UPLOADS": absent},
            {"Database": "AFFINITAS_DB_NAME", "Redis": "certificate", "Uploads": "No such"},
        ),
        (
            {"TABLE_PREFIX": "no_", "REDIS_URL": urls["shared"], "STORE": tmp_path / "file/store"},
            {"Database": "$table_prefix", "Redis": "denies", "Store": "Not a directory"},
        ),
    ]:
        found = faults(module_site, **variables)
        assert found.keys() == expected.keys()
        assert all(expected[part] in found[part] for part in found), found


def test_tei_files_that_yield_no_text(module_site, tmp_path):
    (tmp_path / "a.xml").write_text("<TEI>")
    assert "No XML file" in faults(module_site, TEI=tmp_path)["TEI folder"]
    (tmp_path / "b.xml").write_text(tei_around('<msContents><msItem corresp="BK.1"/></msContents>'))
    assert "but capitularia does" in faults(module_site, TEI=tmp_path)["TEI folder"]


def test_faults_inside_wordpress(make_site):
    site = make_site(settings={"parent": "codices"})
    site.sql("UPDATE wp_options SET option_value = 'media' WHERE option_name = 'upload_path'")
    site.redis.set("affinitas:jobs", "another application's")
    found = faults(site)
    assert "no page with the path 'codices'" in found["Settings"]
    assert "keeps its uploads in 'media'" in found["Uploads"]
    assert "prefix" in found["Redis"]
    site.deactivate()
    assert "active on no site" in faults(site)["Database"]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs the right to give a folder away")
def test_a_folder_that_wordpress_could_not_empty(make_site):
    site = make_site()
    site.output.mkdir(mode=0o755)
    os.chown(site.output, 1, -1)
    assert "could not take the files" in faults(site)["Uploads"]
    site.output.chmod(0o2775)
    assert faults(site) == {}


def test_a_wrong_variable_ends_the_worker_with_one_sentence(module_site):
    status, said = command(module_site, "worker", REDIS_URL=f"redis://:{PASSWORD}@{HOST}")
    assert status == 2
    assert re.fullmatch(r"affinitas: AFFINITAS_REDIS_URL cannot be read; .+\.\n", said)


def test_the_worker_names_a_wrong_password_once_and_waits(make_site):
    site = make_site(worker_environment={"AFFINITAS_SWEEP_SECONDS": "0.2"})
    site.worker.environment["AFFINITAS_DB_PASSWORD"] = PASSWORD
    site.worker.start()
    first = wait_for_failure(site, "database-login")
    wait_until(lambda: wait_for_failure(site, "database-login")["time"] > first["time"] + 2)
    assert 1 <= site.worker.log().count("The database refused the login;") <= 2  # queue and sweep
    assert "Traceback" not in site.worker.log()
    assert_no_credentials(site, site.worker.log() + str(first))
    user = site.worker_environment["AFFINITAS_DB_USER"]
    site.sql("ALTER USER %s@localhost IDENTIFIED BY %s", user, PASSWORD)
    site.wait_for_publication()
