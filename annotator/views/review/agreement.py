"""Krippendorff's alpha: overall, for each preposition, and between annotators."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse

from annotator.charts import Bar, BarChart, Chart, Estimate, HeatMap, IntervalChart
from annotator.models import Role
from annotator.reports.review.stored import Json, read_figures
from annotator.views.base import StudyRequest, study_page
from annotator.views.review.base import freshness_for, render_review

_DISTANCES = {"masi": "MASI", "jaccard": "Jaccard", "exact": "Exact"}
_WORDS_SHOWN = 9
_PEOPLE_SHOWN = 16


@study_page(Role.READER)
def agreement(request: StudyRequest) -> HttpResponse:
    freshness = freshness_for(request)
    on_people = ["pairwise"] if request.role >= Role.REVIEWER else []
    figures = read_figures(request.study, "headline", "words", *on_people)
    if not figures:
        return render_review(request, "agreement", freshness, {})
    kinds = _kinds(figures)
    context = {
        "figures": figures,
        "kinds": kinds,
        "rows": list(_rows(figures, kinds)),
        "more_words": "all" not in request.GET and len(figures["prepositions"]) > _WORDS_SHOWN,
    }
    charts = _charts(figures, kinds, _WORDS_SHOWN if context["more_words"] else None)
    return render_review(request, "agreement", freshness, context, charts)


def _kinds(figures: Json) -> dict[str, Json]:
    kinds = {"As ticked": figures, "Synonyms merged": figures["synonyms_merged"]}
    if figures["counts"]["assisted"]:
        assisted = figures["assisted"]
        kinds |= {"Assisted": assisted, "Assisted, merged": assisted["synonyms_merged"]}
    return kinds


def _rows(figures: Json, kinds: dict[str, Json]) -> Iterator[dict[str, Any]]:
    for key, name in _DISTANCES.items():
        cells = [(kind["alpha"][key], kind["intervals"][key]) for kind in kinds.values()]
        yield {"name": name, "reading": figures["how_to_read"][key], "cells": cells}


def _charts(figures: Json, kinds: dict[str, Json], most_words: int | None) -> Iterator[Chart]:
    reading = figures["how_to_read"]
    estimates = [
        _estimate(name, kind["alpha"][key], kind["intervals"][key], series)
        for key, name in _DISTANCES.items()
        for series, kind in kinds.items()
        if not kind["undefined"]
    ]
    if estimates:
        yield IntervalChart(
            "alpha",
            "Alpha, with 95% intervals",
            estimates,
            heading="distance",
            unit="alpha",
            span=(0, 1),
            caption=reading["intervals"],
        )
    if any(word["alpha"] is not None for word in figures["prepositions"]):
        yield _words_chart(figures["prepositions"], reading["prepositions"], most_words)
    bands = figures["disagreement_bands"]
    if any(band["pairs"] for band in bands):
        yield BarChart(
            "disagreement",
            "Pairs by disagreement",
            [Bar(band["disagreement"], band["pairs"]) for band in bands],
            heading="disagreement",
            unit="pairs",
            caption=f"Disagreement is {reading['disagreement']}",
        )
    if (grid := figures.get("pairwise")) and grid["names"]:
        yield HeatMap(
            "annotators",
            "Between each two annotators",
            grid["names"],
            grid["names"],
            grid["alphas"],
            heading="annotator",
            unit="alpha",
            number_format="z.2f",
            most=_PEOPLE_SHOWN,
            caption=f"{reading['annotator_pairs']} A faint row is someone who agrees with nobody. "
            f"Up to {_PEOPLE_SHOWN} are shown, those who share most pairs first.",
        )


def _words_chart(words: list[Json], caption: str, most: int | None) -> IntervalChart:
    return IntervalChart(
        "prepositions",
        "For each preposition, commonest first",
        [
            estimate
            for word in words
            for estimate in (
                _estimate(word["label"], word["alpha"], word["interval"], "As ticked"),
                Estimate(word["label"], word["alpha_merged"], series="Synonyms merged"),
            )
        ],
        heading="preposition",
        unit="alpha",
        most=most and 2 * most,
        span=(0, 1),
        caption=f"{caption} A dash: the word is in none of the compared answers, or in all.",
    )


def _estimate(label: str, value: float | None, bounds: list[float] | None, kind: str) -> Estimate:
    low, high = bounds or (None, None)
    return Estimate(label, value, low, high, kind)
