"""A description as ``describe`` prints it."""

from collections.abc import Iterator

from annotator.reports.descriptions import Described


def lines_of(one: Described, *, trees: bool, candidates: bool, detectors: bool) -> Iterator[str]:
    description = one.description
    yield f"{description.image}: {description.marked or '(nothing to describe)'}"
    if trees:
        yield from (f"  {tree}" for tree in description.trees)
    if candidates:
        for other in description.others():
            yield f"  or, as sentence {other['sentence'] + 1}: {other['marked']}"
            if trees:
                yield f"    {other['tree']}"
    if detectors:
        for dropped in description.dropped:
            yield f"  dropped {dropped.label} ({dropped.id}): {dropped.reason}"
        for kind in ("object", "action", "attribute"):
            if labels := [s.label for s in description.further_detectors if s.kind == kind]:
                yield f"  {kind} detectors worth running: {', '.join(labels)}"
