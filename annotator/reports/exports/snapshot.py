"""Reading many rows as they stood at one moment, while others go on writing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from annotator.database import is_sqlite, run

Row = tuple[Any, ...]

_ROWS_A_FETCH = 500
_LONG_READ = (
    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; "
    # Plan for the last row, not the first; sort in memory; and compiling costs more than it saves.
    "SET LOCAL cursor_tuple_fraction = 1; SET LOCAL work_mem = '16MB'; SET LOCAL jit = off"
)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same data, and none holds up a writer."""
    if connection.in_atomic_block:
        yield
    elif is_sqlite():
        sqlite: Any = connection  # its stubs lack transaction_mode
        sqlite.ensure_connection()
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"  # no write lock
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
    else:
        with transaction.atomic():
            run(_LONG_READ)
            yield


def stream(sql: str, parameters: Sequence[Any]) -> Iterator[list[Row]]:
    """A query's rows, a few hundred at a time."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(sql, parameters)
        while rows := cursor.fetchmany(_ROWS_A_FETCH):
            yield rows
