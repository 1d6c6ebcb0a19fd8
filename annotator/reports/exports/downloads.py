"""Sending large files over HTTP without getting in annotators' way.

An export is written to a temporary file at full speed, so that a slow client never keeps a
snapshot open. One that would keep the interpreter from annotators' requests is left to the
``export`` command, at low priority, and sent as it grows.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from annotator.errors import TooMany
from annotator.models import Study
from annotator.models.releases import Release
from annotator.reports.activity import people_are_working
from annotator.reports.exports.files import MEDIA_TYPES, export_size, write_export
from annotator.reports.exports.selection import SWITCHES, Selection

# A download holds one of a worker's threads until the client has nearly all of it.
DOWNLOADS_AT_ONCE = 4
TINY_ROWS = 2_000  # fits the server's buffer, so holds no thread
LARGE_ROWS = 50_000  # takes about as long as starting a process
BUSY_IF_SEEN_WITHIN = timedelta(seconds=2)

_CHUNK_BYTES = 2**18
_POLL_SECONDS = 0.02
_NICENESS = 10  # someone is waiting, and at 19 a busy server would all but starve it
_slots = threading.BoundedSemaphore(DOWNLOADS_AT_ONCE)
_in_this_process = threading.Lock()  # two at once would only fight for the interpreter


class ExportFailed(Exception):
    """Raised midway, it makes the server break the connection, so the client sees a failure."""


class _Body:
    """Chunks, and what to let go of when the response ends or the client leaves."""

    def __init__(self, chunks: Iterator[bytes], held: ExitStack) -> None:
        self._chunks = chunks
        self.close = held.pop_all().close

    def __iter__(self) -> Iterator[bytes]:
        return self._chunks


def export_response(study: Study, file_format: str, selection: Selection) -> StreamingHttpResponse:
    rows = export_size(study, selection, LARGE_ROWS)
    loads_numpy = selection.features or study.consensus == Study.Consensus.WEIGHTED
    loads_numpy |= file_format == "captions"
    is_heavy = rows >= LARGE_ROWS or loads_numpy
    is_in_the_way = rows >= TINY_ROWS and people_are_working(BUSY_IF_SEEN_WITHIN)
    with ExitStack() as held:
        if rows >= TINY_ROWS or loads_numpy:
            _take_slot(held)
        spool = held.enter_context(TemporaryFile(dir=settings.HOME))
        if (is_heavy or is_in_the_way) and _can_hand_over():
            chunks = _follow(_start_command(study, file_format, selection, spool, held), spool)
            # Waiting for the first chunk gives an early failure a status of its own.
            chunks, size = chain([next(chunks, b"")], chunks), None
        else:
            with _in_this_process:
                write_export(study, file_format, selection, spool, _let_others_run)
            size = spool.tell()
            spool.seek(0)
            chunks = _chunks(spool)
        name = f"{study.slug}.{file_format}" + ".json" * (file_format == "captions")
        return _attachment(_Body(chunks, held), name, MEDIA_TYPES[file_format], size)


def release_response(release: Release) -> StreamingHttpResponse:
    with ExitStack() as held:
        _take_slot(held)
        chunks = _chunks(held.enter_context(default_storage.open(release.file)))
        name = f"{release.name}.zip"
        return _attachment(_Body(chunks, held), name, "application/zip", release.size)


def _can_hand_over() -> bool:
    """Another process could not see a transaction, and Windows cannot follow a growing file."""
    return not connection.in_atomic_block and sys.platform != "win32"


def _take_slot(held: ExitStack) -> None:
    if not _slots.acquire(blocking=False):
        raise TooMany("The server is busy with other downloads. Try again in a few seconds.")
    held.callback(_slots.release)


def _let_others_run(written: int) -> None:
    time.sleep(0)  # or each waiting request would sit out the interpreter's turn, many times


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK_BYTES), b"")


def _start_command(
    study: Study, file_format: str, selection: Selection, spool: IO[bytes], held: ExitStack
) -> subprocess.Popen[bytes]:
    options = [f"--{name.replace('_', '-')}" for name in SWITCHES if getattr(selection, name)]
    if selection.since:
        options.append(f"--since={selection.since.isoformat()}")
    command = ["export", f"--study={study.slug}", f"--format={file_format}", "--quiet", *options]
    child = held.enter_context(
        subprocess.Popen([sys.executable, "-m", "annotator", *command], stdout=spool)
    )
    held.callback(child.kill)
    with suppress(ProcessLookupError):
        os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
    return child


def _follow(child: subprocess.Popen[bytes], spool: IO[bytes]) -> Iterator[bytes]:
    sent = 0
    while True:
        status = child.poll()
        if status:
            raise ExportFailed(f"The export ended with status {status}.")
        if chunk := os.pread(spool.fileno(), _CHUNK_BYTES, sent):
            sent += len(chunk)
            yield chunk
        if len(chunk) < _CHUNK_BYTES:
            if status == 0:
                return
            time.sleep(_POLL_SECONDS)


def _attachment(body: _Body, name: str, media_type: str, size: int | None) -> StreamingHttpResponse:
    response = StreamingHttpResponse(body, content_type=media_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    response["Cache-Control"] = "private, no-store"
    if size is not None:
        response["Content-Length"] = size
    return response
