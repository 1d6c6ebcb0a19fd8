"""Time and memory of a training run in a simulated study, and its longest write transaction.

python -m benchmarks.training_in_a_study [--answers 1000000]
"""

import argparse
import resource
import tempfile
import time

from benchmarks.scratch import install


class WriteClock:
    """Notes how long each transaction on SQLite keeps other writers waiting."""

    def __init__(self):
        self.began, self.lengths = None, []

    def __call__(self, statement):
        if statement == "BEGIN IMMEDIATE":
            self.began = time.thread_time()
        elif statement == "COMMIT" and self.began is not None:
            self.lengths.append(time.thread_time() - self.began)
            self.began = None


def measure(answers):
    from django.db import connection

    from annotator.models import Study
    from annotator.services.progress import Progress
    from annotator.services.suggesting import store_suggestions
    from annotator.services.training import train_study
    from benchmarks.filling import fill

    study = Study.objects.create(slug="large", title="Large", suggestions="on")
    fill(study, answers // study.answers_per_pair, answered_share=1, participants=300)
    connection.connection.set_trace_callback(clock := WriteClock())
    for name, work in (("Training and figures", train_study), ("Suggestions", store_suggestions)):
        start = time.process_time()
        work(study, Progress())
        print(f"{name}: {time.process_time() - start:.1f} CPU seconds", flush=True)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    print(f"Longest of {len(clock.lengths)} writes: {1000 * max(clock.lengths):.0f} ms of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    answers = parser.parse_args().answers
    with tempfile.TemporaryDirectory() as home:
        install(home)
        measure(answers)


if __name__ == "__main__":
    main()
