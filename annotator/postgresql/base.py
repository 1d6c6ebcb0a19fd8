from selectors import EVENT_READ, DefaultSelector

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        """Asked before every request. A server that hung up leaves something to read."""
        if self.connection and not (self.connection.closed or self.errors_occurred):
            with DefaultSelector() as selector:
                selector.register(self.connection.fileno(), EVENT_READ)
                if not selector.select(timeout=0):
                    return True
        return super().is_usable()
