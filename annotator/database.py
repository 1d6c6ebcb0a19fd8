"""Transactions, raw statements and migration, alike on SQLite and PostgreSQL."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from annotator import home
from annotator.models.installation import SecretKey

if TYPE_CHECKING:
    from annotator.postgresql.base import DatabaseWrapper

_ADVISORY_LOCKS = {"migration": 0x10CA71FE, "photos": 0x10CA71FF}
_UNWANTED = ("seqscan", "bitmapscan", "hashjoin", "mergejoin", "material", "memoize", "sort")
_PLANNER = {f"enable_{step}": "off" for step in _UNWANTED} | {
    "join_collapse_limit": "1",
    "jit": "off",
    "max_parallel_workers_per_gather": "0",
    "plan_cache_mode": "force_generic_plan",
}
_LOOKUPS_ONLY = " || ".join(
    f"set_config('{name}', '{value}', true)" for name, value in _PLANNER.items()
)


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def writing() -> Iterator[None]:
    """A write transaction. Keep it short: on SQLite, every annotator waits for it."""
    if is_sqlite() and not connection.in_atomic_block:
        # SQLite's own wait polls with growing sleeps and starves some writers. The kernel
        # hands a file lock over at once.
        with _file_lock("writer"), transaction.atomic():
            yield
    else:
        with transaction.atomic():
            yield


def run(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement and return its rows. For hot paths, where the ORM costs too much."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def lookups_only() -> str:
    """A column to select, after which PostgreSQL plans by indexes alone until commit.

    A kept plan knows no parameters, and would otherwise scan tables to fetch two rows.
    """
    return "NULL" if is_sqlite() else _LOOKUPS_ONLY


def run_prepared(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Like ``run``, but PostgreSQL keeps the plan. Use it in a transaction, for lookups."""
    if is_sqlite():
        return run(sql, parameters)
    with cast("DatabaseWrapper", connection).preparing_cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.rownumber is not None else []


def for_update(table: str) -> str:
    """The clause that locks a selected row. SQLite has one writer at a time and needs none."""
    return "" if is_sqlite() else f" FOR NO KEY UPDATE OF {table}"


def marks(values: Sequence[object]) -> str:
    """One placeholder for each value."""
    return ", ".join(["%s"] * len(values))


def prepare_database() -> None:
    """Create or upgrade the tables. Safe when several processes start together."""
    home.make_home()
    with installation_lock("migration"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        _agree_on_secret_key()


def _agree_on_secret_key() -> None:
    """Servers that share a database share its sessions, so all take the first one's key."""
    key = SecretKey.objects.first()
    if key is None:
        with writing():
            key = SecretKey.objects.create(value=home.secret_key())
    home.keep_secret_key(key.value)


@contextmanager
def installation_lock(purpose: str, *, shared: bool = False) -> Iterator[None]:
    """A lock across all processes and transactions. Take it before ``writing``, never inside."""
    if is_sqlite():
        with _file_lock(purpose, shared=shared):
            yield
        return
    mode, key = "_shared" * shared, _ADVISORY_LOCKS[purpose]
    run(f"SELECT pg_advisory_lock{mode}(%s)", [key])
    try:
        yield
    finally:
        run(f"SELECT pg_advisory_unlock{mode}(%s)", [key])


@contextmanager
def _file_lock(purpose: str, *, shared: bool = False) -> Iterator[None]:
    with Path(f"{connection.settings_dict['NAME']}-{purpose}.lock").open("ab", 0) as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield
