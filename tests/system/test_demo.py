"""`locative demo` as a newcomer meets it: from a wheel, far from the checkout."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.support.installation import Installation, kill_group, wait_for
from tests.support.programs import need_module

CHECKOUT = Path(__file__).parents[2]


class FromWheel(Installation):
    """The wheel's own files, over this environment's libraries."""

    def __init__(self, folder):
        self.site = folder / "site"
        super().__init__(folder / "home", PYTHONPATH=str(self.site))
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        alone = ["--no-deps", "--no-index", "--no-build-isolation"]
        subprocess.run([*pip, "wheel", *alone, "--wheel-dir", folder, CHECKOUT], check=True)
        [wheel] = folder.glob("*.whl")
        install = [*pip, "install", *alone, "--no-compile", "--target", self.site, wheel]
        subprocess.run(install, check=True)

    def command(self, *arguments):
        return [str(self.site / "bin" / "locative"), *map(str, arguments)]

    def demo(self):
        self.log.write_text("")
        server = self.start("demo", "--port", self.port)

        def links():
            assert server.poll() is None, self.log.read_text()
            return re.search(r"(http\S+/join/\S+)\n.*(http\S+/sign-in/\S+)\n", self.log.read_text())

        return server, *wait_for(links, "the links", 200).groups()


@pytest.fixture
def installed(tmp_path, monkeypatch):
    need_module("hatchling")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    with FromWheel(tmp_path) as installation:
        yield installation


def submit(browser, url, **fields):
    """Open a page, and send its form with the hidden fields that it holds."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get(url).text)
    page = browser.post(url, dict(hidden) | fields)
    assert page.ok, page.text
    return page


def test_the_demo_runs_from_a_wheel_and_keeps_answers(installed):
    templates = installed.evaluate("str(__import__('predictor.bundled').bundled.TEMPLATES)")
    assert Path(templates).is_relative_to(installed.site)
    server, join_link, admin_link = installed.demo()

    annotator = requests.Session()
    screen = submit(annotator, join_link, consent="yes").text
    for asset in re.findall(r'"(/static/[^"]+)"', screen):
        assert annotator.get(installed.url + asset).ok, asset
    annotator.headers["Authorization"] = "Bearer " + re.search(r'"token": "(.+?)"', screen)[1]
    task = annotator.post(f"{installed.url}/api/studies/demo/next/").json()["tasks"][0]
    assert {task["subject"]["label"], task["object"]["label"]} == {"cat", "sofa"}
    assert task["suggestions"]
    assert annotator.get(installed.url + task["image_url"]).content.startswith(b"\xff\xd8")
    answer = {"prepositions": ["near"]}
    assert annotator.put(f"{installed.url}/api/tasks/{task['id']}/answer/", json=answer).ok

    assert "a simulated crowd" in submit(requests.Session(), admin_link).text
    assert not requests.get(admin_link).ok

    second = installed.run("demo", "--port", installed.port, check=False)
    assert second.returncode == 1
    assert "Try another --port" in second.stderr and "Traceback" not in second.stderr

    kill_group(server, signal.SIGINT)
    assert "Traceback" not in installed.log.read_text()
    _, same_link, admin_link = installed.demo()
    assert same_link == join_link
    admin = requests.Session()
    submit(admin, admin_link)
    [pair] = admin.get(f"{installed.url}/api/studies/demo/export.json").json()["pairs"]
    assert pair["answers"][0]["prepositions"] == ["near"]
    assert not list(Path().iterdir())
