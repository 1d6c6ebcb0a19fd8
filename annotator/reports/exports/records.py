"""Pair records, as docs/exports.md and fixtures/schemas/export.schema.json describe them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import orjson

from annotator.models import Study
from annotator.reports.exports.query import ANSWER, OBJECT, PAIR, SUBJECT, rows_by_pair
from annotator.reports.exports.selection import Selection
from annotator.reports.exports.snapshot import Row
from annotator.reports.exports.verdicts import (
    CACHED,
    Verdict,
    Words,
    best_of,
    study_verdict,
    words_of,
)
from predictor import scene
from predictor.batches import batched

FORMAT_VERSION = 1

Record = dict[str, Any]

_DESIGN = ("slug", "title", "language", "sentence", "label_names")
_PROTOCOL = ("answers_per_pair", "consensus", "ask_best", "simulated")
_FEATURES_AT_ONCE = 1000
_FROM_A_FILE = "imported"  # prepositions that came with the pair overrule later answers


def study_record(study: Study) -> Record:
    """What a reader needs to know of the study. Named fields only: the others hold secrets."""
    fields = {name: getattr(study, name) for name in (*_DESIGN, *_PROTOCOL)}
    return fields | {"vocabulary": study.vocabulary.to_dict()}


def records(study: Study, selection: Selection) -> Iterator[Record]:
    """The study's records, in order. Read them inside one ``snapshot``."""
    verdict = study_verdict(study, unassisted=selection.unassisted)
    found = (record for _, record in records_with_ids(study, selection, verdict))
    return _with_features(found) if selection.features else found


def records_with_ids(
    study: Study, selection: Selection, verdict: Verdict, pair_ids: Sequence[int] | None = None
) -> Iterator[tuple[int, Record]]:
    """Each record with its pair's id. One flat loop, as this is where an export spends its time."""
    people = _people(study)
    rule, needed = study.consensus, study.answers_per_pair if selection.completed else 0
    for _, rows in rows_by_pair(study.pk, selection, pair_ids):
        answers, ballots, picks, given = [], [], [], 0
        for row in rows:
            participant, ticked, best, seconds, late, control, shown = row[ANSWER]
            if participant not in people:
                continue
            place, pseudonym, excluded, simulated = people[participant]
            given += not excluded
            if (excluded and not selection.include_excluded) or (shown and selection.unassisted):
                continue
            words = words_of(ticked)
            answer = {
                "annotator": pseudonym,
                "prepositions": words,
                "suggested": shown_words(shown) if shown else (),
                "seconds": seconds,
                "best": best or None,
                "control": bool(control),
                "late": bool(late),
                "excluded": excluded,
                "simulated": simulated,
            }
            answers.append((place, answer))
            if not excluded:
                ballots.append(words)
                if best:
                    picks.append(best)
        pair_id, image, width, height, final, extra, is_work, reviewer = row[PAIR]
        is_wanted = answers or (selection.all and is_work)
        if not final and (not is_wanted or (needed and given < needed + extra)):
            continue
        if final and answers and reviewer is None:
            reviewer = _FROM_A_FILE
        answers.sort()
        ballots.sort()
        consensus, votes = verdict(pair_id, tuple(ballots))
        prepositions = words_of(final) if final else consensus
        record = {
            "image": image,
            "width": width,
            "height": height,
            "subject": region_record(row[SUBJECT]),
            "object": region_record(row[OBJECT]),
            "prepositions": prepositions,
            "best": best_of(prepositions, picks) if picks else None,
            "rule": rule,
            "consensus": consensus,
            "adjudication": (
                None if reviewer is None else {"reviewer": reviewer, "prepositions": prepositions}
            ),
            "votes": votes,
            "answers": [answer for _, answer in answers],
        }
        yield pair_id, record


@lru_cache(64)  # an object comes again in its image's other pairs
def region_record(columns: Row) -> Record:
    label, *corners, number, score = columns
    box = [int(corner) if corner.is_integer() else corner for corner in corners]
    return {"label": label, "box": box, "number": number, "score": score}


@lru_cache(CACHED)
def shown_words(suggestions: str) -> Words:
    return tuple([word for word, _ in orjson.loads(suggestions)])


def plain_pair(record: Record) -> scene.Pair:
    """A record as the predictor takes it, without the answers."""
    subject, object_ = (
        scene.Region(region["label"], scene.Box(*region["box"]), region["number"])
        for region in (record["subject"], record["object"])
    )
    size = record["width"], record["height"]
    return scene.Pair(record["image"], *size, subject, object_, record["prepositions"])


def _people(study: Study) -> dict[int, tuple[int, str, bool, bool]]:
    """Everyone who has not withdrawn, and their place: a9 comes before a10."""
    people = study.participants.filter(withdrawn_at=None)
    rows = people.values_list("pk", "pseudonym", "excluded", "simulated")
    ordered = sorted(rows, key=lambda row: (len(row[1]), row[1]))
    return {row[0]: (place, *row[1:]) for place, row in enumerate(ordered)}


def _with_features(found: Iterable[Record]) -> Iterator[Record]:
    from predictor.prepositions import paper_features

    for batch in batched(found, _FEATURES_AT_ONCE):
        for record, features in zip(
            batch, paper_features(list(map(plain_pair, batch))), strict=True
        ):
            yield record | {"features": features}
