"""Deleting a study takes its own files, and nobody else's."""

import threading

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from annotator.database import installation_lock
from annotator.errors import Conflict, NotFound
from annotator.models import Image, Job, Study
from annotator.services import jobs
from annotator.services.copying import copy_photos, copy_study
from annotator.services.importing.uploads import queue_upload
from annotator.services.progress import Progress
from annotator.services.studies import delete_study
from tests.support.factories import add_images, make_study, make_user


def run_jobs():
    for job in jobs.startable():
        jobs.run_job(job.pk)


def is_stored(images):
    return [default_storage.exists(image.file) for image in images]


def test_shared_photos_stay_and_the_rest_go(study):
    copy = copy_study(study, owner=make_user(study), title="Copy")
    with pytest.raises(Conflict, match="being copied"):
        delete_study(study)
    run_jobs()
    add_images(study, 1)
    images = list(study.images.order_by("pk"))
    upload = queue_upload(study, SimpleUploadedFile("more.zip", b"PK")).arguments["upload"]
    delete_study(study)
    run_jobs()
    assert Study.objects.get() == copy
    assert is_stored(images) == [True, True, True, True, False]
    assert not default_storage.exists(upload)


def test_two_studies_deleted_together_leave_no_photo(study):
    copy = make_study()
    copy_photos(study.pk, copy, Progress())
    images = list(Image.objects.all())
    delete_study(study)
    delete_study(copy)
    with pytest.raises(NotFound):
        copy_photos(study.pk, make_study(), Progress())
    run_jobs()
    assert not any(is_stored(images))
    assert not Job.objects.exists()


def test_a_photo_that_an_import_is_about_to_name_stays(transactional_db):
    study, other = make_study(images=1), make_study()
    file = study.images.get().file
    delete_study(study)
    deletion = threading.Thread(target=lambda: (run_jobs(), connection.close()))
    with installation_lock("photos", shared=True):
        deletion.start()
        deletion.join(0.5)
        other.images.create(name="same.jpg", width=400, height=300, file=file)
    deletion.join()
    assert Study.objects.get() == other
    assert default_storage.exists(file)
