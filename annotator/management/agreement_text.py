"""The agreement report as plain text, for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from predictor.agreement.distances import DISTANCES

Json = dict[str, Any]

_WIDTH = 96
_SHOWN = 5
_FLAGGED_SHOWN = 15
_NAMES = {"masi": "MASI", "jaccard": "Jaccard", "exact": "Exact"}


def report_text(report: Json, *, everyone: bool = False) -> str:
    """Sections with nothing to show are left out; ``everyone`` lists people in full."""
    sections = [
        _overview(report),
        _alphas(report),
        _labels(report),
        _co_ticking(report),
        _disputes(report),
        _annotators(report) if everyone else (),
        _annotator_pairs(report) if everyone else (),
        _flags(report, None if everyone else _FLAGGED_SHOWN),
    ]
    return "\n\n".join(text for lines in sections if (text := "\n".join(lines)))


def _overview(report: Json) -> Iterator[str]:
    sizes = (f"{name.capitalize()}: {count:,}" for name, count in _sizes(report["counts"]))
    yield "   ".join(sizes)
    yield _wrapped(report["summary"], indent="")


def _sizes(counts: Json) -> Iterator[tuple[str, int]]:
    yield from ((name, counts[name]) for name in ("answers", "items", "annotators"))
    yield from (
        (f"{name} answers", counts[name]) for name in ("assisted", "excluded") if counts[name]
    )


def _alphas(report: Json) -> Iterator[str]:
    blocks = {"As ticked": report, "Synonyms merged": report["synonyms_merged"]}
    notes = [*DISTANCES, "intervals", "synonyms_merged"]
    if report["counts"]["assisted"]:
        assisted = report["assisted"]
        blocks |= {"Assisted": assisted, "Assisted, merged": assisted["synonyms_merged"]}
        notes.append("assisted")
    if all(block["undefined"] for block in blocks.values()):
        return
    rows = [
        [name, *(_figure(block["alpha"][d], block["intervals"][d]) for d in DISTANCES)]
        for name, block in blocks.items()
    ]
    yield from _table(["Krippendorff's alpha", *_NAMES.values()], rows)
    for name, block in blocks.items():
        if block["undefined"]:
            yield _wrapped(f"{name}: undefined. {block['undefined']}")
    for key in notes:
        name = _NAMES.get(key, key.replace("_", " ").capitalize())
        yield _wrapped(f"{name}. {report['how_to_read'][key]}")


def _labels(report: Json) -> Iterator[str]:
    rows = [
        [
            p["label"],
            f"{p['ticks']:,}",
            _figure(p["alpha"], p["interval"]),
            _figure(p["alpha_merged"]),
        ]
        for p in report["prepositions"]
    ]
    heads = ["Label", "Ticks", "Alpha", "Synonyms merged"]
    return _table(heads, rows, report["how_to_read"]["prepositions"])


def _co_ticking(report: Json) -> Iterator[str]:
    for key, title in (("together", "Ticked together"), ("instead", "Ticked instead")):
        pairs = report["co_ticking"][f"top_{key}"][:_SHOWN]
        rows = [[f"{pair['first']} / {pair['second']}", f"{pair['count']:,}"] for pair in pairs]
        if rows and key == "instead" and report["co_ticking"]["top_together"]:
            yield ""
        yield from _table([title, "Times"], rows, report["how_to_read"][key])


def _disputes(report: Json) -> Iterator[str]:
    rows = [[d["name"], _figure(d["disagreement"])] for d in report["most_disputed"][:_SHOWN]]
    return _table(["Most disputed", "Disagreement"], rows, report["how_to_read"]["disagreement"])


def _annotators(report: Json) -> Iterator[str]:
    rows = [
        [
            _who(person),
            f"{person['answers']:,}",
            _figure(person["agreement"]),
            _of(person["gold_right"], person["gold_answered"]),
            "–" if person["median_seconds"] is None else f"{person['median_seconds']:.1f}",
            f"{person['none_share']:.0%}",
            f"{person['sameness']:.0%}",
            _of(person["orders_contradict"], person["orders_checked"]),
        ]
        for person in report["annotators"]
    ]
    heads = ["Annotator", "Answers", "Agreement", "Gold", "Seconds", "NONE", "Same", "Orders clash"]
    return _table(heads, rows, report["how_to_read"]["agreement"])


def _annotator_pairs(report: Json) -> Iterator[str]:
    rows = [
        [f"{p['first']} / {p['second']}", f"{p['items']:,}", *map(_figure, p["alpha"].values())]
        for p in report["annotator_pairs"]
    ]
    heads = ["Two annotators", "Items", *_NAMES.values()]
    return _table(heads, rows, report["how_to_read"]["annotator_pairs"])


def _flags(report: Json, limit: int | None) -> Iterator[str]:
    people = report["annotators"]
    flagged = sorted((p for p in people if p["flags"]), key=lambda p: -p["answers"])
    if people:
        yield f"Flagged annotators: {len(flagged):,} of {len(people):,}"
    for person in flagged[:limit]:
        yield f"  {_who(person)}"
        yield from (_wrapped(flag["reason"], indent="    ") for flag in person["flags"])
    if limit and len(flagged) > limit:
        yield f"  … and {len(flagged) - limit:,} with fewer answers; --all lists them."
    if flagged:
        yield _wrapped(report["how_to_read"]["flags"])


def _table(heads: list[str], rows: list[list[str]], note: str = "") -> Iterator[str]:
    if not rows:
        return
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    for row in (heads, ["-" * width for width in widths], *rows):
        yield "   ".join(map(str.ljust, row, widths)).rstrip()
    if note:
        yield _wrapped(note)


def _who(person: Json) -> str:
    return f"{person['annotator']}{' (excluded)' if person['excluded'] else ''}"


def _figure(value: float | None, interval: Sequence[float] | None = None) -> str:
    if value is None:
        return "–"
    return f"{value:z.3f}" + (f" ({interval[0]:z.2f} to {interval[1]:z.2f})" if interval else "")


def _of(count: int, total: int) -> str:
    return f"{count:,} of {total:,}" if total else "–"


def _wrapped(text: str, indent: str = "  ") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent)
