"""How often each preposition and label is used, which go together, and where subjects lie."""

from collections.abc import Iterator

from django.http import HttpResponse

from annotator.charts import Bar, BarChart, Chart, HeatMap, PlaceMap
from annotator.models import Role, Study
from annotator.reports.review.stored import Json, read_figures
from annotator.views.base import StudyRequest, study_page
from annotator.views.review.base import freshness_for, render_review

_BARS = 20
_MAPS = 12


@study_page(Role.READER)
def prepositions(request: StudyRequest) -> HttpResponse:
    study, freshness = request.study, freshness_for(request)
    # The page draws only the commonest labels and words, while downloads reach every one.
    is_download = "download" in request.GET
    parts = ["labels"] if is_download else []
    figures = read_figures(study, "headline", "usage", "words", "places", *parts)
    if not figures:
        return render_review(request, "prepositions", freshness, {})
    places = figures["places"]
    shown = places if is_download or "all" in request.GET else places[:_MAPS]
    maps = [_map(place) for place in shown]
    used = {count["preposition"] for count in figures["preposition_counts"]}
    context = {
        "figures": figures,
        "maps": maps,
        "more_maps": len(places) - len(maps),
        "unused": [word for word in study.vocabulary.prepositions if word not in used],
    }
    charts = [*_charts(study, figures), *maps]
    return render_review(request, "prepositions", freshness, context, charts)


def counts_chart(counts: list[Json], title: str, most: int) -> BarChart:
    kinds = ("unassisted", "assisted") if any(c["assisted"] for c in counts) else ("unassisted",)
    return BarChart(
        "prepositions",
        title,
        [
            Bar(count["preposition"], count[kind], kind if len(kinds) > 1 else "")
            for count in counts
            for kind in kinds
        ],
        heading="preposition",
        unit="ticks",
        most=most if len(kinds) == 1 else most // 3 * 4,
        caption="How many answers hold each word. The CSV lists every word that was ticked.",
    )


def _charts(study: Study, figures: Json) -> Iterator[Chart]:
    labels = figures.get("label_counts") or figures["top_labels"]
    yield BarChart(
        "labels",
        "Object labels",
        [Bar(study.phrasing.name(row["label"]), row["objects"]) for row in labels],
        unit="objects",
        most=_BARS,
        caption="How many objects of each kind are in a pair. The CSV lists every label.",
    )
    if figures["preposition_counts"]:
        yield counts_chart(figures["preposition_counts"], "Prepositions", _BARS)
    found = figures["co_ticking"]
    order = sorted(range(len(found["labels"])), key=lambda at: -found["together"][at][at])
    words = [found["labels"][at] for at in order]
    for name, title in (("together", "Ticked together"), ("instead", "Ticked instead")):
        if found[f"top_{name}"]:
            values = [[None if a == b else found[name][a][b] for b in order] for a in order]
            caption = figures["how_to_read"][name]
            yield HeatMap(name, title, words, words, values, heading="preposition", caption=caption)


def _map(place: Json) -> PlaceMap:
    word, ticks = place["preposition"], place["ticks"]
    caption = f"{ticks:,} tick{'s' * (ticks != 1)}"
    return PlaceMap(f"place-{word}", word, place["counts"], unit="ticks", caption=caption)
