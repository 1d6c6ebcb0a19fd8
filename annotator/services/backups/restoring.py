"""Loading a backup into an empty installation, on either database."""

import zlib
from base64 import b64decode
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import orjson
from django.contrib.auth.models import User
from django.core.exceptions import SuspiciousFileOperation
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, DateTimeField, Field, JSONField, Model

from annotator.database import is_sqlite, marks, prepare_database, run, writing
from annotator.errors import Conflict
from annotator.models import Study
from annotator.services.backups import layout
from annotator.services.backups.checking import checked_manifest, file_names, too_new
from annotator.services.progress import Progress
from predictor.batches import batched
from predictor.errors import InputError
from predictor.formats.values import naming

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),  # the last for a password
    *(LookupError, TypeError, ValueError, AttributeError, OverflowError),
    *(SuspiciousFileOperation, IntegrityError, DataError, ProgrammingError),
)
_ROWS_A_BATCH = 2000


def restore(path: Path, progress: Progress) -> dict[str, Any]:
    """Load everything or nothing, and return the backup's manifest."""
    prepare_database()
    if Study.objects.exists() or User.objects.exists():
        raise Conflict(
            "This installation already has studies or users, and restoring never overwrites. "
            "Set LOCATIVE_HOME to a new folder, or DATABASE_URL to an empty database."
        )
    try:
        with naming(path), ZipFile(path) as archive, ExitStack() as undo:
            manifest = checked_manifest(archive, path)
            models = _migrate_to(manifest)
            _restore_files(archive, undo, progress)
            _restore_tables(archive, models, manifest["rows"], progress)
            undo.pop_all()
            if not is_sqlite():
                run("ANALYZE")
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{path}: not a whole Locative backup ({error}).") from error
    finally:
        prepare_database()
    return manifest


def _migrate_to(manifest: dict[str, Any]) -> list[type[Model]]:
    """Give the tables the shape that they had; later migrations then run on the restored rows."""
    executor = MigrationExecutor(connection)
    targets = [(app, name) for app, name in manifest["migrations"]]
    if not all(target in executor.loader.graph.nodes for target in targets):
        raise too_new(manifest)
    for target in targets:
        MigrationExecutor(connection).migrate([target])
    return layout.tables_of(executor.loader.project_state(targets).apps)


def _restore_files(archive: ZipFile, undo: ExitStack, progress: Progress) -> None:
    names = file_names(archive)
    progress.start("Restoring photos, models and releases", len(names))
    for name in names:
        progress.advance()
        member = archive.getinfo(layout.FILES + name)
        # The storage may be a live one, kept while the database moves: leave whole files be.
        if default_storage.exists(name):
            if default_storage.size(name) == member.file_size:
                continue
            default_storage.delete(name)
        undo.callback(default_storage.delete, name)
        with archive.open(member) as source:
            default_storage.save(name, File(source))


def _restore_tables(
    archive: ZipFile, models: list[type[Model]], rows: dict[str, int], progress: Progress
) -> None:
    progress.start("Restoring the database", sum(rows.values()))
    by_table = {model._meta.db_table: model for model in models}
    if by_table.keys() != rows.keys():
        raise ValueError("its tables are not those of its migrations")
    with writing():
        for statement in connection.ops.sql_flush(no_style(), list(by_table)):
            run(statement)
        for table, model in by_table.items():
            _restore_table(archive, model, progress)
            if (count := model._base_manager.count()) != rows[table]:
                raise ValueError(f"{table} has {count:,} rows, not {rows[table]:,}")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            run(statement)


def _restore_table(archive: ZipFile, model: type[Model], progress: Progress) -> None:
    quote = connection.ops.quote_name
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    with archive.open(layout.table_member(model)) as lines, connection.cursor() as cursor:
        fields = [by_name[name] for name in orjson.loads(lines.readline())]
        columns = ", ".join(quote(str(field.column)) for field in fields)
        sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks(fields)})"
        decoders = [(n, decode) for n, field in enumerate(fields) if (decode := _decoder(field))]
        for rows in batched(map(orjson.loads, lines), _ROWS_A_BATCH):
            for row in rows:
                for n, decode in decoders:
                    row[n] = None if row[n] is None else decode(row[n])
            cursor.executemany(sql, rows)
            progress.advance(len(rows))


def _decoder(field: Field[Any, Any]) -> Callable[[Any], Any] | None:
    """For the columns that JSON does not hold as the database takes them."""
    if isinstance(field, DateTimeField):
        adapt = connection.ops.adapt_datetimefield_value
        return lambda text: adapt(datetime.fromisoformat(text))
    if isinstance(field, JSONField):
        return lambda document: field.get_db_prep_save(document, connection)
    return b64decode if isinstance(field, BinaryField) else None
