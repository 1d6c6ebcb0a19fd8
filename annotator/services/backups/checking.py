"""What can be known of a backup before anything is loaded."""

from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import orjson
from django.core.files.utils import validate_file_name

from annotator.services.backups import layout
from predictor.errors import InputError
from predictor.formats.limits import MB, check_unpack_ratio

_MAX_MANIFEST_BYTES = 1 * MB


def checked_manifest(archive: ZipFile, path: Path) -> dict[str, Any]:
    """Damage is raised as whichever error it causes."""
    members = archive.infolist()
    check_unpack_ratio(sum(member.file_size for member in members), path.stat().st_size, "it")
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise ValueError("it is packed by a method other than the usual Deflate")
    if layout.MANIFEST not in archive.namelist():
        raise InputError(
            f"not a Locative backup, as it has no {layout.MANIFEST}. "
            "A release, or a zip of photos, is read by `locative import`."
        )
    with archive.open(layout.MANIFEST) as member:
        manifest: dict[str, Any] = orjson.loads(member.read(_MAX_MANIFEST_BYTES))
    if manifest["format_version"] > layout.FORMAT_VERSION:
        raise too_new(manifest)
    if not manifest["migrations"] or not manifest["created_at"]:
        raise ValueError("its manifest is incomplete")
    names = file_names(archive)
    for name in names:
        validate_file_name(name, allow_relative_path=True)
    if len(names) < manifest["files"]:
        raise ValueError(f"it has {len(names):,} of its {manifest['files']:,} files")
    return manifest


def too_new(manifest: dict[str, Any]) -> InputError:
    return InputError(f"made by a later Locative ({manifest['locative']}). Upgrade first.")


def file_names(archive: ZipFile) -> list[str]:
    """As in storage. A backup that was unzipped and zipped again also lists its folders."""
    members = (member.filename for member in archive.infolist() if not member.is_dir())
    return [name.removeprefix(layout.FILES) for name in members if name.startswith(layout.FILES)]
