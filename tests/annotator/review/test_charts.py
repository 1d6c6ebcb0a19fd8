import csv
import math
import random

import pytest
from defusedxml import ElementTree

from annotator.charts import (
    Bar,
    BarChart,
    Estimate,
    HeatMap,
    IntervalChart,
    LineChart,
    PlaceMap,
    Point,
    TimeChart,
)
from annotator.charts.scale import round_scale

HOSTILE = '=1+1"><script>\x07'


def charts_of(values, label="on"):
    points = [Point(60 * at, value) for at, value in enumerate(values) if value is not None]
    return [
        BarChart("c", label, [Bar(label, value) for value in values]),
        IntervalChart("c", label, [Estimate(label, v, v, v, f"{label}{v}") for v in values]),
        HeatMap("c", label, [label], [label] * len(values), [values]),
        LineChart("c", label, {label: points}, log_x=True),
        TimeChart("c", label, {label: points}, filled=True),
    ]


@pytest.mark.parametrize("values", [[], [0], [None], [math.nan, 1], [-0.4, 0.2], [3, 10**7]])
def test_any_values_give_a_well_formed_picture(values):
    for chart in charts_of(values):
        ElementTree.fromstring(chart.svg())
        assert "nan%" not in chart.html() and "nan" not in chart.csv().replace("onnan", "")


def test_users_text_stays_text():
    for chart in charts_of([1, 2], HOSTILE):
        assert "<script" not in chart.html() + chart.svg(HOSTILE)
        ElementTree.fromstring(chart.svg(HOSTILE))
        cells = [cell for row in csv.reader(chart.csv().splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)


def test_bars_are_in_proportion_and_the_table_has_those_left_out():
    chart = BarChart("c", "Ticks", [Bar("on", 8), Bar("by", 2), Bar("at", 1)], most=2)
    bars = ElementTree.fromstring(chart.svg()).findall("{*}svg/{*}rect")
    assert [bar.get("width") for bar in bars] == ["100.00%", "25.00%"]
    assert chart.csv().splitlines() == ["label,value", "on,8", "by,2", "at,1"]


def test_a_map_says_in_words_where_things_lie():
    chart = PlaceMap("c", "on", [[0, 3, 0], [0, 1, 0], [0, 0, 0]])
    assert chart.summary() == "75% above, 25% over the object"
    assert "0.0,-1.0,3" in chart.csv().splitlines()


def test_an_axis_holds_its_values_in_a_few_steps():
    chance = random.Random(0)
    for _ in range(500):
        size = 10 ** chance.uniform(-3, 7)
        values = [chance.uniform(-size, size) for _ in range(3)]
        scale = round_scale(values)
        assert scale.low <= min(values) <= max(values) <= scale.high
        assert 2 <= len(scale.ticks) <= 8
