"""A vocabulary and display names as lines of text that a person can edit, in any script."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from predictor.errors import InputError
from predictor.vocabulary import normalise

Groups = tuple[tuple[str, tuple[str, ...]], ...]

# With the Chinese, Japanese and Arabic marks, and the tab that a spreadsheet pastes.
_COMMA = re.compile(r"[,;\t，、；،؛]")
_COLON = re.compile(r"[:：]")
_EQUALS = re.compile(r"[=＝\t]")
_BULLET = re.compile(r"^[-*•]\s+")
# Editors add these unseen: a byte order mark, zero-width spaces and marks of direction.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def read_groups(text: str) -> Groups:
    """``Below: under, beneath`` starts a group; a line without a colon continues the last."""
    groups: list[tuple[str, list[str]]] = []
    for number, line in _lines(text):
        *names, rest = _COLON.split(line)
        if len(names) > 1:
            raise InputError(f"Line {number} has two colons. Give each group a line of its own.")
        if names or not groups:
            groups.append(("".join(names).strip(), []))
        groups[-1][1].extend(_words(rest))
    return tuple((name, tuple(words)) for name, words in groups if words)


def write_groups(groups: Groups) -> str:
    return "\n".join(
        f"{name}: {', '.join(words)}".lstrip() if name or place else ", ".join(words)
        for place, (name, words) in enumerate(groups)
    )


def read_synonyms(text: str) -> tuple[tuple[str, ...], ...]:
    sets = []
    for number, line in _lines(text):
        words = _words(line)
        if len(words) < 2:
            raise InputError(f"Line {number} needs two or more prepositions, with commas between.")
        sets.append(words)
    return tuple(sets)


def read_converses(text: str) -> tuple[tuple[str, str], ...]:
    pairs = []
    for number, line in _lines(text):
        words = _words(line)
        if len(words) != 2:
            raise InputError(f"Line {number} needs just two prepositions, such as “on, under”.")
        pairs.append((words[0], words[1]))
    return tuple(dict.fromkeys(pairs))


def write_sets(sets: Iterable[Sequence[str]]) -> str:
    return "\n".join(", ".join(words) for words in sets)


def read_names(text: str) -> dict[str, str]:
    """``tvmonitor = screen``, one a line. A label with nothing after the sign keeps its name."""
    names: dict[str, str] = {}
    for number, line in _lines(text):
        parts = _EQUALS.split(line, 1)
        label, name = parts[0].strip(), parts[-1].lstrip("=＝ \t")
        if len(parts) < 2 or not label:
            raise InputError(f"Line {number} needs a label, “=” and a name: “tvmonitor = screen”.")
        if name and names.setdefault(label, name) != name:
            raise InputError(f"Line {number} gives “{label}” a second name.")
    return names


def write_names(names: Mapping[str, str]) -> str:
    return "\n".join(f"{label} = {name}" for label, name in names.items())


def _lines(text: str) -> Iterator[tuple[int, str]]:
    plain = _INVISIBLE.sub("", text).replace("\N{NO-BREAK SPACE}", " ")
    for number, line in enumerate(plain.splitlines(), 1):
        if line.strip():
            yield number, _BULLET.sub("", line.strip())


def _words(line: str) -> tuple[str, ...]:
    return tuple(filter(None, map(normalise, _COMMA.split(line))))
