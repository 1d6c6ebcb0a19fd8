"""Writing a release's zip. Loads NumPy: for jobs and commands."""

import hashlib
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

import orjson
from django.conf import settings
from django.core.files.storage import default_storage

from annotator.errors import Conflict
from annotator.reports.exports.files import SCHEMA_FILE, in_batches, json_lines
from annotator.reports.exports.records import FORMAT_VERSION, Record, records, study_record
from annotator.reports.exports.selection import Selection
from annotator.reports.exports.snapshot import snapshot
from annotator.reports.exports.table import csv_header, csv_rows
from annotator.reports.releases.card import dataset_card
from annotator.reports.releases.croissant import croissant
from annotator.reports.releases.edition import Edition
from annotator.reports.releases.facts import Facts, left_out
from annotator.reports.releases.splits import photo_path, split_of
from annotator.services.progress import Progress

_CHUNK_BYTES = 2**20
_READABLE_FILE = 0o100644 << 16


def write_archive(edition: Edition, file: IO[bytes], progress: Progress) -> dict[str, int]:
    """Returns the counts of images, pairs, answers, annotators and photos."""
    study, facts = edition.study, Facts(edition.study.vocabulary)
    photos: dict[str, str] = {}  # path in the zip → name in storage
    with ExitStack() as stack:
        drafts = defaultdict[str, IO[bytes]](
            lambda: stack.enter_context(TemporaryFile(dir=settings.HOME))
        )
        progress.start("Writing the data")
        with snapshot():
            facts.read(_write_data(edition, drafts, photos, progress))
            exclusions = left_out(study)
        if not facts.totals["pairs"]:
            raise Conflict("There is nothing to release: no answered pair fits these choices.")

        progress.start("Measuring agreement and baselines")
        archive = _Archive(stack.enter_context(zipfile.ZipFile(file, "w")), edition)
        archive.add_bytes("README.md", dataset_card(edition, facts, exclusions).encode())
        progress.start("Packing", len(drafts) + len(photos))
        for path, draft in sorted(drafts.items()):
            archive.add(path, draft)
            progress.advance()
        for path, stored_as in photos.items():
            with default_storage.open(stored_as) as photo:
                archive.add(path, photo, zipfile.ZIP_STORED)
            progress.advance()
        archive.add_json("study.json", {"format_version": FORMAT_VERSION, **study_record(study)})
        archive.add_json("croissant.json", croissant(edition, archive.checksums))
        archive.add_bytes(SCHEMA_FILE.name, SCHEMA_FILE.read_bytes())
        sums = "".join(f"{digest}  {path}\n" for path, digest in sorted(archive.checksums.items()))
        archive.add_bytes("SHA256SUMS", sums.encode())
    return facts.counts() | {"photos": len(photos)}


def _write_data(
    edition: Edition, drafts: Mapping[str, IO[bytes]], photos: dict[str, str], progress: Progress
) -> Iterator[Record]:
    """Write each record to its files, note its photo, and pass it on."""
    study, details = edition.study, edition.details
    stored = dict(
        study.images.exclude(file="").values_list("name", "file") if details.photos else ()
    )
    selection = Selection(completed=details.completed, unassisted=details.unassisted)
    drafts["answers.csv"].write(csv_header(["split"]))
    for batch in in_batches(records(study, selection), progress.advance):
        for record in batch:
            image = record["image"]
            split = split_of(image)
            path = photo_path(image, stored[image]) if image in stored else None
            record |= {"split": split, "file_name": path}
            drafts[f"data/{split}.jsonl"].write(json_lines([record]))
            if path:
                photos[path] = stored[image]
                drafts[f"photos/{split}/metadata.jsonl"].write(json_lines([_folder_row(record)]))
        drafts["answers.csv"].write(csv_rows(batch))
        yield from batch


def _folder_row(record: Record) -> Record:
    """For ``imagefolder``, which infers types from each split: no nulls, and no mixed numbers."""
    row = {"file_name": record["file_name"].rpartition("/")[2], "image_name": record["image"]}
    for role in ("subject", "object"):
        row[f"{role}_label"] = record[role]["label"]
        row[f"{role}_box"] = list(map(float, record[role]["box"]))
    return row | {name: record[name] for name in ("width", "height", "prepositions")}


class _Archive:
    """A zip of one folder, which remembers the checksum of each file."""

    def __init__(self, zipped: zipfile.ZipFile, edition: Edition) -> None:
        self._zipped, self._edition = zipped, edition
        self.checksums: dict[str, str] = {}

    def add(self, path: str, source: IO[bytes], compression: int = zipfile.ZIP_DEFLATED) -> None:
        edition, digest = self._edition, hashlib.sha256()
        entry = zipfile.ZipInfo(f"{edition.name}/{path}", edition.created_at.timetuple()[:6])
        entry.compress_type, entry.external_attr = compression, _READABLE_FILE
        entry.file_size = source.seek(0, io.SEEK_END)  # tells zipfile whether it needs ZIP64
        source.seek(0)
        with self._zipped.open(entry, "w") as target:
            while chunk := source.read(_CHUNK_BYTES):
                digest.update(chunk)
                target.write(chunk)
        self.checksums[path] = digest.hexdigest()

    def add_bytes(self, path: str, content: bytes) -> None:
        self.add(path, io.BytesIO(content))

    def add_json(self, path: str, value: object) -> None:
        options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        self.add_bytes(path, orjson.dumps(value, option=options))
