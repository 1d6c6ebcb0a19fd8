"""Annotators who work over HTTP, as the page does: they retry until the server says yes."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.support.installation import wait_for
from tests.support.voc import true_answer

PATIENCE_SECONDS = 200
# Everyone sees suggestions, and what a probing newcomer reserves soon comes back.
SUGGESTING = ("suggestions=on", "control_share=0", "answers_per_pair=1", "reservation_minutes=0.1")


class RemoteAnnotator:
    def __init__(self, url, study, pause=0.0):
        self.url, self.slug, self.pause = url, study["slug"], pause
        self.session = requests.Session()
        self.deadline = time.monotonic() + PATIENCE_SECONDS
        self.faults = []  # every request that had to be sent again
        self.acknowledged = []  # (image, subject label, object label)
        body = {"key": study["join_key"], "consent": True}
        token = self._send("POST", f"/api/studies/{self.slug}/participants/", body)["token"]
        self.session.headers["Authorization"] = f"Bearer {token}"

    def next(self):
        return self._send("POST", f"/api/studies/{self.slug}/next/")

    def work(self, limit=None):
        queue = self.next()
        while queue["state"] != "done" and len(self.acknowledged) != limit:
            if queue["state"] == "wait":
                time.sleep(0.1)
                queue = self.next()
                continue
            task = queue["tasks"][0]
            time.sleep(self.pause)
            body = {"prepositions": true_answer(task)}
            queue = self._send("PUT", f"/api/tasks/{task['id']}/answer/", body)
            self.acknowledged.append(_name(task))
        return queue

    def _send(self, method, path, body=None):
        while time.monotonic() < self.deadline:
            try:
                reply = self.session.request(method, self.url + path, json=body, timeout=30)
            except requests.RequestException as error:
                self.faults.append(type(error).__name__)
            else:
                if reply.status_code < 500:
                    assert reply.ok, reply.text
                    return reply.json()
                self.faults.append(reply.status_code)
            time.sleep(0.2)
        raise AssertionError(f"the study did not finish; last faults: {self.faults[-3:]}")


def work_together(crowd, meanwhile=lambda: None):
    with ThreadPoolExecutor(len(crowd)) as pool:
        shifts = [pool.submit(annotator.work) for annotator in crowd]
        meanwhile()
        for shift in shifts:
            shift.result()


def assert_complete(installation, study, crowd):
    """Each pair has exactly its answers, from different people, and each is one that was sent."""
    export = installation.run("export", "--study", study["slug"], "--format", "jsonl", "--all")
    records = [json.loads(line) for line in export.stdout.splitlines()]
    for record in records:
        names = [answer["annotator"] for answer in record["answers"]]
        assert len(names) == len(set(names)) == study["answers_per_pair"], record
    stored = sorted(_name(record) for record in records for _ in record["answers"])
    assert stored == sorted(name for annotator in crowd for name in annotator.acknowledged)


def _name(pair):
    return pair["image"], pair["subject"]["label"], pair["object"]["label"]


def acknowledged(crowd):
    return sum(len(annotator.acknowledged) for annotator in crowd)


def wait_for_suggestions(url, study):
    """A newcomer's task, once there is a model to suggest something for it."""

    def suggested_task():
        time.sleep(2)
        task = RemoteAnnotator(url, study).next()["tasks"][0]
        return task["suggestions"] and task

    return wait_for(suggested_task, "suggestions", seconds=120)
