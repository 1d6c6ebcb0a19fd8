"""Label Studio set up for our task, in its fastest form: gunicorn on PostgreSQL."""

import os
import random
import secrets
import subprocess
from urllib.parse import urlsplit

import requests

from benchmarks.production.load import Client, two_prepositions
from predictor.vocabulary import preset
from tests.support.installation import free_port, kill_group, wait_for

_CHOICES = "".join(f'<Choice value="{word}"/>' for word in preset().choices)
_FORM = f"""<View>
  <Image name="photo" value="$photo"/>
  <RectangleLabels name="boxes" toName="photo">
    <Label value="subject"/><Label value="object"/>
  </RectangleLabels>
  <Header value="$sentence"/>
  <Choices name="words" toName="photo" choice="multiple">{_CHOICES}</Choices>
</View>"""
_NO_CALLS_HOME = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
}


class LabelStudio:
    def __init__(self, venv, database_url, folder):
        database = urlsplit(database_url)
        self.venv, self.folder = venv.resolve(), folder
        self.url = f"http://127.0.0.1:{free_port()}"
        self.password = secrets.token_urlsafe()
        self.environment = os.environ | _NO_CALLS_HOME
        self.environment |= {
            "LABEL_STUDIO_BASE_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "core.settings.label_studio",
            "DJANGO_DB": "postgresql",
            "POSTGRE_HOST": database.hostname,
            "POSTGRE_PORT": str(database.port),
            "POSTGRE_USER": database.username,
            "POSTGRE_NAME": database.path.lstrip("/"),
        }

    def __enter__(self):
        self.folder.mkdir()
        [package] = self.venv.glob("lib/python*/site-packages/label_studio")
        python = self.venv / "bin" / "python"
        with (self.folder / "log").open("w") as log:
            options = {"cwd": package, "env": self.environment, "stdout": log, "stderr": log}
            subprocess.run([python, "manage.py", "migrate"], check=True, **options)
            gunicorn = [python, "-m", "gunicorn", "core.wsgi:application", "--timeout=900"]
            gunicorn += [f"--workers={os.cpu_count()}", f"--bind={urlsplit(self.url).netloc}"]
            self.server = subprocess.Popen(gunicorn, start_new_session=True, **options)
        wait_for(lambda: requests.get(f"{self.url}/health/", timeout=300).ok, "Label Studio")
        self.owner = self.sign_up()
        return self

    def __exit__(self, *_):
        kill_group(self.server)

    def sign_up(self):
        browser, page = requests.Session(), f"{self.url}/user/signup/"
        browser.get(page)
        form = {
            "email": f"{secrets.token_hex(6)}@example.test",
            "password": self.password,
            "how_find_us": "Other",
            "elaborate": "benchmark",
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        browser.post(page, data=form, allow_redirects=False).raise_for_status()
        cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
        return Client(self.url, {"Cookie": cookies, "X-CSRFToken": browser.cookies["csrftoken"]})

    def new_project(self, pairs, *, answered=False):
        project = {"title": "Prepositions", "label_config": _FORM, "maximum_annotations": 3}
        number = self.owner.call("POST", "/api/projects/", project)["id"]
        tasks = [_task(index, answered) for index in range(pairs)]
        self.owner.call("POST", f"/api/projects/{number}/import", tasks)
        return number

    def export_seconds(self, project):
        return self.owner.download(f"/api/projects/{project}/export?exportType=JSON")[0]


class Annotator:
    def __init__(self, peer, project):
        self.client, self.project = peer.sign_up(), project
        self._fetch_next()

    def answer(self):
        body = {"result": _ticks(), "project": self.project, "lead_time": 4}
        self.client.call("POST", f"/api/tasks/{self.task}/annotations/", body)
        self._fetch_next()

    def _fetch_next(self):
        self.task = self.client.call("GET", f"/api/projects/{self.project}/next/")["id"]


def _ticks():
    value = {"choices": two_prepositions()}
    return [{"from_name": "words", "to_name": "photo", "type": "choices", "value": value}]


def _box(role):
    value = {side: random.uniform(5, 45) for side in ("x", "y", "width", "height")}
    return {
        "from_name": "boxes",
        "to_name": "photo",
        "type": "rectanglelabels",
        "readonly": True,
        "value": value | {"rectanglelabels": [role]},
    }


def _task(index, answered):
    return {
        "data": {"photo": f"/static/{index // 2}.jpg", "sentence": "The dog is ___ the sofa"},
        "predictions": [{"result": [_box("subject"), _box("object")]}],
        "annotations": [{"result": _ticks()}] if answered else [],
    }
