"""How far long work has come. Jobs store it; commands draw it."""

from typing import Any


class Progress:
    """Cheap enough to call for every item."""

    def __init__(self) -> None:
        self.step = ""
        self.done = 0
        self.total = 0

    def start(self, step: str, total: int = 0) -> None:
        """Begin a step of ``total`` items; 0 where that is unknown."""
        self.step, self.done, self.total = step, 0, total

    def advance(self, count: int = 1) -> None:
        self.done += count

    def fields(self) -> dict[str, Any]:
        return {"step": self.step[:200], "done": self.done, "total": self.total}
