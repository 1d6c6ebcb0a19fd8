"""The files of a folder or a zip, listed once and read on demand.

Readers reach files only through such a listing, so no path in an annotation leads outside it.
"""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from predictor.errors import InputError
from predictor.formats import limits
from predictor.formats.report import Report

_READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini", "@eaDir")
_ESCAPING = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
NOT_UTF8 = "it is not UTF-8 text; save it again as UTF-8"


@dataclass(frozen=True, slots=True, eq=False)
class File:
    name: str  # its path inside the import, with forward slashes
    size: int
    opener: Callable[[], IO[bytes]]

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def basename(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.basename.rpartition(".")[0] or self.basename

    @property
    def suffix(self) -> str:
        return self.basename[len(self.stem) :].lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (*_READ_ERRORS, UnicodeDecodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"it cannot be read ({cause})") from error

    def read(self, limit: int, what: str) -> bytes:
        limits.check_bytes(self.size, limit, what)
        with self.open() as stream:
            # Never more than the stated size: a zip member can lie about it.
            return stream.read(self.size)

    def text(self, limit: int, what: str) -> str:
        try:
            return self.read(limit, what).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(NOT_UTF8) from None


def local_file(path: Path) -> File:
    try:
        return File(path.name, path.stat().st_size, partial(_open, str(path)))
    except FileNotFoundError:
        raise InputError("there is no such file or folder") from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from error


def folder_files(
    root: Path, report: Report, *, trust_links: bool = False, depth: int = 64
) -> list[File]:
    """Every visible file under ``root``. Links out of it are followed only if trusted."""
    root = root.resolve()
    files: list[File] = []
    seen = {root}
    waiting = [("", str(root))]
    for prefix, folder in waiting:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            report.skip(prefix or folder, f"the folder cannot be read ({error.strerror})")
            continue
        for entry in entries:
            name = prefix + entry.name
            if _is_clutter(entry.name):
                continue
            try:
                if entry.is_symlink():
                    target = Path(os.path.realpath(entry.path, strict=True))
                    if not trust_links and not target.is_relative_to(root):
                        report.skip(name, "it links outside the folder; name photos with --images")
                        continue
                    if entry.is_dir() and (target in seen or target.is_relative_to(root)):
                        continue
                    seen.add(target)
                if entry.is_file():
                    files.append(File(name, entry.stat().st_size, partial(_open, entry.path)))
                elif entry.is_dir() and name.count("/") < depth:
                    waiting.append((f"{name}/", entry.path))
            except OSError as error:
                report.skip(name, f"it cannot be read ({error.strerror})")
        _check_count(len(files) + len(waiting))
    return files


@contextmanager
def zip_files(path: Path, report: Report) -> Iterator[list[File]]:
    """The members of a zip, read in place: nothing is ever unpacked to disk."""
    try:
        archive = zipfile.ZipFile(path)
    except (*_READ_ERRORS, ValueError) as error:
        raise InputError(f"it is not a zip file, or is damaged or cut short ({error})") from error
    with archive:
        members = archive.infolist()
        _check_count(len(members))
        _check_unpacked(sum(member.file_size for member in members), path.stat().st_size, "it")
        files = {}
        for member in members:
            name = _member_name(member)
            _check_unpacked(member.file_size, member.compress_size, f"its member {name[:200]!r}")
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if _ESCAPING.search(name):
                report.skip(name, "its path leads outside the archive")
            elif not parts or name.endswith("/") or any(map(_is_clutter, parts)):
                continue
            elif member.flag_bits & _ENCRYPTED:
                report.skip(name, "it is protected by a password")
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile cannot bound the memory that the other methods take.
                report.skip(name, "it is packed by a method other than the usual Deflate")
            elif (name := "/".join(parts)) in files:
                report.skip(name, "the archive holds two files of this name; the first was read")
            else:
                files[name] = File(name, member.file_size, partial(archive.open, member))
        yield [files[name] for name in sorted(files)]


def _open(path: str) -> IO[bytes]:
    return open(path, "rb")  # noqa: PTH123 - a Path for each file would treble a listing's memory


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _check_count(count: int) -> None:
    if count > limits.MAX_FILES:
        raise InputError(f"it holds more than the limit of {limits.MAX_FILES:,} files")


def _check_unpacked(size: int, packed: int, what: str) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        unpacked, limit = map(limits.size_in_words, (size, limits.MAX_UNPACKED_BYTES))
        raise InputError(
            f"{what} unpacks to {unpacked}, over the limit of {limit} for the unpacked size"
        )
    limits.check_unpack_ratio(size, packed, what)
