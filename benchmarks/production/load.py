"""A light load client. It shares the machine with the server, and both tools get the same one."""

import http.client
import random
import statistics
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import orjson

from predictor.vocabulary import preset


class Refused(Exception):
    pass


class Client:
    """One keep-alive connection to a server on loopback."""

    def __init__(self, url, headers=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=900)
        self.headers = {"Content-Type": "application/json", **(headers or {})}

    def open(self, method, path, body=None):
        content = None if body is None else orjson.dumps(body)
        try:
            self.connection.request(method, path, content, self.headers)
            reply = self.connection.getresponse()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        if reply.status >= 400:
            raise Refused(f"{reply.status} {reply.read()[:80]!r}")
        return reply

    def call(self, method, path, body=None):
        return orjson.loads(self.open(method, path, body).read())

    def download(self, path):
        """The seconds that it takes to receive all of a file, and its number of bytes."""
        start, size = time.perf_counter(), 0
        reply = self.open("GET", path)
        while chunk := reply.read(2**20):
            size += len(chunk)
        return time.perf_counter() - start, size


def two_prepositions():
    return random.sample(preset().prepositions, 2)


@dataclass
class Result:
    seconds: float = 0
    times: list = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)

    @property
    def per_second(self):
        return len(self.times) / self.seconds

    @property
    def median_ms(self):
        return 1000 * statistics.median(self.times)

    @property
    def p95_ms(self):
        return 1000 * statistics.quantiles(self.times, n=20)[-1]

    def __add__(self, other):
        return Result(
            self.seconds + other.seconds, self.times + other.times, self.errors + other.errors
        )


def drive(annotators, *, seconds, every=0.0, until=lambda: False):
    """Have each annotator answer and fetch the next task: flat out, or once ``every`` seconds."""
    result, start = Result(), time.perf_counter()
    deadline = start + seconds

    def shift(annotator):
        due = start + random.uniform(0, every)
        while due < deadline and not until():
            time.sleep(max(0, due - time.perf_counter()))
            began = time.perf_counter()
            try:
                annotator.answer()
                result.times.append(time.perf_counter() - began)
            except (Refused, OSError, http.client.HTTPException) as error:
                result.errors[str(error)] += 1
                time.sleep(0.1)
            due = max(due + every, time.perf_counter())

    threads = [threading.Thread(target=shift, args=[annotator]) for annotator in annotators]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    result.seconds = time.perf_counter() - start
    return result
