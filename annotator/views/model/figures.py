"""The stored figures, as charts and sentences."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from annotator.charts import Chart, Estimate, HeatMap, IntervalChart, LineChart, Point

Json = dict[str, Any]

_CURVES = {"model": "This study's model", "naive-bayes": "Paper's naive Bayes"}
_CURVES |= {"commonest": "Commonest word"}
_MEASURES = {"overlap": "Overlap with the model", "agreement": "Agreement between people"}
_FINDINGS = {
    "seconds": {-1: "Faster", 1: "Slower"},
    "overlap": {-1: "People avoid it", 1: "People follow it"},
    "agreement": {-1: "Lowered", 1: "Inflated"},
}


class EffectRow(NamedTuple):
    label: str
    cells: list[tuple[str, str]]  # assisted, control and change: each a value and its interval
    finding: str
    tone: str


def charts_of(figures: Json) -> Iterator[Chart]:
    if curve := figures.get("learning_curve"):
        yield _learning_curve(curve)
    if tables := [table for table in figures.get("tables", ()) if table["model"] == "in use"]:
        yield _confusion(tables[0])
    if (effect := figures.get("effect")) and effect["control_answers"]:
        yield IntervalChart(
            "effect",
            "Assisted against control answers",
            [
                Estimate(name.capitalize(), **effect[name][arm], series=arm.capitalize())
                for name in _MEASURES
                for arm in ("assisted", "control")
            ],
            caption="Words in common over words in either, with 95% intervals.",
            unit="Jaccard",
            heading="measure",
            span=(0, 1),
        )


def effect_rows(effect: Json | None) -> Iterator[EffectRow]:
    if not effect:
        return
    for name, label in ({"seconds": "Time per answer"} | _MEASURES).items():
        contrast = effect[name]
        level, change = ("{:.1f} s", "{:+.0%}") if name == "seconds" else ("{:.2f}", "{:+.2f}")
        cells = [_cell(contrast[arm], level) for arm in ("assisted", "control")]
        direction = contrast["direction"]
        finding = (_FINDINGS[name] | {0: "No clear effect"}).get(direction, "Too few answers")
        tone = "" if not direction else "success" if finding == "Faster" else "warning"
        yield EffectRow(label, [*cells, _cell(contrast["change"], change)], finding, tone)


def _cell(estimate: Json, form: str) -> tuple[str, str]:
    value, low, high = (
        "" if estimate[part] is None else form.format(estimate[part]).replace("-", "−")
        for part in ("value", "low", "high")
    )
    return value or "–", low and f"{low} to {high}"


def _learning_curve(curve: list[Json]) -> Chart:
    def point(at: Json, name: str) -> Point:
        band = (at[name]["low"], at[name]["high"]) if name == "model" else ()
        return Point(at["answers"], at[name]["value"], *band)

    return LineChart(
        "curve",
        "Learning curve",
        {label: [point(at, name) for at in curve] for name, label in _CURVES.items()},
        caption="How often the first choice was ticked in unassisted, held-out answers, with a "
        "95% band. While the line still climbs, more answers will improve the model.",
        unit="Acc_A(1)",
        number_format=".0%",
        x_title="Answers learned from",
        log_x=True,
        span=(0, 1),
    )


def _confusion(table: Json) -> Chart:
    ticked = {word["preposition"]: word["pairs"] for word in table["by_preposition"]}
    confusion = table["confusion"]
    chosen = list(dict.fromkeys([*ticked, *sorted({w for row in confusion.values() for w in row})]))
    return HeatMap(
        "confusion",
        "What the model confuses",
        list(ticked),
        chosen,
        [[confusion[word].get(c, 0) / pairs for c in chosen] for word, pairs in ticked.items()],
        caption="Rows: what people ticked, on held-out images. Columns: the model's first choice, "
        "as a share of the row. The CSV has the rarer words too.",
        unit="share",
        number_format=".0%",
        heading="ticked",
        most=10,
        top=1,
    )
