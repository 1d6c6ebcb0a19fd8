"""The dataset card: README.md, with the header from which Hugging Face loads the splits."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import yaml
from django.template.loader import render_to_string

from annotator.reports.releases.details import LICENCES
from annotator.reports.releases.edition import Edition
from annotator.reports.releases.facts import Facts
from predictor.agreement.alpha import Alpha
from predictor.prepositions.kinds import KINDS
from predictor.vocabulary import NONE


def _fields(**kinds: Any) -> list[dict[str, Any]]:
    return [
        {"name": name, **(kind if isinstance(kind, dict) else {"dtype": kind})}
        for name, kind in kinds.items()
    ]


# Declared, because a column that is empty in one split cannot be inferred from it.
_WORDS = {"sequence": "string"}
_OBJECT = {
    "struct": _fields(label="string", box={"sequence": "float64"}, number="int64", score="float64")
}
_ANSWER = _fields(
    annotator="string",
    prepositions=_WORDS,
    suggested=_WORDS,
    seconds="float64",
    best="string",
    **dict.fromkeys(("control", "late", "excluded", "simulated"), "bool"),
)
_FEATURES = _fields(
    image="string",
    width="int64",
    height="int64",
    subject=_OBJECT,
    object=_OBJECT,
    prepositions=_WORDS,
    best="string",
    rule="string",
    consensus=_WORDS,
    adjudication={"struct": _fields(reviewer="string", prepositions=_WORDS)},
    votes={"list": _fields(preposition="string", count="int64")},
    answers={"list": _ANSWER},
    split="string",
    file_name="string",
)


class _Unaliased(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def dataset_card(edition: Edition, facts: Facts, left_out: Mapping[str, int]) -> str:
    study, details = edition.study, edition.details
    splits = {split: counts for split, counts in facts.splits.items() if counts}
    context = {
        "edition": edition,
        "study": study,
        "details": details,
        "title": _line(study.title),
        "description": _escaped(edition.description),
        "credited": _line("; ".join(filter(None, (*details.creators, details.organisation)))),
        "photo_credit": _escaped(details.photo_credit),
        "sentence": _line(study.sentence.replace("{preposition}", "___")),
        "splits": [(split, dict(counts)) for split, counts in splits.items()],
        "totals": facts.totals,
        "left_out": left_out,
        "vocabulary": list(_vocabulary(facts)),
        "agreement": [(name, _alphas(found)) for name, found in facts.agreement().items()],
        "baselines": [(kind, KINDS[kind], _scores(a)) for kind, a in facts.baselines().items()],
    }
    body = re.sub(r"\n{3,}", "\n\n", render_to_string("data/card.md", context))
    return f"---\n{_header(edition, splits)}---\n\n{body.strip()}\n"


def _header(edition: Edition, splits: Iterable[str]) -> str:
    licence = edition.details.licence
    other = {"license": "other", "license_name": "custom", "license_link": licence}
    files = [{"split": split, "path": f"data/{split}.jsonl"} for split in splits]
    header = {
        "pretty_name": " ".join(edition.study.title.split()),
        **({"license": licence} if licence in LICENCES else other),
        "language": [edition.study.language.partition("-")[0]],
        "tags": ["spatial-relations", "prepositions"],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": _FEATURES},
    }
    return yaml.dump(header, Dumper=_Unaliased, sort_keys=False, allow_unicode=True, width=1000)


def _vocabulary(facts: Facts) -> Iterable[tuple[str, str, str, int, int]]:
    vocabulary = facts.vocabulary
    for group, words in (*vocabulary.groups, ("", (NONE,))):
        for word in words:
            synonyms = ", ".join(other for other in vocabulary.synonyms_of(word) if other != word)
            yield _line(word), _line(group), _line(synonyms), facts.ticks[word], facts.results[word]


def _alphas(found: Alpha) -> str:
    cells = []
    for distance in ("masi", "jaccard", "exact"):
        value, interval = found.alpha[distance], found.intervals[distance]
        cell = "undefined" if value is None else f"{value:.2f}"
        cells.append(cell + (" ({:.2f} to {:.2f})".format(*interval) if interval else ""))
    return " | ".join(cells)


def _scores(accuracy: Any) -> str:
    measures = accuracy.acc_a, accuracy.acc_a_syn, accuracy.acc_b, accuracy.acc_b_syn
    return " | ".join(f"{measure[0]:.1%}" for measure in measures)


def _escaped(text: str) -> str:
    """Text that Markdown shows as it was typed."""
    return re.sub(r"[\\`*_\[\]<>|#&~]", r"\\\g<0>", text)


def _line(text: str) -> str:
    return _escaped(" ".join(text.split()))
