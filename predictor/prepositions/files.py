"""Model files: an uncompressed NumPy archive of plain numbers with a JSON header. No pickle."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from predictor.errors import InputError
from predictor.prepositions.calibration import KNOTS, Calibration
from predictor.prepositions.model import Model
from predictor.prepositions.scorer import Shape
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import MAX_WORDS
from predictor.whole_file import whole_file

FORMAT = "locative-model"
FORMAT_VERSION = 1
MAX_BYTES = 256 * 2**20
_HEADER = "model.json"
_MAX_AXIS = {"members": 16, "points": 10_000}  # bound the work for one pair
_WHOLE_NUMBERS = ("keys", "embedded", "point_labels")
_OWN_SHAPES: dict[str, Shape] = {"word_counts": ("words",), "calibration": (2, len(KNOTS))}


def save(model: Model, path: str | Path) -> None:
    """Write the model; a failure leaves any older file at ``path`` as it was."""
    with whole_file(Path(path)) as file:
        file.write(to_bytes(model))


def load(path: str | Path) -> Model:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error
    return from_bytes(content, str(path))


def to_bytes(model: Model) -> bytes:
    """The same model always gives the same bytes."""
    header = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "kind": model.kind,
        "prepositions": model.prepositions,
        "labels": model.labels,
    }
    arrays = {name: getattr(model.scorer, name) for name in model.scorer.SHAPES}
    arrays |= {"word_counts": model.counts, "calibration": model.calibration.heights}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, array, allow_pickle=False)
    return content.getvalue()


def from_bytes(content: bytes, name: str = "The model") -> Model:
    if len(content) > MAX_BYTES:
        raise InputError(f"{name}: a model file holds at most {MAX_BYTES >> 20} MB.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _read(archive, len(content))
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except Exception as error:  # zipfile, json and NumPy share no error class for damaged input
        raise InputError(f"{name}: not a Locative model file, or a damaged one.") from error


def _read(archive: zipfile.ZipFile, size: int) -> Model:
    members = archive.infolist()
    if any(m.compress_type for m in members) or sum(m.file_size for m in members) > size:
        raise ValueError("would unpack to more than its size")
    header = json.loads(archive.read(_HEADER))
    if header["format"] != FORMAT:
        raise ValueError("another format")
    if header["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"model format {int(header['format_version'])} is not the format {FORMAT_VERSION} "
            "that this Locative reads. Train the model again."
        )
    words, labels = _texts(header["prepositions"]), _texts(header["labels"])
    if not 1 <= len(words) <= MAX_WORDS:
        raise ValueError("too many or too few words")
    scorer = SCORERS[header["kind"]]
    axes = {"words": len(words), "labels": len(labels) + 1}
    arrays = {
        name: _array(archive, name, shape, axes)
        for name, shape in (scorer.SHAPES | _OWN_SHAPES).items()
    }
    counts, calibration = arrays.pop("word_counts"), Calibration(arrays.pop("calibration"))
    model = Model(header["kind"], words, labels, counts, scorer(**arrays), calibration)
    model.scorer.check()
    return model


def _texts(values: object) -> tuple[str, ...]:
    if not isinstance(values, list) or len(set(values)) < len(values):
        raise ValueError("not a list of different texts")
    "".join(values).encode()  # fails on anything but well-formed text
    return tuple(values)


def _array(archive: zipfile.ZipFile, name: str, shape: Shape, axes: dict[str, int]) -> NDArray[Any]:
    """One array, checked against its shape. ``axes`` learns the length of each new axis."""
    with archive.open(f"{name}.npy") as member:
        array: NDArray[Any] = np.lib.format.read_array(member, allow_pickle=False)
    for axis, length in zip(shape, array.shape, strict=True):
        expected = axis if isinstance(axis, int) else axes.setdefault(axis, length)
        if not 1 <= length == expected <= _MAX_AXIS.get(str(axis), length):
            raise ValueError(f"{name} has the wrong shape")
    types = ("i8",) if name in _WHOLE_NUMBERS else ("f4", "f8")
    if array.dtype.str[1:] not in types or not np.isfinite(array).all():
        raise ValueError(f"{name} holds the wrong kind of number")
    return array
