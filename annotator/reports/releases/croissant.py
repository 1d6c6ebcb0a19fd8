"""Croissant 1.0 metadata, from which dataset search engines and loaders read a release."""

from collections.abc import Mapping
from typing import Any

from annotator.reports.exports.table import COLUMNS
from annotator.reports.releases.edition import Edition
from annotator.reports.releases.splits import SPLITS

Json = dict[str, Any]

_TERMS = (
    *("citeAs", "column", "equivalentProperty", "extract", "field", "fileObject", "fileProperty"),
    *("fileSet", "format", "includes", "isLiveDataset", "jsonPath", "key", "md5", "parentField"),
    *("path", "recordSet", "references", "regex", "repeated", "replace", "samplingRate"),
    *("separator", "source", "subField", "transform"),
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS},
}
# By the last word of a column's name; the rest is text.
_TYPES = {
    **dict.fromkeys(("width", "height", "number"), "sc:Integer"),
    **dict.fromkeys(("left", "top", "right", "bottom", "score", "seconds"), "sc:Float"),
    **dict.fromkeys(("control", "late", "excluded", "simulated"), "sc:Boolean"),
}


def croissant(edition: Edition, checksums: Mapping[str, str]) -> Json:
    details = edition.details
    splits = {split: path for split in SPLITS if (path := f"data/{split}.jsonl") in checksums}
    people = [{"@type": "sc:Person", "name": name} for name in details.creators]
    body = [{"@type": "sc:Organization", "name": details.organisation}] * bool(details.organisation)
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": edition.name,
        "alternateName": edition.study.title,
        "description": edition.description,
        "version": f"{edition.number}.0.0",
        "license": details.terms.url,
        "url": edition.url,
        "creator": people + body,
        "datePublished": edition.created_at.date().isoformat(),
        "inLanguage": edition.study.language,
        "keywords": ["spatial relations", "prepositions"],
        "citeAs": edition.bibtex,
        "distribution": [
            _file("answers.csv", "text/csv", checksums),
            *(_file(path, "application/jsonlines", checksums) for path in splits.values()),
        ],
        "recordSet": [_answers(), *(_pairs(split, path) for split, path in splits.items())],
    }


def _file(path: str, media_type: str, checksums: Mapping[str, str]) -> Json:
    return {
        "@type": "cr:FileObject",
        "@id": path,
        "name": path,
        "contentUrl": path,
        "encodingFormat": media_type,
        "sha256": checksums[path],
    }


def _answers() -> Json:
    fields = [_field("answers", "answers.csv", column) for column in (*COLUMNS, "split")]
    return _record_set("answers", "One row an answer. Prepositions are joined by |.", fields)


def _pairs(split: str, path: str) -> Json:
    fields = [_field(split, path, column) for column in ("image", "width", "height")]
    for role in ("subject", "object"):
        fields += [
            _field(split, path, role, "label"),
            _field(split, path, role, "box") | {"dataType": "sc:Float", "repeated": True},
        ]
    fields += [_field(split, path, "prepositions") | {"repeated": True}]
    return _record_set(split, f"The ordered pairs of the {split} split.", fields)


def _record_set(name: str, description: str, fields: list[Json]) -> Json:
    return {
        "@type": "cr:RecordSet",
        "@id": name,
        "name": name,
        "description": description,
        "field": fields,
    }


def _field(record_set: str, path: str, column: str, part: str = "") -> Json:
    name = f"{column}_{part}" if part else column
    source = {"fileObject": {"@id": path}, "extract": {"column": column}}
    return {
        "@type": "cr:Field",
        "@id": f"{record_set}/{name}",
        "name": name,
        "dataType": _TYPES.get(name.rpartition("_")[2], "sc:Text"),
        "source": source | ({"transform": {"jsonPath": part}} if part else {}),
    }
