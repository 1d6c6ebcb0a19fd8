"""Storing what the model in use would suggest for each pair, ahead of any request."""

import zlib
from typing import TYPE_CHECKING, Any

import orjson

from annotator.database import run, writing
from annotator.models import Job, Ledger, Study
from annotator.models.predictions import ModelState, Suggestion
from annotator.reports.predictions import model_of
from annotator.services import jobs
from annotator.services.progress import Progress
from annotator.services.queue.cards import PAIR_JOINS
from predictor.scene import Box, Pair, Region

if TYPE_CHECKING:
    from predictor.prepositions import Model

_BATCH = 1000
_PAIRS_MARK = ", pairs "
_UNDER_WAY = "under way"  # matches no source, so a pass that is cut short is done again
# Full pairs too: a place can open again at any time, and gold must look like work.
_PAIRS = f"""
    SELECT p.id, COALESCE(g.ranked, ''), i.width, i.height,
        a.label, a.x0, a.y0, a.x1, a.y1, b.label, b.x0, b.y0, b.x1, b.y1
    FROM (
        SELECT id, image_id, subject_id, object_id FROM annotator_pair
        WHERE study_id = %s AND id > %s ORDER BY id LIMIT {_BATCH}
    ) p {PAIR_JOINS}
    LEFT JOIN annotator_suggestion g ON g.pair_id = p.id"""
_STORE = """
    INSERT INTO annotator_suggestion (pair_id, ranked) VALUES {rows}
    ON CONFLICT (pair_id) DO UPDATE SET ranked = excluded.ranked"""


def queue_if_stale(study: Study, state: ModelState) -> bool:
    """Queue the job if the stored suggestions are out of date; True if they are not."""
    source = _source(study, state)
    if source == state.suggested_from:
        return True
    last = study.jobs.filter(kind=Job.Kind.SUGGEST).order_by("pk").last()
    if last and last.arguments == {"source": source} and last.state != Job.State.DONE:
        return not last.is_pending  # what failed would only fail again
    if not (last and last.state == Job.State.QUEUED):
        jobs.enqueue(study, Job.Kind.SUGGEST, source=source)
    return False


def run_suggest_job(job: Job, progress: Progress) -> None:
    store_suggestions(job.study, progress)


def store_suggestions(study: Study, progress: Progress) -> None:
    """Bring the stored suggestions up to date."""
    while True:  # until nothing has changed meanwhile
        study, state = Study.objects.get(pk=study.pk), ModelState.of(study)
        source = _source(study, state)
        if source == state.suggested_from:
            return
        model = model_of(state.in_use) if source and state.in_use else None
        done = _pairs_done(state.suggested_from, source)
        if not done:
            _note_source(study, _UNDER_WAY)
        progress.start("Storing suggestions", Ledger.objects.get(pk=study.pk).pair_count - done)
        last = study.pairs.order_by("pk").values_list("pk", flat=True)[done - 1] if done else 0
        while rows := run(_PAIRS, [study.pk, last]):
            fresh = _suggestions(study, model, rows) if model else [""] * len(rows)
            _store({row[0]: new for row, new in zip(rows, fresh, strict=True) if new != row[1]})
            last = max(row[0] for row in rows)
            progress.advance(len(rows))
        _note_source(study, source)


def _pairs_done(stored_from: str, source: str) -> int:
    """After an import, only the new pairs need suggestions."""
    basis, _, pairs = stored_from.partition(_PAIRS_MARK)
    return int(pairs) if pairs and basis == source.partition(_PAIRS_MARK)[0] else 0


def _note_source(study: Study, source: str) -> None:
    with writing():
        ModelState.objects.filter(pk=study.pk).update(suggested_from=source)


def _source(study: Study, state: ModelState) -> str:
    """All that suggestions depend on, as text; empty where there are to be none."""
    if study.suggestions != Study.Suggestions.ON or not (state.trusted and state.in_use_id):
        return ""
    pairs = Ledger.objects.get(pk=study.pk).pair_count
    words = zlib.crc32(orjson.dumps(study.vocabulary.prepositions))
    return f"model {state.in_use_id}, words {words:x}{_PAIRS_MARK}{pairs}"


def _suggestions(study: Study, model: "Model", rows: list[tuple[Any, ...]]) -> list[str]:
    pairs = [
        Pair("", row[2], row[3], Region(row[4], Box(*row[5:9])), Region(row[9], Box(*row[10:])))
        for row in rows
    ]
    offered = set(study.vocabulary.prepositions)  # a borrowed model may know others
    kept = (
        [(word, round(chance, 3)) for word, chance in ranked if word in offered]
        for ranked in model.suggest(pairs)
    )
    return [orjson.dumps(ranked).decode() if ranked else "" for ranked in kept]


def _store(changed: dict[int, str]) -> None:
    if not changed:
        return
    stored = [value for row in changed.items() if row[1] for value in row]
    with writing():
        if stored:
            run(_STORE.format(rows=", ".join(["(%s, %s)"] * (len(stored) // 2))), stored)
        if gone := [pair_id for pair_id, ranked in changed.items() if not ranked]:
            Suggestion.objects.filter(pk__in=gone).delete()
