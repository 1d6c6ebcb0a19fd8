"""A description of each image, in the layout of COCO's captions."""

from collections.abc import Callable, Iterable, Iterator

import orjson

from annotator.models import Study
from annotator.reports.descriptions import Described, Describer, images_in_order
from annotator.reports.exports.records import FORMAT_VERSION, Record, records
from annotator.reports.exports.selection import Selection


def captions_document(
    study: Study, selection: Selection, advance: Callable[[int], None]
) -> Iterator[bytes]:
    """Images are numbered by name. One with nothing to describe is listed, and has no caption."""
    changed = {record["image"] for record in records(study, selection)} if selection.since else None
    info = {
        "description": f"Model-written captions of the study {study.slug}",
        "format_version": FORMAT_VERSION,
        "simulated": study.simulated,
    }
    rows = images_in_order(study).values_list("name", "width", "height").iterator()
    images = (
        {"id": number, "file_name": name, "width": width, "height": height}
        for number, (name, width, height) in enumerate(rows, 1)
        if changed is None or name in changed
    )

    def captions() -> Iterator[Record]:
        for number, one in enumerate(Describer(study).all(selection), 1):
            if one.description.candidates and (changed is None or one.picture.image in changed):
                yield _caption(number, one)
                advance(1)

    yield b'{"info":%b,"licenses":[],"images":[' % orjson.dumps(info)
    yield from _one_a_line(images)
    yield b'\n],"annotations":['
    yield from _one_a_line(captions())
    yield b"\n]}\n"


def _caption(number: int, one: Described) -> Record:
    record = one.to_dict()
    kept = {name: record[name] for name in ("trees", "words", "objects", "model_labelled")}
    return {"id": number, "image_id": number, "caption": record["text"], **kept}


def _one_a_line(items: Iterable[Record]) -> Iterator[bytes]:
    for place, item in enumerate(items):
        yield (b",\n" if place else b"\n") + orjson.dumps(item)
