from tests.support.crowd import RemoteAnnotator, assert_complete, work_together
from tests.support.voc import write_voc


def test_32_annotators_give_each_pair_exactly_its_answers(installation, tmp_path):
    study = installation.study_of(write_voc(tmp_path / "voc", 120))
    installation.serve("--workers", 2)
    crowd = [RemoteAnnotator(installation.url, study) for _ in range(32)]

    work_together(crowd)

    assert [fault for annotator in crowd for fault in annotator.faults] == []
    assert_complete(installation, study, crowd)
