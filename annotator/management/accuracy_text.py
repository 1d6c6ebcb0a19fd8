"""The paper's two tables as plain text, for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from predictor.prepositions import Accuracy

DEPTHS = ("1", "1..2", "1..3", "1..4")


def accuracy_text(results: Mapping[str, "Accuracy"], methods: Mapping[str, str]) -> str:
    """Acc_A for every model, then Acc_B under the paper's naive Bayes and under the last one."""
    kind, last = list(results.items())[-1]
    first = [["Model", *(f"A({n})" for n in DEPTHS), *(f"Syn({n})" for n in DEPTHS)]]
    first += [[name, *_shares([*r.acc_a, *r.acc_a_syn])] for name, r in results.items()]
    lines = [
        f"Acc_A: share of {last.pairs:,} pairs where one of the top n was ticked",
        *_aligned(first),
        "",
    ]
    for name, result in results.items():
        if name in ("naive-bayes", kind):
            lines.append(
                f"Acc_B for {name}: share of a preposition's pairs where it is in the top n"
            )
            lines += [*_aligned(_by_preposition(result)), ""]
    lines.append("Syn counts a set of synonyms as one preposition.")
    for method in dict.fromkeys(methods.values()):
        lines.append(
            f"Measured by {method}: {', '.join(k for k in methods if methods[k] == method)}."
        )
    if last.calibration_error is not None:
        lines.append(f"Calibration error of {kind}'s first choice: {last.calibration_error:.3f}.")
    return "\n".join(lines)


def _by_preposition(result: "Accuracy") -> list[list[str]]:
    return [
        ["Preposition", "Pairs", *(f"B({n})" for n in DEPTHS)],
        *([w.preposition, f"{w.pairs:,}", *_shares(w.acc_b)] for w in result.by_preposition),
        ["Mean", "", *_shares(result.acc_b)],
        ["Mean Acc_B Syn", "", *_shares(result.acc_b_syn)],
    ]


def _shares(values: Sequence[float]) -> list[str]:
    return [f"{value:.1%}" for value in values]


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in (rows[0], ["-" * width for width in widths], *rows[1:]):
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
