"""The way in: a folder, a zip or an annotation file, as scenes with their photos."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from predictor import photos
from predictor.errors import InputError
from predictor.formats import yolo
from predictor.formats.detection import read_annotations
from predictor.formats.drafts import Draft, Record, skipping
from predictor.formats.files import File, folder_files, local_file, zip_files
from predictor.formats.matching import Entry, matched, named, unannotated
from predictor.formats.names import check_format
from predictor.formats.photo_index import PhotoIndex
from predictor.formats.placing import placed
from predictor.formats.placing_records import placed_records
from predictor.formats.report import Report
from predictor.formats.values import naming
from predictor.scene import Scene

THREADS = min(4, os.cpu_count() or 1)
NEARBY_DEPTH = 2  # how far below a lone annotation file its photos are sought


@dataclass(frozen=True, slots=True)
class Item:
    scene: Scene
    photo: File | None  # None where it was not found
    records: Sequence[Record] = ()  # from one of our exports: exactly the pairs that it lists


class Ready(NamedTuple):
    item: Item
    photo: photos.Photo | None


@dataclass(frozen=True)
class Dataset:
    """Annotations are read already; photos are opened as you go, adding to the report."""

    format: str
    entries: list[Entry]
    report: Report

    def __len__(self) -> int:
        return len(self.entries)

    def scenes(self) -> Iterator[Item]:
        """Every scene, with or without its photo, of which only the header is read."""
        for entry in self.entries:
            frame = None
            with skipping(self.report, entry.photo.name if entry.photo else ""):
                frame = photos.frame_of(entry.photo) if entry.photo else None
            if (frame or not entry.photo) and (item := self._item(entry, frame)):
                yield item

    def with_photos(self) -> Iterator[Ready | None]:
        """For each entry, its scene and its photo fit to serve; None if it had to be skipped.

        Only one of our exports goes on without its photo, as its answers are worth keeping.
        """
        with ThreadPoolExecutor(THREADS) as pool:
            # A short queue keeps the threads busy and only a few photos in memory.
            queue: deque[tuple[Entry, Future[photos.Photo] | None]] = deque()
            for entry in self.entries:
                preparing = pool.submit(photos.prepare, entry.photo) if entry.photo else None
                queue.append((entry, preparing))
                if len(queue) > 4 * THREADS:
                    yield self._finished(*queue.popleft())
            while queue:
                yield self._finished(*queue.popleft())

    def _finished(self, entry: Entry, preparing: Future[photos.Photo] | None) -> Ready | None:
        photo = None
        if entry.photo and preparing:
            with skipping(self.report, entry.photo.name):
                photo = preparing.result()
        elif not entry.draft.records:
            wanted = entry.name if entry.draft.stem else entry.draft.reference
            self.report.skip(entry.draft.source, f"its photo {wanted} is missing")
            self.report.count("missing", wanted)
        if not photo and not entry.draft.records:
            return None
        item = self._item(entry, photo.frame if photo else None)
        return Ready(item, photo) if item else None

    def _item(self, entry: Entry, frame: photos.Frame | None) -> Item | None:
        draft = entry.draft
        with skipping(self.report, draft.source, "" if draft.stem else entry.name):
            if draft.records:
                scene, records = placed_records(entry.name, draft, frame, self.report)
                return Item(scene, entry.photo, records)
            return Item(placed(entry.name, draft, frame, self.report), entry.photo)
        return None


@contextmanager
def open_dataset(
    path: str | Path,
    images: str | Path | None = None,
    format: str | None = None,
    *,
    shown_as: str = "",
) -> Iterator[Dataset]:
    """Read the annotations at ``path``. ``images`` is a folder or zip to find photos in first.

    ``shown_as`` replaces the path in messages, for an upload kept under another name.
    """
    check_format(format)
    path, report = Path(path), Report()
    with ExitStack() as stack:
        indexes = []
        if images is not None:
            with naming(images):
                listed = _listing(Path(images), stack, report, trust_links=True)
                indexes.append(PhotoIndex(listed, Path(images).resolve().name))
        with naming(shown_as or path):
            if path.suffix.lower() in (*yolo.CLASS_SUFFIXES, ".data") and path.is_file():
                files = yolo.named_by(local_file(path), folder_files(path.parent, report))
                path, format = path.parent, format or "yolo"
            else:
                files = _listing(path, stack, report, trust_links=format == "photos")
            if format == "photos":
                entries = _bare(PhotoIndex(files).photos)
                if not entries:
                    raise InputError("no photos were found")
            else:
                format, drafts = read_annotations(files, format, report)
                if not _is_lone_file(path):
                    indexes.append(PhotoIndex(files))
                elif not indexes:
                    indexes.append(
                        PhotoIndex(folder_files(path.parent, Report(), depth=NEARBY_DEPTH))
                    )
                entries = matched(drafts, indexes, report)
                if not _is_lone_file(path):
                    entries += _without_annotation(format, entries, indexes[0], report)
        yield Dataset(format, named(entries), report)


def _is_lone_file(path: Path) -> bool:
    return not path.is_dir() and path.suffix.lower() != ".zip"


def _listing(path: Path, stack: ExitStack, report: Report, *, trust_links: bool) -> list[File]:
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return folder_files(path, report, trust_links=trust_links)
    file = local_file(path)
    if file.suffix in (".tar", ".gz", ".tgz", ".7z", ".rar", ".bz2", ".xz"):
        raise InputError("only zip archives are read; unpack this one and import the folder")
    return stack.enter_context(zip_files(path, report)) if file.suffix == ".zip" else [file]


def _bare(files: Sequence[File]) -> list[Entry]:
    return [Entry(Draft(photo.name, "", stem=photo.stem), photo) for photo in files]


def _without_annotation(
    format: str, entries: list[Entry], index: PhotoIndex, report: Report
) -> list[Entry]:
    others = list(unannotated(entries, index, report))
    if format == "yolo":  # which writes no file for a photo without objects
        return _bare(others)
    for photo in others:
        report.count("unannotated", photo.name)
    return []
