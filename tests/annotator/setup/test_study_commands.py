"""The commands study, token and admin."""

import json

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from annotator.models import Role, Study
from annotator.services.access import role_in
from tests.support.factories import Annotator, bearer, make_study, make_user


@pytest.fixture
def run(db, capsys):
    def run_command(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr().out

    return run_command


def test_a_new_study_is_open_with_the_promised_defaults(run):
    shown = json.loads(run("study", "new", "--json"))
    promised = {
        "state": "open",
        "answers_per_pair": 3,
        "objects_per_image": None,
        "max_pairs_per_image": 10,
        "pairs_per_participant": None,
        "suggestions": "off",
        "control_share": 0.2,
        "id_parameter": None,
        "completion_url": None,
    }
    assert promised.items() <= shown.items()
    assert shown["join_url"].endswith(f"/join/new/{shown['join_key']}/")


def test_set_changes_only_what_it_names(run):
    run("study", "s", "--set", "answers_per_pair=5")
    url = "https://example.org/done?a=1&who={id}"
    shown = json.loads(run("study", "s", "--set", f"completion_url={url}", "--json"))
    assert (shown["answers_per_pair"], shown["completion_url"]) == (5, url)
    assert url in run("study", "s")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["s", "--set", "answers_per_pair=0"], "answers_per_pair: "),
        (["s", "--set", "answers_per_pair"], "NAME=VALUE"),
        (["s", "--set-file", "consent=missing.md"], "missing.md"),
        (["s", "--copy-of", "absent"], "no study “absent”"),
        (["two words"], "slug: "),
    ],
)
def test_bad_input_creates_nothing(run, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        run("study", *arguments)
    assert not Study.objects.exists()


def test_a_file_from_windows_reads_like_a_clean_one(run, tmp_path):
    file = tmp_path / "words.txt"
    file.write_bytes("\ufeffLe\xa0lieu: à côté de, sur\r\n\r\n".encode())
    run("study", "s", "--set-file", f"prepositions={file}")
    assert Study.objects.get().vocabulary.groups == (("Le lieu", ("à côté de", "sur")),)
    file.write_bytes("à côté de".encode("cp1252"))
    with pytest.raises(CommandError, match=r"words\.txt: it is not UTF-8"):
        run("study", "s", "--set-file", f"prepositions={file}")
    file.write_bytes(b"")
    with pytest.raises(CommandError, match="it is empty"):
        run("study", "s", "--set-file", f"consent={file}")


def test_a_locked_design_points_to_a_copy_that_works(run, study):
    Annotator(study).work(limit=1)
    with pytest.raises(CommandError, match="--copy-of"):
        run("study", study.slug, "--set", "preset=french")
    run("study", "fr", "--copy-of", study.slug, "--set", "preset=french")
    copy = Study.objects.get(slug="fr")
    assert (copy.language, copy.pairs.count()) == ("fr", 8)


def test_new_key(run, study):
    shown = json.loads(run("study", study.slug, "--new-key", "--json"))
    assert study.join_key != shown["join_key"] == Study.objects.get().join_key


def test_token_prints_only_a_token_that_reads_this_study(run, study, client):
    other = make_study()
    [token] = run("token", "ann", "--study", study.slug).splitlines()
    statuses = [
        client.get(f"/api/studies/{each.slug}/export.json", headers=bearer(token)).status_code
        for each in (study, other)
    ]
    assert statuses == [200, 404]
    ann = User.objects.get()
    assert role_in(study, ann) == Role.READER
    assert not ann.has_usable_password()
    assert token not in str(list(ann.api_tokens.values()))


def test_token_lowers_no_role_and_makes_no_user_for_a_missing_study(run, study):
    owner = make_user(study, name="Ann")
    assert len(run("token", "ann", "--study", study.slug).split()) == 1
    assert role_in(study, owner) == Role.OWNER
    with pytest.raises(CommandError, match="no study"):
        run("token", "bea", "--study", "absent")
    assert User.objects.count() == 1


def test_admin_promotes_nobody_by_accident(run):
    make_user(name="admin")
    assert "/sign-in/" in run("admin")
    assert User.objects.get(is_superuser=True).username == "admin2"
    with pytest.raises(CommandError, match="--promote"):
        run("admin", "admin")
    run("admin", "admin", "--promote")
    assert User.objects.filter(is_superuser=True).count() == 2
