"""Charts as SVG, in plain Python: each is shown in a page, or saved as a picture or a table."""

from annotator.charts.bars import Bar, BarChart, Estimate, IntervalChart
from annotator.charts.chart import Chart
from annotator.charts.grids import HeatMap, PlaceMap
from annotator.charts.lines import LineChart, Point, TimeChart

__all__ = [
    "Bar",
    "BarChart",
    "Chart",
    "Estimate",
    "HeatMap",
    "IntervalChart",
    "LineChart",
    "PlaceMap",
    "Point",
    "TimeChart",
]
