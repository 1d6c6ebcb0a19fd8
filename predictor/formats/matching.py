"""Give each draft its photo and a name, and each photo at most one draft."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from predictor.errors import InputError
from predictor.formats.drafts import Draft
from predictor.formats.files import File
from predictor.formats.limits import MAX_NAME_LENGTH
from predictor.formats.photo_index import USUAL_FOLDERS, Match, PhotoIndex, fold, path_parts
from predictor.formats.report import Report
from predictor.formats.values import printable


@dataclass(slots=True)
class Entry:
    """One image of an import. ``photo`` is None where it was not found."""

    draft: Draft
    photo: File | None
    name: str = ""


def matched(drafts: Sequence[Draft], indexes: Sequence[PhotoIndex], report: Report) -> list[Entry]:
    claims: dict[File, list[tuple[Match, Draft]]] = defaultdict(list)
    entries = []
    for draft in drafts:
        try:
            match = next(filter(None, (index.find(draft) for index in indexes)), None)
        except InputError as error:
            report.skip(draft.source, error if draft.stem else f"{draft.reference}: {error}")
            continue
        if match:
            claims[match.photo].append((match, draft))
        else:
            entries.append(Entry(draft, draft.embedded))
    for photo, rivals in claims.items():
        entries.extend(_settled(photo, rivals, report))
    return entries


def unannotated(entries: Sequence[Entry], index: PhotoIndex, report: Report) -> Iterator[File]:
    """Photos that nothing describes, in the folders that hold the others."""
    used = {entry.photo for entry in entries if entry.photo}
    folders = {photo.folder for photo in used}
    # A photo whose annotation was skipped is accounted for already.
    skipped = {fold(path_parts(f"-/{file}")[-1]).rpartition(".")[0] for file, _ in report.skipped}
    for photo in index.photos:
        belongs = photo.folder in folders or any(
            part in USUAL_FOLDERS for part in path_parts(fold(photo.folder))
        )
        if belongs and photo not in used and fold(photo.stem) not in skipped:
            yield photo


def named(entries: list[Entry]) -> list[Entry]:
    """Name each image by its file, with as much of its path as was stated or tells it apart.

    So a name does not depend on the folder or zip that wraps the data.
    """
    paths = [_path(entry) for entry in entries]
    lengths = [_stated_length(entry, path) for entry, path in zip(entries, paths, strict=True)]
    waiting = list(range(len(entries)))
    while waiting:
        counts = Counter(paths[at][-lengths[at] :] for at in waiting)
        waiting = [
            at
            for at in waiting
            if counts[paths[at][-lengths[at] :]] > 1 and lengths[at] < len(paths[at])
        ]
        for at in waiting:
            lengths[at] += 1
    for entry, path, length in zip(entries, paths, lengths, strict=True):
        name = printable(unicodedata.normalize("NFC", "/".join(path[-length:])))
        entry.name = (
            records[0].pair.image if (records := entry.draft.records) else name[-MAX_NAME_LENGTH:]
        )
    return sorted(entries, key=lambda entry: entry.name)


def _settled(photo: File, rivals: list[tuple[Match, Draft]], report: Report) -> Iterator[Entry]:
    """Several annotations point at one photo: the best fit has it."""
    best = max(match.fit for match, _ in rivals)
    first, *equals = (draft for match, draft in rivals if match.fit == best)
    yield from (Entry(draft, draft.embedded) for match, draft in rivals if match.fit < best)
    if not first.stem and any(_differ(first, draft) for draft in equals):
        for draft in (first, *equals):
            report.skip(draft.source, f"{draft.reference}: {photo.name} fits several such paths")
        return
    for draft in equals:
        if draft.records:  # a release holds one file for photos that are alike
            yield Entry(draft, photo)
        elif draft.source == first.source or set(draft.regions) <= set(first.regions):
            first.regions += draft.regions  # repeats are merged, and counted, with all others
        else:
            report.skip(draft.source, f"{first.source} describes {photo.name} too, and was used")
    yield Entry(first, photo)


def _differ(one: Draft, other: Draft) -> bool:
    return path_parts(one.reference) != path_parts(other.reference)


def _path(entry: Entry) -> tuple[str, ...]:
    draft = entry.draft
    if entry.photo and entry.photo is not draft.embedded:
        return path_parts(entry.photo.name) or ("photo",)
    stated = path_parts(draft.reference)
    if draft.stem or not stated:
        suffix = stated[-1].rpartition(".")[2] if stated and "." in stated[-1] else ""
        return (*path_parts(draft.source)[:-1], f"{draft.stem}.{suffix}".rstrip("."))
    return stated


def _stated_length(entry: Entry, path: tuple[str, ...]) -> int:
    """``train/1.jpg`` keeps its folder, where the annotation's path is a true one."""
    draft = entry.draft
    stated = path_parts(draft.reference)
    is_relative = not draft.reference.startswith(("/", "\\")) and ":" not in draft.reference
    is_true = stated and tuple(map(fold, path[-len(stated) :])) == tuple(map(fold, stated))
    return len(stated) if is_true and is_relative and not draft.stem and ".." not in stated else 1
