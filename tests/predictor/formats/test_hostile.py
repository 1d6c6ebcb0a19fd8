"""Files made to exhaust memory or to reach outside their folder."""

import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from predictor.errors import InputError
from predictor.formats import limits
from tests.support.samples import DOG, Read, coco, picture, read, voc, voc_set, write, zipped

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
from predictor.errors import InputError
from tests.support.samples import Read
for path in sys.argv[1:]:
    try:
        print(repr(Read(path).skipped))
    except InputError as error:
        print(repr(str(error)))
"""


def png_claiming(width, height):
    data = bytearray(picture(format="PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def zip_claiming(size):
    """A member of 400 MB, which says that it has ``size`` bytes."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b" " * 1_000_000) + packer.flush(zlib.Z_FULL_FLUSH)
    data = bytearray(zipped({"a.json": block * 400}, zipfile.ZIP_STORED))
    entry = data.rindex(b"PK\1\2")
    data[entry + 10] = zipfile.ZIP_DEFLATED
    data[entry + 24 : entry + 28] = struct.pack("<I", size)
    return bytes(data)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap")
def test_bombs_get_a_clear_refusal_under_a_memory_cap(tmp_path):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    laughs = f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><annotation>&e9;</annotation>'
    merges = "a0: &a0 {x: y}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60)
    )
    rows = {"a.txt": "0 0.5 0.5 0.1 0.1"}
    cases = {
        "huge": ({"a.xml": voc(), "a.png": png_claiming(12_000, 12_000)}, "limit of 120,000,000"),
        "vast": ({"a.xml": voc(), "a.png": png_claiming(60_000, 60_000)}, "limit of 120,000,000"),
        "laughs": ({"a.xml": laughs}, "XML entities"),
        "wide-laughs": ({"a.xml": laughs.encode("utf-16")}, "XML entities"),
        "deep-xml": ({"a.xml": "<a>" * 100_000 + "</a>" * 100_000}, "neither Pascal VOC"),
        "deep-json": ({"a.json": "[" * 1_000_000}, "nested too deeply"),
        "wide-json": ({"a.json": "[" + "[]," * 8_000_000 + "0]"}, "not enough memory"),
        "deep-yaml": (rows | {"data.yaml": "names: " + "[" * 2000}, "nested too deeply"),
        "merges": (rows | {"data.yaml": f"{merges}names: [*a60]"}, "not text"),
        "bomb.zip": (zip_claiming(400_000_000), "unpacks to 400 MB"),
        "liar.zip": (zip_claiming(1000), "cannot be read"),
    }
    for name, (content, _) in cases.items():
        write(*((tmp_path, {name: content}) if "." in name else (tmp_path / name, content)))
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in cases)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert done.stderr == ""
    for line, (_, cause) in zip(done.stdout.splitlines(), cases.values(), strict=True):
        assert cause in line


def test_an_outside_entity_is_never_read(tmp_path):
    write(tmp_path, {"secret.txt": "secret"})
    start = f'<!DOCTYPE a [<!ENTITY s SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
    files = voc_set("ab") | {"Annotations/a.xml": start + voc([("&s;", DOG[1])])}
    result = read(tmp_path / "set", files)
    assert result.skipped == [
        ("Annotations/a.xml", "it declares XML entities, which are not allowed")
    ]


@pytest.mark.parametrize("name", ["../b.xml", "/b.xml", "x/../../b.xml", "..\\b.xml", "C:/b.xml"])
def test_a_member_that_leads_outside_is_refused(tmp_path, name):
    write(tmp_path, {"in/set.zip": zipped(voc_set() | {name: voc()})})
    result = Read(tmp_path / "in/set.zip")
    assert [reason for _, reason in result.skipped] == ["its path leads outside the archive"]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["set.zip"]


@pytest.mark.parametrize(
    "path", ["../private.jpg", "{root}/private.jpg", "file://{root}/private.jpg"]
)
def test_a_path_in_an_annotation_never_leaves_the_folder(tmp_path, path):
    document = coco({path.format(root=tmp_path): [DOG]})
    write(tmp_path, {"private.jpg": picture(), "set/c.json": document})
    for start in ("set", "set/c.json"):
        result = Read(tmp_path / start)
        assert not result.scenes and "is missing" in result.skipped[0].reason


def test_links_out_of_the_folder_are_followed_only_for_a_named_folder_of_photos(tmp_path):
    write(tmp_path, {"private.jpg": picture(), "set/a.xml": voc()})
    (tmp_path / "set/a.jpg").symlink_to(tmp_path / "private.jpg")
    (tmp_path / "set/loop").symlink_to(tmp_path / "set")
    result = Read(tmp_path / "set")
    assert not result.scenes and "links outside" in result.skipped[0].reason
    assert list(Read(tmp_path / "set/a.xml", images=tmp_path / "set").scenes) == ["a.jpg"]


def test_members_whose_memory_cannot_be_bounded_are_not_unpacked(tmp_path):
    write(tmp_path, {"set.zip": zipped(voc_set(), zipfile.ZIP_BZIP2)})
    with pytest.raises(InputError, match="Deflate"):
        Read(tmp_path / "set.zip")


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_FILES", "files"), ("MAX_UNPACKED_BYTES", "size")]
)
def test_limits_on_an_archive_are_named(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 3)
    write(tmp_path, {"set.zip": zipped(voc_set("ab"))})
    with pytest.raises(InputError, match=rf"set\.zip: .*the limit of .*{cause}"):
        Read(tmp_path / "set.zip")


def test_too_many_objects_are_refused_by_name(tmp_path):
    crowd = coco({"a.jpg": [DOG] * (limits.MAX_OBJECTS_PER_IMAGE + 1)})
    result = read(tmp_path, {"c.json": crowd, "a.jpg": picture()})
    assert "5,001 objects, over the limit of 5,000" in result.skipped[0].reason


def test_a_deeply_nested_line_is_refused_for_its_depth(tmp_path):
    with pytest.raises(InputError, match=r"line 1: .*depth limit"):
        read(tmp_path, {"a.jsonl": '{"subject":' * 5000 + "1" + "}" * 5000})
