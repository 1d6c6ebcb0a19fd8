import time
from selectors import EVENT_READ, DefaultSelector

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg import Cursor

# A plan that was made for an empty table reads all of it, however much it has grown since.
PLAN_LIFE_SECONDS = 2.0


class DatabaseWrapper(base.DatabaseWrapper):
    _plans_expire = 0.0

    def is_usable(self) -> bool:
        """Asked before every request. A server that hung up leaves something to read."""
        if self.connection and not (self.connection.closed or self.errors_occurred):
            with DefaultSelector() as selector:
                selector.register(self.connection.fileno(), EVENT_READ)
                if not selector.select(timeout=0):
                    return True
        return super().is_usable()

    def preparing_cursor(self) -> CursorWrapper:
        """A cursor whose statements the server plans once in a while, and not each time."""
        if time.monotonic() > self._plans_expire:
            with self.cursor() as cursor:
                cursor.execute("DISCARD PLANS")
            self._plans_expire = time.monotonic() + PLAN_LIFE_SECONDS
        return CursorWrapper(Cursor(self.connection), self)
