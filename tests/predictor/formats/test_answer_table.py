import json

import pytest

from predictor.errors import InputError
from predictor.formats.answer_table import read_answers
from predictor.vocabulary import Vocabulary, preset

CLEAN = "item,annotator,labels\nx,a,on|in front of\nx,b,NONE\ny,a,near\n"
DOG, SOFA = {"label": "dog", "box": [1, 1, 5, 5]}, {"label": "sofa", "box": [0, 3, 9, 9]}


@pytest.fixture
def read(tmp_path):
    def read(content, name="answers.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        return read_answers(tmp_path / name)

    return read


def answers(table):
    codes = zip(table.item, table.annotator, table.answer, strict=True)
    return [(table.items[i], table.annotators[a], table.sets.words[s]) for i, a, s in codes]


def record(subject, object_, *given):
    sizes = {"image": "a.jpg", "width": 9, "height": 9}
    return {**sizes, "subject": subject, "object": object_, "answers": list(given)}


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n").replace(",", ";"),
        "My study\n\n" + CLEAN.replace("item,annotator", "Item,ANNOTATOR") + ",,\n",
        "worker\ttask\tlabel\tnote\na\tx\tIn_Front_Of | ON. |\t\nb\tx\tnone\tok\na\ty\tnear\t\n",
        CLEAN + "y,b,\nx,a,in front of|on\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(read, content):
    expected = [("x", "a", ("in front of", "on")), ("x", "b", ("NONE",)), ("y", "a", ("near",))]
    assert answers(read(content)) == answers(read(CLEAN)) == expected


def test_other_labels_keep_their_commonest_spelling(read):
    table = read('item,annotator,labels\n1,a,is a\n1,b,IS_A\n2,a,IS_A|-1\n2,b,"red, dark"\n')
    assert table.sets.labels == ("-1", "IS_A", "red, dark")


def test_french_labels_get_french_synonyms(read):
    assert read("item,annotator,labels\n1,a,près de\n").vocabulary == preset("french")


def test_an_image_column_groups_items(read):
    table = read("item,annotator,labels,image\n1,a,on,p\n2,a,on,p\n3,a,on,q\n")
    assert table.image_of.tolist() == [0, 0, 1]


def test_pair_records_bring_orders_suggestions_and_exclusions(read):
    records = [
        record(DOG, SOFA, {"annotator": "a", "prepositions": ["on"], "suggested": ["on"]}),
        record(SOFA, DOG, {"annotator": "a", "prepositions": ["under"], "excluded": True}),
    ]
    table = read("\n".join(map(json.dumps, records)), "pairs.jsonl")
    assert table.items[0] == "a.jpg: dog [1, 1, 5, 5] / sofa [0, 3, 9, 9]"
    assert table.reverse_of.tolist() == [1, 0]
    assert (table.assisted.tolist(), table.excluded.tolist()) == ([True, False], [False, True])


def test_pairs_that_nobody_answered_are_valid_but_no_pairs_are_not(read):
    assert len(read(json.dumps(record(DOG, SOFA)), "pairs.jsonl")) == 0
    with pytest.raises(InputError, match="no pair records"):
        read("", "pairs.jsonl")


def test_a_json_export_brings_its_vocabulary(read):
    vocabulary = Vocabulary((("Alle", ("bei", "neben")),), synonyms=(("bei", "neben"),))
    pairs = [record(DOG, SOFA, {"annotator": "a", "prepositions": ["neben"]})]
    export = {"study": {"vocabulary": vocabulary.to_dict()}, "pairs": pairs}
    assert read(json.dumps(export), "export.json").vocabulary == vocabulary


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("item,annotator,labels\n", "it holds no answers"),
        ("item,labels\n1,on\n", "annotator not found"),
        (CLEAN + "z,,on\n", "line 5: the annotator is missing"),
        (CLEAN + 'z,a,"on, near"\n', "line 5: write “on, near” as “on|near”"),
        (CLEAN + "z,a,['on']\n", "as “on”"),
        (CLEAN + "y,a,on\n", "“a” has two different answers to item “y”"),
    ],
)
def test_a_bad_table_is_refused_by_name_and_cause(read, content, cause):
    with pytest.raises(InputError) as raised:
        read(content)
    assert "answers.csv: " in str(raised.value)
    assert cause in str(raised.value)
