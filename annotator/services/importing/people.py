"""What an export's annotators are called in the study, which may know some of them already."""

import re
from collections import Counter, defaultdict
from itertools import count

from django.utils.crypto import salted_hmac

from annotator.models import Study, Task
from annotator.models.words import split_words
from predictor.formats.dataset import Dataset
from predictor.formats.record_csv import ROLES

_BOXES = [f"pair__{role}__{side}" for role in ROLES for side in ("x0", "y0", "x1", "y1")]
_ANSWER = ("participant__pseudonym", "prepositions", "seconds", "pair__image__name", *_BOXES)
# An e-mail address, or an id of Prolific, CloudResearch Connect or Mechanical Turk.
_IDENTIFYING = re.compile(r".*\S@\S.*|(?i:[0-9a-f]{24}|[0-9a-f]{32})|A(?=.*\d)[0-9A-Z]{11,20}")


def publishable(study: Study, name: str) -> str:
    """The name itself, unless it would identify someone in the study's exports."""
    if not _IDENTIFYING.fullmatch(name):
        return name
    return "p" + salted_hmac(study.slug, name, algorithm="sha256").hexdigest()[:12]


def pseudonyms(study: Study, dataset: Dataset) -> dict[str, str]:
    """A new pseudonym for each annotator whose own belongs to someone else in this study.

    Every study has an ``a1``. It is the same person if their answers, to the second, say so, or
    if both came from imports and nothing says otherwise, as with the splits of one release.
    """
    if not study.pk or dataset.format != "locative":
        return {}
    joined = dict(study.participants.values_list("pseudonym", "consent"))
    given: dict[tuple[object, ...], dict[str, object]] = defaultdict(dict)
    for entry in dataset.entries if joined else ():
        for pair in (record.pair for record in entry.draft.records):
            for answer in pair.answers:
                key = pair.image, *pair.subject.box, *pair.object.box
                given[key][answer.annotator] = set(answer.prepositions), _rounded(answer.seconds)
    arriving = {name for answers in given.values() for name in answers}
    evidence: Counter[tuple[str, str]] = Counter()
    stored = Task.objects.filter(study=study, state=Task.State.ANSWERED).values_list(*_ANSWER)
    for known, words, seconds, *place in stored.iterator() if given else ():
        answers = given.get(tuple(place), {})
        for name in {known, known.rpartition("~")[0]} & answers.keys():
            is_same = answers[name] == (set(split_words(words)), _rounded(seconds))
            evidence[name, known] += 1 if is_same else -1

    def fits(name: str, known: str) -> bool:
        if known not in joined:
            return known == name or known not in arriving
        return evidence[name, known] >= (0 if joined[known] is None else 1)

    chosen = {}
    for name in arriving:
        candidates = (name if n == 1 else f"{name[:90]}~{n}" for n in count(1))
        chosen[name] = next(known for known in candidates if fits(name, known))
    return {name: known for name, known in chosen.items() if name != known}


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)
