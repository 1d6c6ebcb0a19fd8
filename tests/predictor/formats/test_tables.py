"""CSV as people save it, and the box tables read through it."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.errors import InputError
from predictor.formats.tables import guard_cell, table_rows, unguard_cell
from tests.support.samples import DOG, SOFA, picture, read

HEADER = "filename,width,height,class,xmin,ymin,xmax,ymax\n"
ROWS = "a.jpg,200,100,sofa,20,40,180,90\na.jpg,200,100,dog,60,10,100,50\n"
CLEAN = HEADER + ROWS


def boxes(tmp_path, table):
    return read(tmp_path, {"boxes.csv": table, "a.jpg": picture()})


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";").replace(";20;", ";20,0;"),
        "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        CLEAN.replace(",", " , "),
        HEADER.upper().replace("XMIN", "X Min") + ROWS,
        "Boxes, spring 2026\n\n" + CLEAN.replace("\n", "\n\n,,,,,,,\n"),
        CLEAN.replace("\n", ",,\n").replace("dog", '"dog"'),
        HEADER + ROWS.replace("\n", "\n" + HEADER, 1),
        '"image","xmin","ymin","xmax","ymax","label"\na.jpg,20,40,180,90,sofa\na.jpg,60,10,100,50,dog',
        "image,label,x,y,width,height\na.jpg,sofa,20,40,160,50\na.jpg,dog,60,10,40,40",
        "label_name,bbox_x,bbox_y,bbox_width,bbox_height,image_name,image_width,image_height\n"
        "sofa,20,40,160,50,a.jpg,200,100\ndog,60,10,40,40,a.jpg,200,100",
        "ImageID,LabelName,XMin,XMax,YMin,YMax\na,sofa,0.1,0.9,0.4,0.9\na,dog,0.3,0.5,0.1,0.5",
    ],
)
def test_every_way_of_saving_gives_the_same_boxes(tmp_path, table):
    result = boxes(tmp_path, table)
    assert (result.boxes, result.counts, result.skipped) == ({"a.jpg": [SOFA, DOG]}, {}, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.jpg,200,100,cat,1,2,x,4", "line 4: xmax is “x”"),
        ('a.jpg,200,100,cat,1,2,"1,234",4', "decimals or thousands"),
        ("a.jpg,200,100,,1,2,3,4", "line 4: the class is missing"),
    ],
)
def test_a_bad_row_is_listed_and_the_rest_kept(tmp_path, row, cause):
    result = boxes(tmp_path, CLEAN + row)
    assert result.boxes == {"a.jpg": [SOFA, DOG]}
    assert cause in result.skipped[0].reason


@pytest.mark.parametrize("row", ["a.jpg;2.000;1.000;cat;1;2;3;4", "a.jpg;;;cat;1,5;2;1.800;4"])
def test_a_point_that_may_mark_thousands_is_not_guessed_at(tmp_path, row):
    with pytest.raises(InputError, match="line 2: the point in"):
        boxes(tmp_path, HEADER.replace(",", ";") + row)


def test_a_row_without_a_box_is_a_photo_without_objects(tmp_path):
    assert boxes(tmp_path, HEADER + "a.jpg,200,100,,,,,").boxes == {"a.jpg": []}


def test_rows_come_with_their_line_numbers_in_the_order_asked():
    rows = table_rows(io.BytesIO(b'Title\nB,A\n1,"x\ny"\n\n2\n'), ["a", "b"], ["c"])
    assert list(rows) == [(3, ["x\ny", "1", ""]), (6, ["", "2", ""])]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "it is empty"),
        ("a,c\n1,2", "b not found"),
        ("a,b,A\n1,2,3", "two columns are headed “a”"),
        ("a,b\n1,2,3", "line 2 has 3 cells"),
        ('a,b\n1,"2\n3,4\n', "line 2 is not valid CSV"),
        ("a,b\n1,é".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused(table, cause):
    stream = io.BytesIO(table if isinstance(table, bytes) else table.encode())
    with pytest.raises(InputError, match=cause):
        list(table_rows(stream, ["a", "b"]))


@settings(derandomize=True, database=None)
@given(st.text("'=+-@\t;a1", max_size=6))
def test_guarding_a_cell_is_safe_and_reversible(cell):
    for part in guard_cell(cell).split(";"):
        assert not part.startswith(tuple("=+-@\t"))
    assert unguard_cell(guard_cell(cell)) == cell
