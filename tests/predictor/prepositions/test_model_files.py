import hashlib
import io
import json
import pickle
import zipfile
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.errors import InputError
from predictor.prepositions import KINDS, background, load, save, train
from predictor.prepositions.files import FORMAT_VERSION, from_bytes, to_bytes
from tests.support.pairs import ruled_pairs

PAIRS = ruled_pairs(8)


@cache
def saved(kind):
    return to_bytes(train(PAIRS, kind))


def altered(kind, name, change, compression=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(kind))) as old,
        zipfile.ZipFile(content, "w", compression) as new,
    ):
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return content.getvalue()


def with_array(kind, name, change):
    def rewrite(content):
        np.save(written := io.BytesIO(), change(np.load(io.BytesIO(content))))
        return written.getvalue()

    return altered(kind, f"{name}.npy", rewrite)


def with_header(**fields):
    return altered("prior", "model.json", lambda old: json.dumps(json.loads(old) | fields))


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_model_predicts_the_same(kind, tmp_path):
    model = train(PAIRS, kind)
    save(model, tmp_path / "m")
    assert load(tmp_path / "m").predict(PAIRS) == model.predict(PAIRS)
    assert [path.name for path in tmp_path.iterdir()] == ["m"]


DAMAGED = {
    "empty": lambda: b"",
    "a pickle": lambda: pickle.dumps({"kind": "prior"}),
    "cut short": lambda: saved("prior")[:-30],
    "compressed": lambda: altered("prior", "", None, zipfile.ZIP_DEFLATED),
    "nested header": lambda: altered("prior", "model.json", lambda _: "[" * 100_000),
    "unknown kind": lambda: with_header(kind="forest"),
    "words not text": lambda: with_header(prepositions=[1, 2, 3, 4]),
    "too few words": lambda: with_header(prepositions=["on"]),
    "objects": lambda: with_array("prior", "counts", lambda a: a.astype(object)),
    "not finite": lambda: with_array("prior", "counts", lambda a: a * np.nan),
    "no rows": lambda: with_array("prior", "keys", lambda a: a[:0]),
    "stray embedding": lambda: with_array("network", "embedded", lambda a: a + 999),
    "narrow layer": lambda: with_array("network", "hidden", lambda a: a[:, 1:]),
    "claims to be huge": lambda: altered(
        "commonest",
        "shares.npy",
        lambda old: old.replace(b"(4,), }" + b" " * 12, b"(4000000000000,), }"),
    ),
}


@pytest.mark.parametrize("case", DAMAGED)
def test_a_damaged_file_is_refused_by_name(case):
    with pytest.raises(InputError, match=r"^my\.model: not a Locative model"):
        from_bytes(DAMAGED[case](), "my.model")


def test_another_format_version_says_what_to_do():
    with pytest.raises(InputError, match=r"format 99 .* Train the model again"):
        from_bytes(with_header(format_version=99))


def test_absurd_numbers_never_come_out_as_nan():
    for name, factor in (("counts", -5), ("sums", -1e200), ("calibration", 1e307)):
        model = from_bytes(with_array("naive-bayes", name, lambda a, f=factor: a.clip(-9, 9) * f))
        assert np.isfinite(model.rank(PAIRS)[1]).all()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 255))
def test_a_changed_byte_never_changes_a_prediction(place, change):
    content = bytearray(saved("naive-bayes"))
    content[place % len(content)] ^= change
    with suppress(InputError):
        model = from_bytes(bytes(content))
        assert model.predict(PAIRS) == from_bytes(saved("naive-bayes")).predict(PAIRS)


def test_missing_paths_are_named(tmp_path):
    with pytest.raises(InputError, match="gone: cannot be read"):
        load(tmp_path / "gone")
    with pytest.raises(InputError, match="cannot be written"):
        save(train(PAIRS, "prior"), tmp_path / "gone" / "m")


def test_a_new_background_needs_a_new_format_version():
    digest = hashlib.sha256(background.MODEL_PATH.read_bytes()).hexdigest()
    assert (FORMAT_VERSION, digest[:12]) == (1, "72a3db82429b")
