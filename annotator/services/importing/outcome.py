"""What an import did, as the command, the upload page and the API report it."""

from dataclasses import dataclass, field
from typing import Any

from predictor.errors import InputError
from predictor.formats.names import FORMATS
from predictor.formats.report import Report

COUNTS = (
    *("images", "objects", "pairs", "answers", "images_without_pair"),
    *("new_images", "new_pairs", "new_answers"),
)


@dataclass
class Outcome:
    """The plain counts are of what was read; the ``new`` ones, of what the study lacked."""

    format: str
    report: Report
    dry_run: bool
    images: int = 0
    objects: int = 0
    pairs: int = 0  # ordered
    answers: int = 0
    images_without_pair: int = 0
    new_images: int = 0
    new_pairs: int = 0
    new_answers: int = 0
    notes: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        read = [_some(self.images, "image"), _some(self.objects, "object")]
        read.append(_some(self.pairs, "ordered pair"))
        added = [_some(self.new_images, "image"), _some(self.new_pairs, "ordered pair")]
        if self.answers:
            read.append(_some(self.answers, "answer"))
            added.append(_some(self.new_answers, "answer"))
        lines = [f"Read as {FORMATS[self.format]}: {', '.join(read)}."]
        if self.dry_run:
            lines.append(f"Nothing was stored. An import would add {', '.join(added)}.")
        elif (self.new_images, self.new_pairs) != (self.images, self.pairs) or self.answers:
            lines.append(f"New to the study: {', '.join(added)}.")
        if self.images_without_pair:
            lines.append(f"Images with no pair: {self.images_without_pair:,}.")
        return lines + self.notes

    def to_dict(self, max_skipped: int | None = None) -> dict[str, Any]:
        report = self.report.to_dict()
        return {
            "format": self.format,
            "dry_run": self.dry_run,
            **{name: getattr(self, name) for name in COUNTS},
            "summary": self.summary(),
            **report,
            "skipped": report["skipped"][:max_skipped],
            "skipped_count": len(self.report.skipped),
        }


class NothingImported(InputError):
    """Every image had to be skipped."""

    def __init__(self, message: str, outcome: Outcome) -> None:
        super().__init__(message)
        self.outcome = outcome


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
