"""The Compose file's commands as plain processes, several servers on S3, and a TLS proxy."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

import pytest
import requests
import yaml

from tests.support.crowd import SUGGESTING, RemoteAnnotator, wait_for_suggestions
from tests.support.installation import Installation, free_port, kill_group, wait_for
from tests.support.programs import ROOT, need_module, need_program
from tests.support.voc import write_voc

NGINX = """
daemon off; pid {folder}/nginx.pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
    location / {{ proxy_pass {upstream}; }}
  }}
}}"""


@contextmanager
def running(*command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, start_new_session=True, **quiet)
    try:
        yield
    finally:
        kill_group(process)


def compose_config(**environment):
    environment["PATH"] = os.environ["PATH"]
    with tempfile.NamedTemporaryFile() as no_settings:
        command = [need_program("docker-compose"), "--env-file", no_settings.name, "config"]
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_the_compose_file_has_no_password_of_its_own():
    refused = compose_config()
    assert refused.returncode
    assert "POSTGRES_PASSWORD" in refused.stderr


@pytest.fixture
def bucket():
    need_module("moto")
    port = free_port()
    with running(sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)):
        wait_for(lambda: requests.put(f"http://127.0.0.1:{port}/studies").ok, "the S3 mock")
        yield {
            "LOCATIVE_S3_BUCKET": "studies/lab",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_EC2_METADATA_DISABLED": "true",
        }


def test_the_compose_services_run_a_study_sharing_only_database_and_bucket(
    postgres, redis, bucket, tmp_path
):
    services = yaml.safe_load(compose_config(POSTGRES_PASSWORD="test").stdout)["services"]
    assert all("healthcheck" in service for service in services.values())
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, **bucket}
    with ExitStack() as stack:
        machines = []
        for number, name in enumerate(["web", "web", "worker", "sweep"]):
            machine = stack.enter_context(Installation(tmp_path / f"{name}{number}", **shared))
            local = {"8000": machine.port, "0.0.0.0": "127.0.0.1"}
            service = services[name]
            machine.start(*(local.get(word, word) for word in service["command"][1:]))
            check = [local.get(word, word) for word in service["healthcheck"]["test"][2:]]
            machines.append((machine, check))
        for machine, check in machines:
            wait_for(lambda m=machine, c=check: not m.run(*c, check=False).returncode, check)
        first, second = (machine for machine, _ in machines[:2])

        study = first.study_of(write_voc(tmp_path / "voc", 130), *SUGGESTING)
        annotator = RemoteAnnotator(first.url, study)
        annotator.work(limit=80)
        annotator.url = second.url
        task = annotator.work(limit=160)["tasks"][0]
        assert annotator.session.get(second.url + task["image_url"]).content[:2] == b"\xff\xd8"
        wait_for_suggestions(second.url, study)

        browser = requests.Session()
        first.sign_in(browser)
        assert browser.get(f"{second.url}/studies/s/", allow_redirects=False).status_code == 200
        assert second.json("backup", tmp_path / "backup.zip")["files"] == 130
    assert not list(tmp_path.glob("*/files"))


def test_behind_nginx_with_tls_the_public_address_is_the_only_setting(tmp_path):
    nginx, port = need_program("nginx"), free_port()
    public = f"https://localhost:{port}"
    certificate = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    certificate += ["-addext", "subjectAltName=DNS:localhost"]
    certificate += ["-keyout", tmp_path / "key.pem", "-out", tmp_path / "cert.pem"]
    subprocess.run([need_program("openssl"), *certificate], check=True, capture_output=True)
    browser = requests.Session()
    browser.trust_env, browser.verify = False, str(tmp_path / "cert.pem")

    with Installation(tmp_path / "home", LOCATIVE_URL=public) as site:
        assert "no issues (0 silenced)" in site.run("check", "--deploy").stdout
        study = site.study_of(write_voc(tmp_path / "voc", 2), "id_parameter=PID")
        site.serve("--workers", 1)
        config = tmp_path / "nginx.conf"
        config.write_text(NGINX.format(folder=tmp_path, port=port, upstream=site.url))
        with running(nginx, "-e", "stderr", "-c", config):
            wait_for(lambda: browser.get(f"{public}/healthz").ok, "nginx")
            link, home = site.sign_in(browser)
            assert (home.status_code, home.url.startswith(public)) == (200, True)
            assert browser.get(f"{public}/studies/s/", allow_redirects=False).status_code == 200
            assert all(cookie.secure for cookie in browser.cookies)
            assert "max-age" in home.headers["Strict-Transport-Security"]
            assert "unsafe" not in home.headers["Content-Security-Policy"]

            assert browser.get(study["join_url"], params={"PID": "worker-77"}).ok
            assert browser.post(study["join_url"], params={"PID": "worker-77"}).status_code == 403
            browser.get(link)
    log = site.log.read_text()
    assert "/join/s/" in log
    for secret in (study["join_key"], link.split("/")[-2], "worker-77"):
        assert secret not in log
