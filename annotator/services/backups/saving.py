"""Writing a backup while the server goes on."""

import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import orjson
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from annotator.reports.exports.snapshot import snapshot
from annotator.services.backups import layout
from annotator.services.progress import Progress


def back_up(file: IO[bytes], progress: Progress) -> dict[str, Any]:
    """Write the zip, and return its manifest."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with snapshot():
            models = layout.tables_of(apps)
            rows = {model._meta.db_table: model._base_manager.count() for model in models}
            progress.start("Saving the database", sum(rows.values()))
            for model in models:
                _write_table(archive, model, progress)
        # A file is stored before the row that names it, so listing afterwards misses none.
        manifest = {
            "format_version": layout.FORMAT_VERSION,
            "locative": version("locative"),
            "created_at": timezone.now().isoformat(),
            "migrations": MigrationLoader(connection).graph.leaf_nodes(),
            "rows": rows,
            "files": _write_files(archive, progress),
        }
        archive.writestr(layout.MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))
    return manifest


def _write_table(archive: ZipFile, model: type[Model], progress: Progress) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=2000)
    with archive.open(layout.table_member(model), "w", force_zip64=True) as member:
        member.write(orjson.dumps(columns, option=orjson.OPT_APPEND_NEWLINE))
        for row in rows:
            member.write(orjson.dumps(row, _as_base64, orjson.OPT_APPEND_NEWLINE))
            progress.advance()


def _as_base64(value: bytes) -> str:
    return b64encode(value).decode()


def _write_files(archive: ZipFile, progress: Progress) -> int:
    names = list(_stored_files())
    progress.start("Saving photos, models and releases", len(names))
    for name in names:
        member = ZipInfo(layout.FILES + name, timezone.now().timetuple()[:6])  # uncompressed
        with (
            suppress(FileNotFoundError),  # an upload whose import has just finished
            default_storage.open(name) as source,
            archive.open(member, "w", force_zip64=True) as target,
        ):
            shutil.copyfileobj(source, target)
            progress.advance()
    return progress.done


def _stored_files(folder: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (folder + name for name in sorted(files))
        for name in sorted(folders):
            yield from _stored_files(f"{folder}{name}/")
