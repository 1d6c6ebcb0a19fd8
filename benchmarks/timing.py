"""Processor time, which other work on the machine disturbs less than wall time."""

import time


def timed(work, repeats=1):
    """What ``work()`` returns, and the CPU seconds of its fastest run, over all threads."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return result, min(times)
