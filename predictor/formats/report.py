"""What an import left out or changed. Nothing is dropped, moved or repaired uncounted."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from predictor.formats.values import printable

CHANGES = {
    "clipped": "Boxes clipped to their photo",
    "dropped": "Boxes dropped, having no area in their photo",
    "merged": "Repeated boxes merged",
    "enclosed": "Polygons and other shapes replaced by their enclosing box",
    "crowd": "Crowd regions left out",
    "not_boxes": "Points, lines and masks left out",
    "superseded": "Earlier or cancelled annotations of a photo left out",
    "turned": "Photos whose boxes were turned upright with them",
    "rescaled": "Photos whose boxes were scaled to the photo's real size",
    "size_corrected": "Photos whose stated size was wrong, as their boxes show",
    "unannotated": "Photos left out, having no annotation",
    "missing": "Photos not found",
    "without_photo": "Images stored without a photo, and held back from annotators",
    "renamed": "Photos renamed, because the study has another of that name",
    "renamed_annotators": "Annotators renamed, because the study has another of that name",
    "pseudonymised": "Annotators given a pseudonym in place of an e-mail address or platform id",
    "unattributed": "Pairs with prepositions but no answers, kept as settled",
    "kept_answers": "Answers left out, because the study has another by the same annotator",
}
MAX_EXAMPLES = 3
MAX_CAUSES = 20


class Skipped(NamedTuple):
    file: str
    reason: str


@dataclass
class Report:
    skipped: list[Skipped] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # by key of CHANGES
    examples: dict[str, list[str]] = field(default_factory=dict)  # the first files of each count

    def skip(self, file: str, reason: object) -> None:
        self.skipped.append(Skipped(printable(file), printable(str(reason))))

    def count(self, change: str, file: str, times: int = 1) -> None:
        if times:
            self.counts[change] += times
            self._note(change, printable(file))

    def extend(self, other: "Report") -> None:
        self.skipped += other.skipped
        self.counts += other.counts
        for change, files in other.examples.items():
            for file in files:
                self._note(change, file)

    def changes(self) -> list[str]:
        """One line for each kind of change that was made."""
        return [
            f"{words}: {self.counts[change]:,} (see {', '.join(self.examples[change])})"
            for change, words in CHANGES.items()
            if self.counts[change]
        ]

    def causes(self) -> str:
        """The first reasons for skipping, as lines to end a message with."""
        lines = [f"\n  {file}: {reason}" for file, reason in self.skipped[:MAX_CAUSES]]
        more = len(self.skipped) - MAX_CAUSES
        return "".join(lines) + (f"\n  … and {more:,} more" if more > 0 else "")

    def to_dict(self) -> dict[str, Any]:
        return {
            **{change: self.counts[change] for change in CHANGES},
            "changes": self.changes(),
            "skipped": [skipped._asdict() for skipped in self.skipped],
        }

    def _note(self, change: str, file: str) -> None:
        files = self.examples.setdefault(change, [])
        if len(files) < MAX_EXAMPLES and file not in files:
            files.append(file)
